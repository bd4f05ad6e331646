import assert from 'node:assert/strict';
import { renderTerminal } from '../../../src/export/terminal';
import { courseOf, mapOf } from '../../../src/document/course';
import { type DocumentOptions, renderDocument } from '../../../src/document/render-document';
import { analyze } from '../../../src/trace/analyze';
import type { TraceRecord } from '../../../src/trace/record';
import { CHANGE, CHECK, LOST, OTHER_WAY, restless, STUCK, WORK } from '../../support/restless';
import { RIGHT } from '../../support/shelf';

function draw(record: TraceRecord, options?: DocumentOptions): string {
  return renderTerminal(renderDocument(record, analyze(record), options), { color: false });
}

describe('the course of a trace', () => {
  it('is told in a line', () => {
    const told = (record: TraceRecord) => courseOf(analyze(record)).replace(/\d+%/g, 'N%');
    assert.equal(
      told(LOST),
      'Right answer at N% (inferred), then checked 3 times, tried another way twice and changed',
    );
    assert.equal(
      told({ ...restless([WORK, ...Array(8).fill(STUCK)], ''), finish: 'length' }),
      'Right answer at N% (inferred), then checked once, looped for N% of the text and never stopped',
    );
    assert.equal(
      told({ ...restless([WORK, CHECK], 'The answer is 156.'), answer: undefined }),
      'Final answer at N% (inferred), then checked once',
    );
    assert.equal(told(RIGHT), '');
  });

  it('is mapped in 30 cells, from the right answer to the wrong one', () => {
    const runs = mapOf(analyze(LOST));
    assert.equal(runs.map(({ text }) => text).join('').length, 30);
    assert.deepEqual(
      [...new Set(runs.map(({ kind }) => kind))],
      [null, 'rightAnswer', 'check', 'detour', 'wrongAnswer'],
    );
    assert.deepEqual(mapOf(analyze(RIGHT)), []);
  });

  it('folds each check and detour to its heading, and keeps the work', () => {
    const folded = draw(restless([WORK, CHECK, OTHER_WAY], 'The answer is 156.'), { necessaryOnly: true });
    assert.match(folded, /The bags hold/);
    assert.match(folded, /Check · \d+ characters · \d+% of the trace\n. Detour · \d+ characters/);
    assert.doesNotMatch(folded, /Ten bags|evenly/);
  });

  it('keeps, when folded, the passage in which the answer changed', () =>
    assert.ok(draw(LOST, { necessaryOnly: true }).includes(CHANGE.slice(0, 40))));

  it('lists in the legend only the marks that the trace has', () => {
    const legend = (record: TraceRecord) => draw(record).split('\nProblem')[0]!;
    assert.match(legend(LOST), /\[. detour\]/);
    assert.doesNotMatch(legend(LOST), /loop|missing|inherited/);
    assert.doesNotMatch(legend(RIGHT), /\[. (check|detour|loop)\]/);
  });
});
