import assert from 'node:assert/strict';
import { compareSeries, contrast } from '../../../src/report/comparison';
import type { Summary } from '../../../src/report/summary';
import { byOp, datasetOf, rounded } from './summaries';

const OUTCOMES = { '+': 'correct', '-': 'wrong', '!': 'error' } as const;

/** Each side lists its problems, and each problem its samples: `+` is correct, `-` wrong, `!` a failed request. */
function compare(a: string, b: string, opOf: (problem: number) => number = () => 2) {
  const side = (model: string, problems: string) =>
    problems.split(' ').flatMap((samples, problem) =>
      [...samples].map((mark): Partial<Summary> => ({
        model,
        problem,
        op: opOf(problem),
        outcome: OUTCOMES[mark as '+'],
      })),
    );
  const dataset = datasetOf([...side('a', a), ...side('b', b).reverse()]);
  const [first, second] = dataset.series();
  return compareSeries(dataset.rows(), first!, second!, byOp);
}

describe('comparison', () => {
  it('pairs by problem, whatever the order of the rows', () => {
    const { pairs, betterA, betterB, difference, p } = compare('- - - - - + -', '+ + + + + + -').overall!;
    assert.deepEqual([pairs, betterA, betterB], [7, 0, 5]);
    assert.deepEqual(rounded([difference, p]), rounded([5 / 7, 0.0625]));
  });

  it('counts a problem once, however many samples it has', () => {
    const { pairs, accuracyA, accuracyB, betterB, p } = compare('---------- +-', '++++++++++ -+').overall!;
    assert.deepEqual([pairs, accuracyA, accuracyB, betterB, p], [2, 0.25, 0.75, 1, 1]);
  });

  it('finds no lead where gains and losses cancel', () => {
    const tenths = (...rights: number[]) => rights.map((right) => '+'.repeat(right).padEnd(10, '-')).join(' ');
    assert.equal(compare(tenths(0, 0, 3), tenths(1, 2, 0)).overall!.difference, 0);
  });

  it('leaves out a problem that one side has no graded answer to', () => {
    const { pairs, unpaired } = compare('+ + +', '- !');
    assert.deepEqual([pairs.length, unpaired], [1, 2]);
  });

  it('has no verdict without shared problems', () => assert.equal(compare('+ !', '! +').overall, null));

  it('tests each op apart', () => {
    const { groups } = compare('+ + - -', '- - + -', (problem) => (problem < 2 ? 10 : 4));
    assert.deepEqual(
      [...groups].map(([op, { difference }]) => [op, difference]),
      [
        [4, 0.5],
        [10, -1],
      ],
    );
  });

  it('shows a right sample of the better side beside a wrong one of the worse', () => {
    const rows = contrast(compare('-++', '--+').pairs[0]!);
    assert.deepEqual(
      rows.map(({ summary }) => summary.outcome),
      ['correct', 'wrong'],
    );
  });
});
