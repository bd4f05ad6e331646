import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../../scripts/project';
import { analyze } from '../../../src/trace/analyze';
import { MARKS } from '../../../src/document/legend';
import { marksOf } from '../../../src/document/marks';

describe('the sample', () => {
  it('shows every mark of a trace that is read in full in its first five traces', () => {
    const lines = readFileSync(join(root, 'media', 'samples', 'cot-lens-examples.jsonl'), 'utf8').split('\n', 5);
    const shown = new Set<string>(lines.flatMap((line) => marksOf(analyze(JSON.parse(line))).map(({ kind }) => kind)));
    assert.deepEqual(
      Object.keys(MARKS).filter((kind) => !shown.has(kind)),
      ['suspect', 'departure', 'fault'],
    );
  });
});
