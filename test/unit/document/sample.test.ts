import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../../scripts/project';
import { analyze } from '../../../src/trace/analyze';
import { MARKS } from '../../../src/document/legend';
import { marksOf } from '../../../src/document/marks';

describe('the sample', () => {
  it('shows every mark of a graded trace that is read in full, among the first traces of its files', () => {
    const lines = ['cot-lens-examples', 'word-problem-example', 'long-chain-examples'].flatMap((name) =>
      readFileSync(join(root, 'media', 'samples', `${name}.jsonl`), 'utf8')
        .trim()
        .split('\n', 5),
    );
    const shown = new Set<string>(lines.flatMap((line) => marksOf(analyze(JSON.parse(line))).map(({ kind }) => kind)));
    assert.deepEqual(
      Object.keys(MARKS).filter((kind) => !shown.has(kind)),
      ['suspect', 'proposal', 'fault'],
    );
  });
});
