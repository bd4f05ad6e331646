import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { Analysis, PartSpan } from '../../../src/trace/analysis';
import { analyze } from '../../../src/trace/analyze';
import { BEADS, CHANGE, CHECK, OTHER_WAY, restless, STUCK, WORK } from '../../support/restless';
import { attempt, DETOUR, HONEY, JAM, TOTAL } from '../../support/shelf';

const textOf = ({ parts }: Analysis, { part, start, end }: PartSpan) =>
  parts.find(({ name }) => name === part)!.text.slice(start, end);
const passagesOf = (analysis: Analysis) =>
  analysis.timeline.passages.map((passage) => [passage.kind, textOf(analysis, passage).trim()]);
const answersOf = ({ timeline }: Analysis) => timeline.answers.map(({ value, right }) => [value, right]);

describe('the timeline', () => {
  it('tells work from checks and detours', () =>
    assert.deepEqual(passagesOf(analyze(restless([WORK, CHECK, OTHER_WAY], 'She has 156 beads.'))), [
      ['work', WORK],
      ['check', CHECK],
      ['detour', OTHER_WAY],
      ['work', 'She has 156 beads.'],
    ]));

  it('takes a doubt before any answer for work', () => {
    const analysis = analyze(restless(['Wait, the bags come first.', WORK], 'The answer is 156.'));
    assert.deepEqual(new Set(analysis.timeline.passages.map(({ kind }) => kind)), new Set(['work']));
  });

  it('places the first right answer where it is worked out, and measures the text after it', () => {
    const analysis = analyze(restless([WORK, CHECK], 'The answer is 156.'));
    const { answers, firstRight, firstFinal } = analysis.timeline;
    assert.equal(firstFinal, firstRight);
    assert.equal(answers[firstRight!]!.end, WORK.lastIndexOf('156') + 3);
    const length = analysis.parts.reduce((sum, { text }) => sum + text.length, 0);
    assert.equal(analysis.shares.afterRight, 1 - answers[firstRight!]!.end / length);
  });

  it('passes over the same number where it only comes up', () => {
    const reasoning = 'Page 156 of my book had one like this, with 3 bags.';
    const { timeline } = analyze(restless([reasoning, WORK], 'The answer is 156.'));
    assert.ok(timeline.answers[timeline.firstRight!]!.start > reasoning.length);
  });

  it('passes over another quantity of that value, which the working goes on to use', () => {
    const problem = 'Ida has walked 4 km of 160 km. How fast must she go to finish in 1 hour?';
    const distance = 'She has 160 - 4 = 156 km to go. That is far. Speed is distance over time. The time is short.';
    const reasoning = `${distance} It comes to 156 / 1 = 156. Wait, that is fast.`;
    const { timeline } = analyze({ problem, answer: 156, reasoning, response: 'The answer is 156.' });
    assert.ok(timeline.answers[timeline.firstRight!]!.start > distance.length);
  });

  it('does not credit a value that one case of many gives, and that the model never takes up', () => {
    const reasoning = 'With 13 it is 12 * 13 = 156. With 14 it is 12 * 14 = 168. With 15 it is';
    assert.equal(analyze({ ...BEADS, reasoning, finish: 'length' }).timeline.neverStopped, false);
  });

  it('takes the value that reasoning ends on, however small', () => {
    const record = { problem: 'Ida eats 2 of 6 figs. How many are left?', answer: 4, response: '\\boxed{4}' };
    const { timeline } = analyze({ ...record, reasoning: 'Taking 2 from 6, she keeps 4 figs, as 6 - 2 = 4.' });
    assert.equal(timeline.answers[timeline.firstRight!]!.part, 'reasoning');
  });

  it('tells an answer that it infers from one that the model marks', () => {
    const { answers } = analyze(restless([WORK, CHANGE], 'The answer is 180.')).timeline;
    assert.deepEqual(
      answers.map(({ value, inferred }) => [value, inferred]),
      [
        [156, true],
        [180, false],
        [180, false],
      ],
    );
  });

  it('finds a right answer that was lost', () => {
    const analysis = analyze(restless([WORK, CHANGE], 'The answer is 180.'));
    assert.deepEqual([analysis.timeline.lost, analysis.timeline.neverStopped], [true, false]);
    assert.deepEqual(answersOf(analysis).at(0), [156, true]);
    assert.deepEqual(answersOf(analysis).at(-1), [180, false]);
    assert.ok(analysis.shares.afterRight! > analysis.shares.afterAnswer!);
  });

  it('does not call an answer lost that is only unreduced', () => {
    const { outcome, timeline } = analyze(attempt([JAM, HONEY, TOTAL], 11));
    assert.deepEqual([outcome, timeline.lost], ['wrong', false]);
  });

  it('finds a trace that had the answer, looped and was cut off', () => {
    const analysis = analyze({ ...restless([WORK, ...Array(8).fill(STUCK)], ''), finish: 'length' });
    const { lost, neverStopped, loop, passages } = analysis.timeline;
    assert.deepEqual({ lost, neverStopped, loop }, { lost: false, neverStopped: true, loop: true });
    assert.equal(passages.at(-1)!.kind, 'loop');
    assert.ok(analysis.shares.wasted! > 0.5);
  });

  it('does not call a check that is said twice a loop', () =>
    assert.equal(analyze(restless([WORK, CHECK, CHECK], 'The answer is 156.')).timeline.loop, false));

  const loops = (count: number, finish: string, sentence: (n: number) => string) => {
    const reasoning = Array.from({ length: count }, (_, n) => sentence(n + 2)).join(' ');
    return analyze({ ...BEADS, reasoning, response: finish === 'stop' ? 'The answer is 156.' : '', finish }).timeline
      .loop;
  };
  const word = (n: number) => `re${'bcdfghjklm'[n % 10]}a${'bcdfghjklm'[Math.floor(n / 10)]}`;

  for (const [change, sentence] of Object.entries({
    number: (n: number) => `This is attempt ${n} at the problem, and I must read it again.`,
    word: (n: number) => `Maybe I should ${word(n)} the problem once more from the start.`,
    letter: (n: number) => `Call the beads that are left in the bags x_${n}, and so x_${n} = x_${n - 1}.`,
  })) {
    it(`finds a loop that changes a ${change}, sooner where the text never leaves it`, () =>
      assert.deepEqual(
        [loops(10, 'length', sentence), loops(10, 'stop', sentence), loops(40, 'stop', sentence)],
        [true, false, true],
      ));
  }

  it('takes cases for work, unless they run on until the text is cut off', () => {
    const sentence = (n: number) => `With ${n} beads in a bag we get 12 * ${n} = ${12 * n} beads.`;
    assert.deepEqual(
      [loops(90, 'stop', sentence), loops(20, 'length', sentence), loops(90, 'length', sentence)],
      [false, false, true],
    );
  });

  it('leaves rightness unknown without a gold answer', () => {
    const analysis = analyze({ ...restless([WORK, CHANGE], 'The answer is 180.'), answer: undefined });
    assert.ok(analysis.timeline.answers.every(({ right }) => right === null));
    assert.deepEqual([analysis.timeline.firstRight, analysis.shares.afterRight], [null, null]);
    assert.equal(analysis.timeline.lost, false);
  });

  for (const [answer, reached] of [
    ['3/8', 'So the probability is 6/16 = 3/8.'],
    ['\\frac{\\sqrt{3}}{2}', 'So the height is sqrt(3)/2.'],
  ] as const) {
    it(`finds ${answer} in the reasoning`, () => {
      const reasoning = `${reached}\n\nWait, let me check that once more, slowly and from the very start.`;
      const { shares } = analyze({ problem: 'Find it.', answer, reasoning, response: `\\boxed{${answer}}` });
      assert.ok(shares.afterAnswer! > 0.6, String(shares.afterAnswer));
    });
  }

  it('gives no share where it cannot tell when the answer was reached', () => {
    const reasoning = 'The curve opens upwards, and its vertex lies on the axis.';
    const { shares } = analyze({ problem: 'Find f.', answer: 'x^2+1', reasoning, response: '\\boxed{x^2+1}' });
    assert.deepEqual([shares.afterAnswer, shares.afterRight, shares.wasted], [null, null, null]);
  });

  it("takes a graph's answers from the steps for the question, and counts idle steps as waste", () => {
    const analysis = analyze(attempt([JAM, DETOUR, HONEY, TOTAL], 1));
    assert.deepEqual(answersOf(analysis).at(0), [1, true]);
    assert.equal(analysis.shares.wasted, DETOUR.length / analysis.parts[0]!.text.length);
  });

  it('ends a check on a graph where new work begins', () =>
    assert.deepEqual(passagesOf(analyze(attempt([JAM, `To be sure, ${JAM}`, HONEY, TOTAL], 1))).slice(1), [
      ['check', `To be sure, ${JAM}.`],
      ['work', `${HONEY}.\n${TOTAL}.\nThe answer is 1.`],
    ]));

  it('counts the answer that reasoning on a graph closes on', () => {
    const reasoning = attempt([JAM, HONEY, TOTAL], 5).response;
    const analysis = analyze({ ...attempt([], 5), reasoning });
    assert.deepEqual(answersOf(analysis), [
      [1, true],
      [5, false],
      [5, false],
    ]);
    assert.equal(analysis.timeline.lost, true);
  });

  it('covers every part with passages, and keeps its answers in order and its shares in range', () =>
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(WORK, CHECK, OTHER_WAY, CHANGE, STUCK, '', BEADS.problem), { maxLength: 12 }),
        fc.constantFrom('', 'The answer is 156.', '\\boxed{180}'),
        (paragraphs, response) => {
          const analysis = analyze(restless(paragraphs, response));
          for (const { name, text } of analysis.parts) {
            const own = analysis.timeline.passages.filter(({ part }) => part === name);
            assert.equal(own.map((passage) => textOf(analysis, passage)).join(''), text);
            const answers = analysis.timeline.answers.filter(({ part }) => part === name);
            assert.ok(answers.every(({ start }, at) => start >= (answers[at - 1]?.end ?? 0)));
          }
          assert.ok(Object.values(analysis.shares).every((share) => share === null || (share >= 0 && share <= 1)));
        },
      ),
      { seed: 14, numRuns: 200 },
    ));
});
