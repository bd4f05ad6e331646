import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { analyze } from '../../../src/trace/analyze';
import { LONGEST_READ } from '../../../src/trace/parts';
import { STORES } from './check';

const PIECES = [
  "Aldi's Jam = ",
  "Aldi's Jam = 4. ",
  "Aldi's Jam is 5, ",
  'the jam is 5 and ',
  'The tea is 7. The jam is 3.\n',
  'Jam and ',
  'Aldi has 4 Jam, 5 Green Tea, ',
  'x = y = ',
  'Let x be Jam; x = 3; ',
  'x, ',
  '1 + ',
  '1, ',
  '(1 + ',
  '13 → 3 → ',
  'Jam (4) + ',
  '| 1 | Jam ',
  '| Aldi | 4 |\n',
  '- Aldi:\n  ',
  'the sum of Jam, ',
  'if not 4 ',
  '2 × 3 = 7. ',
  '2 less than ',
];

describe('the work of an analysis', () => {
  it('stops reading steps at a limit, grades the end, and calls nothing missing', function () {
    this.timeout(60_000);
    const loop = "Elm Park's Aldi = 3. Let me look at that once more, since I may have misread it.\n";
    const response = `${loop.repeat(LONGEST_READ / loop.length + 10)}Aldi's Green Tea = 7.\nThe answer is 1.`;
    const { steps, missing, parameterHit, outcome, timeline, firstError } = analyze({ ...STORES, response });
    assert.ok(steps.at(-1)!.end <= LONGEST_READ);
    assert.deepEqual([outcome, missing, parameterHit, firstError, timeline.loop], ['correct', [], null, null, true]);
  });

  it('grows in proportion to the trace, whatever it repeats', function () {
    this.timeout(120_000);
    const problems = [STORES, { problem: 'Ida has 2 pens.', solution: '2 × 3 = 6\n#### 6' }];
    const cases = problems.flatMap((problem) => PIECES.map((piece) => ({ problem, piece })));
    const records = cases.flatMap(({ problem, piece }) =>
      [300, 1200].map((count) => ({ ...problem, response: `${piece.repeat(count)}4.` })),
    );
    const counter = join(__dirname, '../../support/count-work.ts');
    const counts = JSON.parse(
      execFileSync(process.execPath, ['--require', 'tsx/cjs', counter], {
        input: JSON.stringify(records),
        encoding: 'utf8',
      }),
    );

    assert.ok(Math.min(...counts) > 1000);
    assert.deepEqual(
      cases.filter((_, at) => counts[2 * at + 1] > 4.8 * counts[2 * at]).map(({ piece }) => piece),
      [],
    );
  });
});
