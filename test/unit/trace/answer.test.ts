import assert from 'node:assert/strict';
import { analyze } from '../../../src/trace/analyze';
import type { TraceRecord } from '../../../src/trace/record';
import { STORES } from './check';

const WORDS = { problem: 'What does it cost?' };
const outcomeOf = (record: Partial<TraceRecord>) => analyze({ ...STORES, ...record }).outcome;

describe('the answer', () => {
  it('has a value, and a span in its part', () => {
    const { answer, answerSpan } = analyze({ ...WORDS, response: '<think>Hm.</think> It is \\boxed{\\$1,200.50}.' });
    assert.deepEqual([answer, answerSpan], [1200.5, { part: 'response', start: 6, end: 24 }]);
  });

  it('is not the end of a number with a decimal comma', () => {
    const outcomeFor = (answer: number) => analyze({ ...WORDS, answer, response: 'La réponse est 3,5.' }).outcome;
    assert.deepEqual([outcomeFor(3.5), outcomeFor(5)], ['correct', 'wrong']);
  });

  it('may be an option that opens with an accented capital', () =>
    assert.equal(analyze({ ...WORDS, options: ['Peru', 'Éire'], answer: 'B', response: 'I pick Éire.' }).answer, 'B'));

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

  it("is ours where both answers can be read, and shows where the file's verdict differs", () => {
    const record = { ...WORDS, answer: '\\sqrt{12}', response: '\\boxed{2\\sqrt{3}}', verdict: false };
    const { outcome, verdictConflict } = analyze(record);
    assert.deepEqual([outcome, verdictConflict], ['correct', true]);
  });

  it("is the file's verdict where one cannot be read, and wrong without one", () => {
    const record = { ...WORDS, answer: '2, 4, 6', response: '\\boxed{\\text{the even numbers below seven}}' };
    assert.deepEqual([analyze({ ...record, verdict: true }).outcome, analyze(record).outcome], ['correct', 'wrong']);
  });

  it('is unproved only where it is wrong for want of a comparison', () => {
    const record = { ...WORDS, answer: '2, 4, 6', response: '\\boxed{\\text{the even numbers below seven}}' };
    const records = [record, { ...record, verdict: false }, { ...record, response: '\\boxed{2, 4}' }];
    assert.deepEqual(
      records.map((each) => analyze(each).unproved),
      [true, false, false],
    );
  });

  it('is ungraded against a gold answer that is an explanation', () => {
    const answer = 'it costs more '.repeat(10);
    assert.equal(analyze({ ...WORDS, answer, response: 'The answer is that it is dear.' }).outcome, 'ungraded');
  });
});
