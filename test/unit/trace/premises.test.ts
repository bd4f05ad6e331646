import assert from 'node:assert/strict';
import { analyze } from '../../../src/trace/analyze';
import { PremisesCache } from '../../../src/trace/premises';
import { STORES } from './check';

const problem = (number: number) => ({
  problem: `Ida has ${number} pens. ${'She likes them. '.repeat(60)}`,
  answer: number,
});

describe('the samples of a problem', () => {
  it('share one reading of it where they stand together', () => {
    const cache = new PremisesCache();
    const samples = (at: number) =>
      Array.from({ length: 16 }, (_, sample) => cache.premisesOf({ ...problem(at), response: `Sample ${sample}` }));
    assert.equal(new Set(Array.from({ length: 3000 }, (_, at) => samples(at)).flat()).size, 3000);
  });

  it('share one from the second round on, with other problems between them', () => {
    const cache = new PremisesCache();
    const round = (sample: number) =>
      Array.from({ length: 500 }, (_, at) => cache.premisesOf({ ...problem(at), response: `Sample ${sample}` }));
    const rounds = Array.from({ length: 16 }, (_, sample) => round(sample));
    assert.equal(new Set(rounds.slice(1).flat()).size, 500);
  });

  it('share one again after a long run of problems that came once, which are forgotten', () => {
    const cache = new PremisesCache();
    const first = cache.premisesOf(problem(0));
    for (let at = 1; at < 3000; at++) cache.premisesOf(problem(at));
    const samples = [0, 0, 0, -1, -1].map((at) => cache.premisesOf(problem(at)));
    assert.notEqual(samples[0], first);
    assert.equal(samples[1], samples[2]);
    assert.equal(samples[3], samples[4]);
  });

  it('get the analysis that each would get alone', () => {
    const records = ["Aldi's Jam = 4, call it J. J = 4.", 'J = 7. The answer is 7.'].map((response) => ({
      ...STORES,
      response,
    }));
    const alone = records.map(
      (record, at) => analyze({ ...record, problem: record.problem + ' '.repeat(at + 1) }).steps,
    );
    const together = records.map(analyze);
    assert.equal(together[0]!.graph, together[1]!.graph);
    assert.deepEqual(
      together.map(({ steps }) => steps),
      alone,
    );
  });

  it('are graded by their own gold answer, options and modulus', () => {
    const asked = { problem: 'Which is a fruit?', response: 'The answer is fig.', answer: 'A' };
    const golds = [{ options: ['fig', 'oak'] }, { options: ['oak', 'fig'] }, { options: ['oak', 'fig'], answer: 'B' }];
    assert.deepEqual(
      golds.map((gold) => analyze({ ...asked, ...gold }).outcome),
      ['correct', 'wrong', 'correct'],
    );

    const equations = { problem: 'A = 9, B = A × A, C = B + 1, what is C?' };
    const hints = [{}, { modulus: 10 }, { modulus: 7 }, {}, { response: 'B = 81 mod 10 = 1' }, { response: 'B = 81' }];
    assert.deepEqual(
      hints.map((hint) => analyze({ ...equations, ...hint }).expected),
      [82, 2, 5, 82, null, 82],
    );
  });
});
