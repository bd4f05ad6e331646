import assert from 'node:assert/strict';
import fc from 'fast-check';
import { TRAITS } from '../../../src/report/filter';
import { sampleFigures } from '../../../src/report/samples';
import { summaries } from './summaries';

/** A string for each problem, with a letter for each sample's answer. R is right, and a dash is no answer. */
function figuresOf(...problems: string[]) {
  const outcomeOf = (answer: string) => (answer === 'R' ? 'correct' : answer === '-' ? 'no-answer' : 'wrong');
  const traces = problems.flatMap((answers, problem) =>
    [...answers].map((answer) => ({ problem, answer, outcome: outcomeOf(answer) }) as const),
  );
  return sampleFigures([summaries(traces)]);
}

describe('several samples a problem', () => {
  it('give the shares of problems that are all right and all wrong', () => {
    const { allRight, allWrong } = figuresOf('RR', 'Ra', 'ab', 'a-')!;
    assert.deepEqual([allRight, allWrong], [0.25, 0.5]);
  });

  it('are not pooled across groups, such as training steps', () => {
    const step = (outcome: 'correct' | 'wrong') => summaries([0, 0].map((problem) => ({ problem, outcome })));
    const { samples, passAtK, allRight } = sampleFigures([step('wrong'), step('correct')])!;
    assert.deepEqual([samples, passAtK[2], allRight], [2, 0.5, 0.5]);
  });

  it('vote, with no answer abstaining and a tie sharing the credit', () => {
    const votes = ['RRab', 'Raa', 'R---', 'RRaa', 'Rab', '--'].map((answers) => figuresOf(answers)?.majority);
    assert.deepEqual(votes, [1, 0, 1, 1 / 2, 1 / 3, 0]);
  });

  it('vote together for a wrong answer, however they spell it', () => {
    const against = (...answers: string[]) =>
      sampleFigures([
        summaries([{ problem: 0 }, ...answers.map((answer) => ({ problem: 0, answer, outcome: 'wrong' }) as const)]),
      ])?.majority;
    assert.equal(against('x + 1', 'x+1'), 0);
    assert.equal(against('\\dfrac{\\sqrt{2}}{3}', '\\frac{\\sqrt2}{3}'), 0);
    assert.equal(against('(1, 2)', '\\left(1,2\\right)'), 0);
    assert.equal(against('(1, 2)', '(2, 1)'), 1 / 3);
  });

  it('give a pass@2 that is the share of all pairs with a right answer', () => {
    const property = fc.property(fc.array(fc.constantFrom('R', 'a'), { minLength: 2 }), (answers) => {
      const pairs = answers.flatMap((one, at) => answers.slice(0, at).map((other) => one + other));
      const share = pairs.filter((pair) => pair.includes('R')).length / pairs.length;
      assert.ok(Math.abs(figuresOf(answers.join(''))!.passAtK[2]! - share) < 1e-12);
    });
    fc.assert(property, { seed: 1 });
  });

  it('leave a problem that lost samples out of the larger k, and ignore a stray duplicate', () => {
    assert.deepEqual(figuresOf('RRRR', 'aaaa', 'R')?.passAtK, { 1: 2 / 3, 2: 0.5, 3: 0.5, 4: 0.5 });
    assert.equal(figuresOf('R', 'a', 'RR'), null);
  });
});

describe('a reward', () => {
  it('of 1 or more marks a trace that is wrong or has a first error', () => {
    const traces = summaries([
      { fileReward: 1, outcome: 'wrong' },
      { fileReward: 0.1, outcome: 'wrong', errorStep: 0 },
      { fileReward: 1, errorStep: 0 },
      { fileReward: 1, outcome: 'ungraded' },
    ]);
    assert.deepEqual(traces.map(TRAITS.rewardedWrong.test), [true, false, false, false]);
    assert.deepEqual(traces.map(TRAITS.rewardedError.test), [false, false, true, false]);
  });
});
