import assert from 'node:assert/strict';
import { modulusOfSolutions, statedModulus } from '../../../src/problem/modulus';
import type { ProblemHints } from '../../../src/problem/reader/read-problem';
import { analyze } from '../../../src/trace/analyze';
import { given, graphOf } from './read';

const worked = (sum: string) => `Define Elm's Aldi as a; so a = b + c = ${sum}.`;

function modulusOf(text: string, hints: ProblemHints) {
  const { modulus, modulusUnknown } = graphOf(text, hints);
  return modulusUnknown ? 'unknown' : (modulus ?? 'none');
}

describe("a problem's modulus", () => {
  const STORES =
    given("Elm's Aldi", 7) + given("Elm's Lidl", "3 times each Elm's Aldi") + 'How many Lidl does Elm have?';

  it("comes from the field, the text, the user, the solution and the file's solutions, in that order", () => {
    const solution = worked('9 + 8 = 6');
    const stated = `${STORES} Work mod 13.`;
    assert.equal(modulusOf(stated, { modulus: 14, fallbackModulus: 12, solution, fileModulus: 10 }), 14);
    assert.equal(modulusOf(stated, { fallbackModulus: 12, solution, fileModulus: 10 }), 13);
    assert.equal(modulusOf(STORES, { fallbackModulus: 12, solution, fileModulus: 10 }), 12);
    assert.equal(modulusOf(STORES, { fallbackModulus: 'none', solution, fileModulus: 10 }), 'none');
    assert.equal(modulusOf(STORES, { solution, fileModulus: 10 }), 11);
    assert.equal(modulusOf(STORES, { fileModulus: 10 }), 10);
  });

  it("is the file's only if the record fits it", () => {
    const solution = worked('3 * 7 = 1');
    assert.equal(modulusOf(STORES, { solution, fileModulus: 10 }), 10);
    assert.equal(modulusOf(STORES, { solution, answer: 2, fileModulus: 10 }), 10);
    assert.equal(modulusOf(STORES, { answer: '#### 1', fileModulus: 10 }), 10);
    assert.equal(modulusOf(STORES, { solution, fileModulus: 23 }), 'unknown');
    assert.equal(modulusOf(STORES, { answer: 1, fileModulus: 23 }), 'unknown');
    assert.equal(modulusOf(STORES, { fileModulus: 5 }), 'unknown');
  });

  it('is never assumed', () => {
    assert.equal(graphOf(STORES, {}).asked.value, null);
    assert.equal(statedModulus('Use mod 10, or perhaps modulo 23.'), null);
  });

  it('is inferred from worked solutions only where one value fits', () => {
    assert.equal(modulusOfSolutions([worked('20 + 10 = 7'), worked('9 * 9 = 12')]), 23);
    assert.equal(modulusOfSolutions([worked('9 +\n2 = 1')]), 10);
    assert.equal(modulusOfSolutions([worked('7 * 3 = 1')]), null);
    assert.equal(modulusOfSolutions([worked('20 + 10 = 30')]), null);
  });

  describe('where bare equations state none', () => {
    const problem = 'A = 9, B = A × A. What is B?';

    for (const [hints, modulus] of [
      [{}, 'none'],
      [{ answer: 81, fileModulus: 10 }, 'none'],
      [{ answer: 80 }, 'none'],
      [{ response: 'B = 9 × 9 = 72' }, 'none'],
      [{ response: 'B = 9 × 9 = 9 + 72 = 81' }, 'none'],
      [{ response: 'B = 9 × 9 = 18', answer: 81 }, 'none'],
      [{ fallbackModulus: 10 }, 10],
      [{ answer: 1 }, 'unknown'],
      [{ answer: 1, fileModulus: 10 }, 10],
      [{ solution: 'B = 9 × 9 = 1' }, 'unknown'],
      [{ solution: 'B = 81 mod 10 = 1' }, 10],
      [{ response: 'B = A \\times A = 9 \\times (1 + 8) = 1.' }, 'unknown'],
      [{ reasoning: 'B = 81 ≡ 1' }, 'unknown'],
    ] as const) {
      it(`is ${modulus} with ${JSON.stringify(hints)}`, () => assert.equal(modulusOf(problem, hints), modulus));
    }

    it('grades plain arithmetic', () => {
      const judged = ['5', '7'].map((sum) => {
        const { outcome, steps } = analyze({
          problem: 'A = 2, B = A + 3. What is the value of B?',
          response: `A = 2, so B = 2 + 3 = ${sum}.`,
        });
        return [outcome, steps.at(-1)?.check];
      });
      assert.deepEqual(judged, [
        ['correct', 'right'],
        ['wrong', 'wrong'],
      ]);
    });

    it("calls nothing in the study's figure 1 wrong", () => {
      const { outcome, steps } = analyze({
        problem: 'A=1, B = 1 + C, D = 9 × (A + C), C = E = 8, F = 2 + A, what is the value of B?',
        solution: 'C = 8; B = 1 + C = 1 + 8 = 9',
        response:
          'A = 1; F = 2 + A = 2 + 1 = 3; C = 8; D = 9 × (A + C) = 9 × (1 + 8) = 9 × 9 = 1; E = 8; B = 1 + C = 1 + 8 = 9',
      });
      assert.equal(outcome, 'correct');
      assert.deepEqual(
        steps.filter(({ check }) => check !== 'right').map(({ parameter, check }) => [parameter?.name, check]),
        [['D', 'unchecked']],
      );
    });
  });
});
