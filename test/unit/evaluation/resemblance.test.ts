import assert from 'node:assert/strict';
import fc from 'fast-check';
import { looksLikeProblem, looksLikeReply } from '../../../src/evaluation/resemblance';
import { generateProblems } from '../../../src/problem/generator/generate';
import { SHELF } from '../../support/shelf';

const CODE = 'import os\nkey = os.environ["KEY"]  # find the 2 keys\nprint(key[:4] if key else "what?")';

describe('text that may be used unseen', () => {
  it('includes every generated problem, and its solution as a reply', () => {
    const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 30 }), (seed, op) => {
      const [generated] = generateProblems({ seed, modulus: 10, ops: [op], perOp: 1 });
      return looksLikeProblem(generated!.problem) && looksLikeReply(generated!.solution, generated!.problem);
    });
    fc.assert(property, { seed: 1 });
  });

  it('includes a word problem and a bare answer', () => {
    assert.ok(looksLikeProblem('A pen costs $1.50, and a pad twice that. How much are 3 pens and a pad?'));
    assert.ok(looksLikeProblem('What is 12 * 7?'));
    assert.ok(looksLikeReply('I guess.\nThe answer is 4.', SHELF.problem));
  });

  it('leaves out a stray word, code, a secret and a note', () => {
    for (const text of ['import', CODE, 'TOKEN=a1b2c3d4e5', 'We meet at 3. Bring the slides.']) {
      assert.deepEqual([text, looksLikeProblem(text), looksLikeReply(text, SHELF.problem)], [text, false, false]);
    }
  });

  it('leaves out the problem itself, and a reply to another', () => {
    assert.ok(!looksLikeReply(SHELF.problem, SHELF.problem));
    assert.ok(!looksLikeReply(`${'Each pen costs 2 dollars. '.repeat(20)}The answer is 6.`, SHELF.problem));
  });
});
