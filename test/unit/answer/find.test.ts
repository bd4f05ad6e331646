import assert from 'node:assert/strict';
import { findAnswer } from '../../../src/answer/find/find-answer';
import { isRight, readGold } from '../../../src/answer/gold';

const JARS = 'A crate holds 4 rows of 9 jars. How many jars is that?';

/** Each reply has its answer between « and », and a reply without them has none. `isCorrect` says how each is graded. */
function check(problem: string, target: string, isCorrect: boolean, replies: string[]): void {
  const gold = readGold([target], problem)!;
  for (const marked of replies) {
    it(`${isCorrect ? 'passes' : 'fails'} ${JSON.stringify(marked)}`, () => {
      const text = marked.replace(/[«»]/g, '');
      const answer = findAnswer(text, { question: gold.question });
      const found =
        answer && `${text.slice(0, answer.start)}«${text.slice(answer.start, answer.end)}»${text.slice(answer.end)}`;
      assert.equal(found ?? text, marked);
      assert.equal(answer !== null && isRight(answer.text, gold) === true, isCorrect);
    });
  }
}

describe('finding the answer', () => {
  describe('at a marker', () => {
    check(JARS, '36', true, [
      'So it is $«\\boxed{36}»$.',
      'So $«\boxed{36}»$, in 2 steps.',
      '$«\\boxed 36»$',
      '«\\boxed{\\textbf{(C)}\\ 36}»',
      '«\\boxed{\\text{36 jars}}»',
      '«\\boxed{36}». I put it in \\boxed{} as asked.',
      'My answer: «<<36>>»',
      '4 * 9 = <<4*9=36>>36\n#### «36»',
      'She has 4*9=<<4*9=36>>«36» pens',
      '#### «36» jars',
      '4 * 9 = 36\nA: «36»',
      'The answer is «36» (mod 50).',
      'The answer is 86 mod 50 = «36».',
      'The answer is 4 rows × 9 jars = «36» jars.',
      'The answer is «4 times 9».',
      'The answer is **«36»**, not 13.',
      'The answer is «thirty-six».',
      'The answer to the question is «36», since there are 4 rows.',
      'The answer is «36». With 5 rows it would be 45.',
      'Answer: «36»\n\nExplanation: there are 4 rows, and 4 * 8 + 4 is the same.',
      'Answer: «36», 9 for each row.',
      '**Final Answer:**\n\n«36» jars, packed in 2 minutes.',
      '**Final Answer**\n\\[ «36» \\]',
      '**Answer:** The 4 rows hold «36» jars.',
      '**Answer: The 4 rows hold «36» jars in 1 crate.**',
      'Final Answer: The final answer is $«36»$. I hope it is correct.',
      '```json\n{"reasoning": "1 + 1 = 2", "final_answer": "«36»", "confidence": 9}\n```',
      '<answer>\n«36»\n</answer> That took 2 steps.',
      '<answer>The 4 rows hold «36» jars.</answer>',
      '<answer>«\\boxed{36}»</answer>',
      '### Answer\n1. The crate holds «36» jars.',
      '## Final Answer\n- Rows: 4\n- Jars in a row: 9\n- Total: «36»',
      '**Answer:**\n- 4 rows\n- 9 jars each\n- «36» jars in all',
      '**Answer:**\n1. There are «36» jars.\n2. They fill 4 rows.',
      'Answer:\nr = 4\nj = 9\nr * j = «36»',
      'Answer: A row has 9 jars. There are 4 rows. So there are 4 * 9 = «36» jars.',
      '**Answer** - «36»',
      'The answer is: 4 rows hold «36» jars.',
      '«\\boxed{\\text{The answer is } 36}»',
      '答案是«三十六»。',
      '答案是«36»。',
      '答：4排一共有«36»个',
      '所以最终答案为：«３６»',
      'Ответ: «36»\n\nПроверка: 36 / 4 = 9.',
      '**Réponse finale\u00a0:** «36» pots\n\nVérification : 36 / 4 = 9.',
      'Antwort: «36» Gläser.\n\nProbe: 36 / 4 = 9.',
      '**Respuesta**: «36»\n\nComprobación: 36 / 4 = 9.',
      '答え：«36»\n\n検算：36 / 4 = 9',
      '정답: «36»\n\n검산: 36 / 4 = 9',
    ]);
    check(JARS, '36', false, [
      'The answer is «36\\sqrt{2}».',
      'The answer is «36 \\pi».',
      'The answer is «36π» jars.',
      'The answer is «36 times the square root of 2».',
      'The answer is «36/5» jars.',
      'The answer is «36.5».',
      'The answer is «-36».',
      'The answer is «36 million».',
      'The answer is «36ab».',
      'The answer is «36 + x» for some x.',
      'The answer is «35 or 36».',
      'The answer is «36, 45».',
      'The answer is «36» hours 20 minutes.',
      'It is «\\boxed{35} or \\boxed{36}».',
      '4 * 9 = 36. The answer is «undefined».',
      '**Answer:**\n- «x = 12\n- x = 36»',
    ]);
  });

  describe('among several markers', () =>
    check(JARS, '36', true, [
      '\\boxed{45}. Wait, there are 4 rows. The answer is «36».',
      '\\boxed{45}\n\nCorrection: «\\boxed{36}»',
      '\\boxed{45}. No, I made a mistake: 4 * 9 = 36. So there are «36» jars.',
      '\\boxed{45}. That is wrong.\n\nAnswer: The 4 rows hold «36» jars.',
      'The answer is 45. Wait, no, «36».',
      '\\boxed{45}\nActually, 4 * 9 = 36, so there are «36» jars.',
      '«\\boxed{36}». Wait, let me check: 36 / 9 = 4, so there are 4 rows.',
      'There are \\boxed{4} rows, so there are «\\boxed{36}» jars.',
      '«\\boxed{36}». Checking, 36 / 9 = 4.',
      '«\\boxed{36}». The answer is correct, since 36 / 9 = 4.',
      '«\\boxed{36}». A common wrong answer is 13.',
      '«\\boxed{36}». If the answer is 45, there are 5 rows.',
      '«\\boxed{36}»\n\nAnswer: that is 3 dozen jars in the crate.',
      'The answer is «36». Could the answer be 45?',
      '#### 1. Rows\nThere are 4.\n#### 2. Jars\nThere are «36».',
    ]));

  describe('in a closing sentence', () => {
    check(JARS, '36', true, [
      'The 4 rows hold «36» jars.',
      '«36» jars fill the 4 rows.',
      'So there are «36» jars, 9 in each of the 4 rows.',
      'There are «36» jars (3 dozen).',
      'It holds «36» jars, which is 3 dozen.',
      'There are «36» jars.\nConfidence: 95%',
      'It holds «36» jars after 2 days of packing.',
      'It holds **«36»**, which leaves 14 of the 50.',
      '4 * 9 = 36\n\nSo the 4-row crate holds «36» jars. Let me know if you need one more example!',
      'Thus $n = «36»$ when $r = 4$.',
      'So the value of $f(4)$ is $«36»$.',
      'The total is «36».\n\nCheck: 36 / 9 = 4.',
      'It is «36», not 13.',
      '«36»',
    ]);
    check('Pens cost $3. How much do 12 cost?', '36', true, [
      'At $3 each, 12 pens cost «$36» in all.',
      'So 12 pens cost $«\\$36.00»$.',
    ]);
    check(JARS, '36', false, [
      '4 * 9 = 35. So «35» jars are in crate 36.',
      'I cannot tell if it is 36.',
      'The answer is unknown.',
      'The answer is more than 36.',
      '\\boxed{}',
      'As required. $\\boxed{}$',
      'Could it be 36?',
    ]);
  });

  describe('of several values', () => {
    const roots = 'Find every root of (x - 2)(x - 5).';
    check(roots, '2, 5', true, [
      'The roots are $«\\boxed{5}$ and $\\boxed{2}»$.',
      '\\[ x_1 = «\\boxed{2}, \\quad x_2 = \\boxed{5}» \\]',
      'The smaller root is «\\boxed{2}, while the larger one is \\boxed{5}».',
      'So \\boxed{2} and \\boxed{5}. The final answer is «\\boxed{2, 5}».',
      'The roots of $f(x) = 0$ are $«x = 2$ and $x = 5»$.',
      'The answer is «2 and 5».',
      '### Answer\n- $«x = 2$\n- $x = 5»$',
      'The least is «2 and the greatest is 5».',
    ]);
    check(roots, '2, 5', false, ['«\\boxed{5}»', 'The roots are «2, 5 and 7».']);
    check('Solve.', '(2, 5)', true, ['So «x = 2 and y = 5».', 'The point is «(2, 5)».']);
    check('Solve.', '(-\\infty, 1) \\cup (3, \\infty)', true, [
      'The answer is «(-∞, 1) ∪ (3, ∞)».',
      'So $«x < 1$ or $x > 3»$.',
    ]);
  });

  describe('of a formula', () => {
    check('Find the line.', 'y = 2x + 3', true, ['So the line is «2x - y + 3 = 0».', 'Answer: «y = 3 + 2x»']);
    check('Find it.', '2ab', true, ['The answer is «2 a b».', 'ANSWER: «2ba»']);
    check('When does it end?', '4:30', true, ['It ends at «4:30 pm», after 90 minutes.']);
  });

  describe('in words', () => {
    check('Is 36 a square?', 'yes', true, [
      '«Yes», since 6 * 6 = 36. There is no remainder.',
      'No smaller root fits, but 6 does. So the answer is **«yes»**.',
      'The statement is «true».',
    ]);
    check('Is 36 a square?', 'yes', false, ['Answer: «No», though 25 is.', 'It is hard to say.']);
    check('Who earns the most?', '\\text{Mina}', true, [
      'Therefore, «Mina» earns the most, at $40.',
      'The one who earns the most is «Mina».',
      'Answer: «Mina», because 40 > 38.',
      'With $40, **«Mina»** is ahead.',
    ]);
    check('Who earns the most?', '\\text{Mina}', false, ['Therefore, «Omar» earns more than Mina.']);
  });

  describe('among options', () => {
    const problem = `${JARS}\nA. 13\nB. 32\nC. 36\nD. None of these`;
    for (const gold of ['C', '(C)', 'c', '36', '2', 'C. 36', '\\text{(C)}'])
      describe(`with the gold answer ${gold}`, () =>
        check(problem, gold, true, ['The answer is («C»).', 'So it holds «36» jars.']));
    check(problem, 'C', true, [
      '«C»',
      '«c»)',
      '**«C». 36**\n\nOption A adds, and option B drops a row.',
      'ANSWER: «C»',
      'Answer: **«C»**',
      'Answer: $«C»$',
      'The correct option is [«C»].',
      'The answer is option «C», not B.',
      'The answer is «C» because 4 * 9 = 36.',
      'Answer: A crate holds «36» jars.',
      '«\\boxed{\\text{C}}»',
      '«\\boxed{\\mathrm{(C)}\\ 36}»',
      '«\\boxed{36}»',
      '{"answer": "«C»"}',
      '4 * 9 = 36, which matches option «C».\n\nHope that helps!',
      'So «C» is correct. Option A is too small.',
      'A. 13 is the sum.\nB. 32 drops a row.\nC. 36 fits.\nD. No.\n\nI choose «C».',
      '4 × 9 = 36，故选«C»。',
    ]);
    check(problem, 'C', false, [
      'The answer is («B») 36.',
      'The answer is «B or C».',
      'The answer is «none of these».',
      'It holds «35».',
    ]);
    check(problem, 'AC', true, ['Answer: «C, A»', 'ANSWER: «AC»']);
    check('Which gas do plants take in? (A) oxygen (B) carbon dioxide (C) carbon', 'B', true, [
      'Plants take in «carbon dioxide», not oxygen.',
      'Answer: «Carbon dioxide»',
    ]);
    check('Find $x$. $\\textbf{(A)}\\ 1 \\qquad \\textbf{(B)}\\ \\sqrt{8} \\qquad \\textbf{(C)}\\ 3$', 'B', true, [
      '«\\boxed{2\\sqrt2}»',
    ]);
    check('(a) Show that it is whole. (b) Find it.', '1', true, ['By (a), it is «1».']);
  });

  it('takes the last of any number of markers', () => {
    const text = `${'The answer is 13. '.repeat(100_000)}The answer is 36.`;
    assert.equal(findAnswer(text)?.value, 36);
  });
});
