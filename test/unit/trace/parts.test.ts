import assert from 'node:assert/strict';
import { analyze } from '../../../src/trace/analyze';
import { splitParts } from '../../../src/trace/parts';
import type { TraceRecord } from '../../../src/trace/record';

const problem = 'A crate holds 4 rows of 9 jars. How many jars is that?';
const outcomeOf = (response: string, more: Partial<TraceRecord> = {}) =>
  analyze({ problem, answer: 36, response, ...more }).outcome;

describe('thinking', () => {
  for (const [opening, closing, end = ''] of [
    ['<think>', '</think>'],
    ['<thinking>\n', '\n</thinking>\n\n'],
    ['<reasoning>', '</reasoning>'],
    ['<thought>', '</thought>'],
    ['[THINK]', '[/THINK]', '</s>'],
    ['◁think▷', '◁/think▷'],
    ['<seed:think>', '</seed:think>', '<seed:eos>'],
    ['<|begin_of_thought|>', '<|end_of_thought|>\n\n<|begin_of_solution|>', '<|end_of_solution|>'],
    ['<|START_THINKING|>', '<|END_THINKING|><|START_RESPONSE|>', '<|END_RESPONSE|>'],
    ['<|channel>thought\n', '<channel|>'],
    ['<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>', '<|return|>'],
    ['analysis', 'assistantfinal'],
  ] as const) {
    const thought = 'Maybe \\boxed{45}. No, \\boxed{36}.';

    it(`is split off between ${JSON.stringify(opening)} and ${JSON.stringify(closing)}, opened or not`, () => {
      for (const start of [opening, '']) {
        const response = `${start}${thought}${closing}It holds 36.${end}`;
        const parts = splitParts({ problem, response });
        assert.deepEqual(
          parts.map(({ name, own }) => [name, own]),
          [
            ['reasoning', thought],
            ['response', 'It holds 36.'],
          ],
        );
        for (const { text, offset } of parts) assert.ok(response.startsWith(text, offset));
      }
    });

    it(`is truncated where ${JSON.stringify(opening)} is never closed, unless the model stopped by itself`, () => {
      assert.equal(outcomeOf(opening + thought), 'truncated');
      assert.equal(outcomeOf(opening + thought, { finish: 'stop' }), 'correct');
    });
  }

  for (const [outcome, response] of [
    ['correct', '<THINK>\\boxed{45}</THINK>36'],
    ['correct', '<think>Hm.</think>\n<think>\\boxed{45}</think>It holds 36.'],
    ['correct', '<reasoning>4 * 9\n<answer>36</answer>'],
    ['truncated', 'Sure. <think>It holds 36.'],
    ['truncated', '<think>'],
  ]) {
    it(`leaves ${JSON.stringify(response)} ${outcome}`, () => assert.equal(outcomeOf(response!), outcome));
  }

  it('is not seen in a reply that starts with the word "analysis"', () => {
    assert.equal(outcomeOf('analysis of the rows gives 36.'), 'correct');
  });
});

