import assert from 'node:assert/strict';
import { faultOf, solve } from './read';

describe('a problem of bare equations', () => {
  it('gives two names one value', () => {
    const text = 'P=2, Q = 3 × (R - P), R = S = 6, T = 1 + P, what is the value of Q?';
    assert.deepEqual(solve(text), { answer: 2, op: 4, needed: ['P', 'Q', 'R'] });
  });

  for (const text of [
    'Solve this\nA = 4\nB = A - 1\nC = B * A\nWhat is C?',
    '1. A = 4\n2. B = A - 1\n3. C = B * A\nFind C.',
    'If A = -4 and B = A + 1, and C = B * A, what is C?',
  ]) {
    it(`may be laid out as ${JSON.stringify(text)}`, () => assert.equal(solve(text, {}).answer, 12));
  }

  for (const text of [
    'AB = 13, BC = 14, AC = 15. Find AD.',
    'In a triangle, AB = 13, BC = 14, AC = 15 and AD = AB / 2. Find AD.',
    'AB = 13, BC = 14, AC = AB + 2. Find AD.',
    'x = 2, x + y = 7. Find y.',
    'a = 2, log b = a. Find b.',
    'x = y + 1, y = 2 * x - 5. Find x.',
    'x = 5, y = x + 1. Then x grows by 2. Find y.',
  ]) {
    it(`is not what this is: ${text}`, () => assert.equal(faultOf(text, {}), null));
  }

  it('names what it could not read, where the question needs it', () => {
    assert.deepEqual(faultOf('A = 8, B = A + 2, C = B / 2. Find C.'), ['unreadable', 'C = B / 2']);
    assert.deepEqual(faultOf('A = 8, B = A + 2, C = B + 2. Swap A with C. Find C.'), ['unreadable', 'Swap A with C.']);
  });
});
