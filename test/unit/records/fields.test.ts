import assert from 'node:assert/strict';
import fc from 'fast-check';
import { previewFields } from '../../../src/records/describe/describe-file';
import { formatPath, parsePath } from '../../../src/records/fields/path';
import { UnreadableFile } from '../../../src/records/source';
import { jsonl, read, write } from '../results/files';

const problem = 'A crate holds 6 jars. How many jars are in 4 crates?';
const solution = 'There are 6 * 4 = 24 jars.\n#### 24';
const response = 'Each crate has six jars, so four crates hold 4 * 6 = 24 jars in all.';

async function recordOf(row: object): Promise<object | undefined> {
  return (await read(jsonl(row))).records[0];
}

describe('hand-made files', () => {
  it("are not taken for a harness's because they have a list where it has an object", async () => {
    assert.deepEqual(await recordOf({ epoch: 1, input: problem, output: [response] }), { problem, response });
    assert.deepEqual(await recordOf({ custom_id: 'a', problem, response: [response] }), { problem, response });
  });

  it('make no second series of a name with a stray space', async () => {
    const named = { problem, model: 'tiny', setting: 'plain' };
    assert.deepEqual(await recordOf({ problem, model: 'tiny ', setting: ' plain' }), named);
  });

  it('keep every digit of a 64-bit id', async () => {
    const { records } = await read('{"id": 1234567890123456789, "problem": "Why?"}\n');
    assert.equal(records[0]!.id, '1234567890123456789');
  });

  const shapes: Record<string, object> = {
    'other names': { question: problem, ground_truth: '24', completion: response },
    'other letter cases': { Question: problem, CorrectAnswer: 24, 'Model Response': response },
    'a nested row': { question: { question: problem, answer: 24 }, output: response },
    'a gold answer beside an extracted one': {
      prompt: problem,
      answer: 25,
      gold: 24,
      output: response,
      prediction: '25',
    },
    'a bare answer called a solution': { problem, solution: '24', response },
    'empty fields': { problem, question: '', answer: 24, reasoning: '', error: null, op: '', modulus: null, response },
    "a server's whole reply": {
      problem,
      answer: 24,
      response: { choices: [{ message: { role: 'assistant', content: response } }] },
    },
    'a question in a field of its own': {
      problem: 'A crate holds 6 jars. ',
      question: 'How many jars are in 4 crates?',
      answer: 24,
      response,
    },
  };
  for (const [shape, row] of Object.entries(shapes)) {
    it(`reads ${shape}`, async () => assert.deepEqual(await recordOf(row), { problem, answer: 24, response }));
  }

  it('reads numbers written as strings', async () => {
    const row = { problem, response, op: '4', modulus: '23', usage: { completion_tokens: '12' }, correct: 'False' };
    assert.deepEqual(await recordOf(row), { problem, response, op: 4, modulus: 23, tokens: 12, verdict: false });
  });

  it('keeps every digit of a large gold answer', async () => {
    const { records } = await read('{"problem": "p", "answer": 123456789012345678901, "response": "r"}');
    assert.equal(records[0]?.answer, '123456789012345678901');
  });

  it('tells a response that is null from a problem that has not been run', async () => {
    assert.deepEqual(await recordOf({ problem, response: null }), { problem });
    assert.deepEqual(await recordOf({ problem, model: 'm', response: null }), { problem, model: 'm', response: '' });
    assert.deepEqual(await recordOf({ problem, reasoning: response }), { problem, reasoning: response, response: '' });
    assert.deepEqual(await recordOf({ problem, response: '', error: '503' }), { problem, error: '503' });
  });
});

describe('the reference solution', () => {
  it('is never the response', async () => {
    const messages = [
      { role: 'user', content: problem },
      { role: 'assistant', content: solution },
    ];
    for (const row of [
      { question: problem, answer: solution },
      { problem, solution, messages },
      { problem, solution, choices: ['24', '25'] },
    ]) {
      const { records, source } = await read(jsonl(row));
      assert.deepEqual(records, [{ problem, solution, ...(row.choices && { options: row.choices }) }]);
      assert.equal(source.unclear, undefined);
    }
  });

  it('is asked about where it may be the response', async () => {
    const cases = {
      solution: { problem, solution, model: 'm' },
      answer: { problem, answer: solution, gold: 24 },
      said: { problem, said: response },
    };
    for (const [suspect, row] of Object.entries(cases)) {
      const { records, source } = await read(jsonl(row));
      assert.equal(records[0]?.response, undefined);
      assert.ok(source.unclear);
      assert.match(source.notices.join(), new RegExp(`It may be "${suspect}"`));
    }
  });

  it('stops being the reference once the user calls it the response', async () => {
    const { records, source } = await read(jsonl({ problem, answer: solution, gold: 24 }), {
      fields: { response: 'answer' },
    });
    assert.deepEqual(records, [{ problem, answer: 24, response: solution }]);
    assert.equal(source.unclear, undefined);
  });
});

describe('a field mapping', () => {
  const row = { 'q.text': problem, turns: [{ said: 'Hm.' }, { said: response }], key: solution };

  it('is called for where no field is known', async () => {
    await assert.rejects(read(jsonl(row)), (error) => error instanceof UnreadableFile && error.needsFields);
  });

  it('takes the paths that the previews show', async () => {
    const previews = await previewFields(write({ 'a.jsonl': jsonl(row) }));
    assert.deepEqual(
      previews.map(({ path }) => path),
      ['["q.text"]', 'turns[0].said', 'turns[-1].said', 'key'],
    );
    const fields = { problem: '["q.text"]', response: 'turns[-1].said', answer: 'key' };
    assert.deepEqual((await read(jsonl(row), { fields })).records, [{ problem, solution, response }]);
  });

  it('is refused where it names a field that is not there', async () => {
    await assert.rejects(
      read(jsonl({ problem, response }), { fields: { response: 'reply' } }),
      /no "reply" to use as the response/,
    );
  });

  it('can write any path', () => {
    const paths = fc.array(fc.oneof(fc.string(), fc.integer()));
    fc.assert(
      fc.property(paths, (path) => assert.deepEqual(parsePath(formatPath(path)), path)),
      { seed: 1 },
    );
  });
});
