import assert from 'node:assert/strict';
import fc from 'fast-check';
import { pairedInterval, signTest, wilson } from '../../../src/report/statistics';
import { rounded, times } from './summaries';

describe('statistics', () => {
  // From SciPy 1.17: binomtest(k, n).proportion_ci(method='wilson').
  for (const [k, n, low, high] of [
    [0, 10, 0, 0.27753279986288926],
    [10, 10, 0.7224672001371109, 1],
    [7, 10, 0.39677814746114526, 0.892208732593699],
    [81, 263, 0.2552885198782742, 0.36620957698280004],
    [1, 29, 0.006113214292762667, 0.17175521879320282],
    [1, 1, 0.20654931437723745, 1],
  ] as const) {
    it(`gives the Wilson interval of ${k} in ${n}`, () =>
      assert.deepEqual(rounded(wilson(k / n, n)), rounded([low, high])));
  }

  it('keeps a Wilson interval within 0 to 1 and around the share', () => {
    const property = fc.property(fc.nat(5000), fc.nat(5000), (hits, misses) => {
      fc.pre(hits + misses > 0);
      const share = hits / (hits + misses);
      const [low, high] = wilson(share, hits + misses);
      return 0 <= low && low <= share && share <= high && high <= 1;
    });
    fc.assert(property, { seed: 1 });
  });

  // From SciPy 1.17: binomtest(wins, wins + losses).pvalue.
  for (const [wins, losses, p] of [
    [0, 5, 0.0625],
    [3, 9, 0.14599609375],
    [16, 6, 0.052478790283203125],
    [7, 7, 1],
    [4900, 5100, 0.04658552770494645],
  ] as const) {
    it(`gives the sign test of ${wins} against ${losses}`, () =>
      assert.deepEqual(rounded([signTest(wins, losses)]), rounded([p])));
  }

  it('finds no evidence where two series never differ', () => assert.equal(signTest(0, 0), 1));

  // From the closed form over counts, with b, c and n raised by 0.5, 0.5 and 2: (b - c ± z √(b + c - (b - c)² / n)) / n.
  for (const [wins, losses, n, low, high] of [
    [16, 6, 100, 0.007871159096452057, 0.18820727227609696],
    [0, 0, 20, -0.08908927202454792, 0.08908927202454792],
    [3, 9, 40, -0.30547163362481344, 0.019757347910527745],
  ] as const) {
    it(`gives the paired interval of ${wins} wins and ${losses} losses in ${n}`, () => {
      const differences = [...times(wins, 1), ...times(losses, -1), ...times(n - wins - losses, 0)];
      assert.deepEqual(rounded(pairedInterval(differences)), rounded([low, high]));
    });
  }
});
