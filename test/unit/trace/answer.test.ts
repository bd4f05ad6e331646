import assert from 'node:assert/strict';
import { analyze } from '../../../src/trace/analyze';
import type { TraceRecord } from '../../../src/trace/record';
import { STORES } from './check';

const WORDS = { problem: 'What does it cost?' };
const outcomeOf = (record: Partial<TraceRecord>) => analyze({ ...STORES, ...record }).outcome;

describe('the answer', () => {
  for (const [marked, value] of [
    ['So it is $«\\boxed{7}»$.', 7],
    ['\\[ «\\boxed{\\$1,200.50}» \\]', 1200.5],
    ['«\\boxed{\\frac{1}{2}}»', 0.5],
    ['«\\boxed{x = -3}»', -3],
    ['«\\boxed{2\\pi}»', '2\\pi'],
    ['«\\boxed{3x}»', '3x'],
    ['«\\boxed{5i}»', '5i'],
    ['«\\boxed{(1, 2)}»', '(1, 2)'],
    ['«\\boxed{2\\frac{1}{2}}»', 2.5],
    ['«\\boxed{12 \\text{ m}}»', 12],
    ['«\\boxed{2\\sqrt{3}}»', '2\\sqrt{3}'],
    ['2 + 2 = 4\n#### «18»', 18],
    ['So $«\boxed{27}»$, in 2 steps.', 27],
    ['It has 48 legs.\nANSWER: «B»', 'B'],
    ['2 + 2 = 4\nA: «18»', 18],
    ['My answer: «<<6>>»', 6],
    ['The answer is «7» (mod 10).', 7],
    ['The answer is 27 mod 10 = «7».', 7],
    ['**Final Answer:**\n\n«12» apples, bought in 3 days.', 12],
    ['```json\n{"reasoning": "1 + 1 = 2", "answer": "«75»"}\n```', 75],
    ['The answer is «4».\n\nProblem:\nTom has 9 pens. The answer is 9. Then he', 4],
    ['She is left with **«5»** pens after 2 days.', 5],
    ['He walks «12» miles in 3 days.', 12],
  ] as const) {
    it(`is found in ${JSON.stringify(marked)}`, () => {
      const response = marked.replace(/[«»]/g, '');
      const { answer, answerSpan } = analyze({ ...WORDS, response });
      assert.deepEqual(
        [answer, response.slice(answerSpan!.start, answerSpan!.end)],
        [value, /«(.*)»/.exec(marked)![1]],
      );
    });
  }

  it('comes from the response before the reasoning, and from finished reasoning if there is no response', () => {
    assert.equal(analyze({ ...WORDS, reasoning: 'The answer is 3.', response: 'The answer is 4.' }).answer, 4);
    assert.equal(analyze({ ...WORDS, reasoning: 'The answer is 3.', response: '' }).answer, 3);
  });
});

describe('the outcome', () => {
  for (const [outcome, why, record] of [
    ['correct', 'the reduced value', { response: 'The answer is 1.' }],
    ['wrong', 'an unreduced value', { response: 'The answer is 11.' }],
    ['no-answer', 'a finished reply with none', { response: 'I cannot tell.' }],
    ['truncated', 'an unclosed think tag', { response: '<think>The answer is 1. Let me check.' }],
    ['truncated', 'the finish reason', { reasoning: 'The answer is 1.', response: '', finish: 'length' }],
    ['truncated', 'a stop in mid-sentence', { response: "Aldi's Jam is 4, and so the" }],
    ['error', 'a failed request', { error: 'Timed out' }],
    ['ungraded', 'a problem that was not run', {}],
  ] as const) {
    it(`is ${outcome} for ${why}`, () => assert.equal(outcomeOf(record), outcome));
  }

  it('follows the text where the gold answer contradicts it', () => {
    const { outcome, conflictingGold } = analyze({ ...STORES, answer: 6, response: 'The answer is 1.' });
    assert.deepEqual([outcome, conflictingGold], ['correct', 6]);
  });

  for (const [answer, written] of [
    ['$1,200.00', '1200'],
    ['\\frac{1}{2}', '0.5'],
    ['0.5', '50\\%'],
    ['50', '50\\%'],
    ['# 18', '18'],
    ['\\dfrac{x}{2}', '\\frac{x}{2}'],
  ]) {
    it(`takes ${written} for ${answer}`, () =>
      assert.equal(analyze({ ...WORDS, answer, response: `\\boxed{${written}}` }).outcome, 'correct'));
  }

  it("leaves an unsure symbolic answer to the file's verdict, and shows where a sure one differs", () => {
    const symbolic = { ...WORDS, answer: '\\sqrt{12}', response: '\\boxed{2\\sqrt{3}}' };
    assert.equal(analyze(symbolic).outcome, 'wrong');
    assert.equal(analyze({ ...symbolic, verdict: true }).outcome, 'correct');
    assert.ok(analyze({ ...WORDS, answer: '18', response: '$18.00', verdict: false }).verdictConflict);
  });
});