describe("the model's turn", () => {
  for (const runOn of [
    '\n\nQuestion: What is 2 + 3?\nThe answer is 5.',
    '\n\n**Problem 2:** What is 2 + 3?\n\\boxed{5}',
    '\nUser: And 2 + 3?\nAssistant: The answer is 5.',
    'Human: And 2 + 3? The answer is 5.',
    '<|eot_id|><|start_header_id|>user<|end_header_id|>What is 2 + 3? \\boxed{5}',
    '<|endoftext|>Tom has 2 + 3 pens. </think> \\boxed{5}',
    '\n问题：2 + 3 是多少？\n答案：5',
  ]) {
    it(`ends before ${JSON.stringify(runOn)}`, () => {
      assert.equal(outcomeOf(`The answer is 36.${runOn}`), 'correct');
      assert.equal(outcomeOf(`So it holds 36 jars.${runOn} Then the`, { finish: 'length' }), 'correct');
    });
  }

  it('ends before a question with no heading, but not before a doubt', () => {
    assert.equal(outcomeOf('#### 36\nA van has 3 seats. How many do 2 have?\n#### 6'), 'correct');
    assert.equal(outcomeOf('The answer is 45.\nWait. What is 4 * 9? The answer is 36.'), 'correct');
  });

  for (const [question, reply] of [
    ['Q:', 'A:'],
    ['**Question:**', '**Answer:**'],
  ]) {
    it(`goes on through its own ${question} and ${reply}, until it has answered or sets a new problem`, () => {
      for (const opening of ['', 'Let me ask myself.\n']) {
        const dialogue = `${opening}${question} How many rows?\n${reply} 4.\n\n${question} What is 4 * 9?\n${reply} 36`;
        assert.equal(outcomeOf(dialogue), 'correct');
        assert.equal(outcomeOf(`${dialogue}\n${question} A van has 3 seats. And 2 vans?\n${reply} 6`), 'correct');
        assert.equal(outcomeOf(`${dialogue}\nThe answer is 36.\n${question} What is 2 + 3?\n${reply} 5`), 'correct');
      }
    });
  }

  for (const dialogue of [
    'Answer: I will take this in small steps.\nQuestion: How many rows are there?\nAnswer: 4\nQuestion: And 4 * 9?\nAnswer: 36',
    'Answer: How many rows? ** 4.\nHow many jars do 4 rows hold? ** 4 * 9 = 36',
    'Answer: 4 rows.\nQuestion 2: What is 4 * 9?\nAnswer: 36',
    'Answer: 4 rows.\nQ: How long is each?\nA: 9\nQ: So how many jars are there?\nA: 36',
  ]) {
    it(`goes on through a first question after a label in ${JSON.stringify(dialogue)}`, () => {
      assert.equal(outcomeOf(dialogue), 'correct');
      assert.equal(outcomeOf(`${dialogue}\nQuestion: A van has 3 seats. And 2 vans?\nAnswer: 6`), 'correct');
    });
  }

  for (const next of [
    'What is 2 + 3?',
    'What is the capital of Peru?',
    'How many jars are in a row?',
    'How many jars are in 2 crates?',
    'What is 36 / 4?',
  ]) {
    it(`ends before "${next}" after a label`, () =>
      assert.equal(outcomeOf(`4 * 9 = 36.\nAnswer: 36\nQuestion: ${next}\nAnswer: 9`), 'correct'));
  }

  it('goes on through a question that it restates before it has answered', () => {
    assert.equal(outcomeOf('So there are 4 rows.\n**Answer the Question:** 36 jars.'), 'correct');
    assert.equal(outcomeOf('There are 4 rows.\nQuestion: how many jars?\n4 * 9 = 36 jars.'), 'correct');
  });

  for (const prompt of [
    `${problem}\n`,
    `Q: What is 1 + 1?\nA: The answer is 2.\n\nQ: ${problem}\nA: `,
    `<|im_start|>system\nThink in <think></think> tags.<|im_end|>\n<|im_start|>user\n${problem}<|im_end|>\n<|im_start|>assistant\n`,
    `system\nEnd on \\boxed{0} if unsure.\nuser\n${problem}\nassistant\n`,
  ]) {
    it(`starts after the echo of ${JSON.stringify(prompt)}`, () => {
      assert.equal(outcomeOf(`${prompt}It holds 36 jars.`), 'correct');
      assert.equal(outcomeOf(`${prompt}<think>It holds 36 jars.`), 'truncated');
      assert.equal(outcomeOf(prompt), 'no-answer');
    });
  }
});

describe('a text with no finish reason', () => {
  for (const response of [
    '4 * 9 = 36, and',
    'It is 36 +',
    '4 * 9 = 36. Now let me verify this',
    '36 jars. So $\\boxed{3',
    'So 36 is the',
  ]) {
    it(`is truncated at ${JSON.stringify(response)}`, () => assert.equal(outcomeOf(response), 'truncated'));
  }

  for (const response of [
    '36',
    'It holds 36 jars',
    'Thus the crate holds 36 jars when every single row is full',
    '共有36个',
  ]) {
    it(`is finished at ${JSON.stringify(response)}`, () => assert.equal(outcomeOf(response), 'correct'));
  }
});

describe('a text that hit its limit', () => {
  for (const [outcome, response] of [
    ['truncated', '4 * 9 = 36.'],
    ['truncated', 'The answer is 36'],
    ['truncated', "Answer: Let's see. 4 * 9 = 36. Next we"],
    ['correct', 'The answer is 36. To check, we'],
    ['correct', '\\boxed{36}'],
  ]) {
    it(`is ${outcome} at ${JSON.stringify(response)}`, () =>
      assert.equal(outcomeOf(response!, { finish: 'length' }), outcome));
  }

  it('is not what "stop" says', () => assert.equal(outcomeOf('I would have to', { finish: 'stop' }), 'no-answer'));
});
