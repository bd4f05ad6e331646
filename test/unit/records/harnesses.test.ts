import assert from 'node:assert/strict';
import { join } from 'node:path';
import { jsonl, read, readPath, write, zip } from '../results/files';

const problem = 'A crate holds 6 jars. How many jars are in 4 crates?';
const solution = 'There are 6 * 4 = 24 jars.\n#### 24';
const response = 'Four crates hold 4 * 6 = 24 jars.';
const user = { role: 'user', content: problem };
const assistant = { role: 'assistant', content: response };

describe('lm-evaluation-harness', () => {
  const row = { doc_id: 3, doc: { question: problem, answer: solution }, target: solution, resps: [[response]] };

  it('counts a document once whatever its filters, and takes the model from the results file', async () => {
    const path = write({
      'samples_jar_sums_2027-01-02T10-00-00.5.jsonl': jsonl(
        { ...row, filter: 'strict-match', exact_match: 1 },
        { ...row, filter: 'flexible-extract', exact_match: 1 },
      ),
      'results_2027-01-02T10-00-00.5.json': JSON.stringify({ model_name: 'tiny' }),
    });
    assert.deepEqual((await readPath(path)).records, [
      { id: 3, model: 'tiny', problem, solution, response, verdict: true },
    ]);
  });

  it('falls back on the prompt, and finds the modulus there', async () => {
    const turns = [{ role: 'system', content: 'Work modulo 7.' }, user];
    const { records } = await read(
      jsonl({ ...row, doc: {}, target: '3', arguments: { gen_args_0: { arg_0: [JSON.stringify(turns)] } } }),
    );
    assert.deepEqual(records, [{ id: 3, fallbackModulus: 7, problem, answer: 3, response }]);
  });

  it('does not take log-likelihoods for responses', async () => {
    await assert.rejects(read(jsonl({ ...row, resps: [[['-1.5', 'False']]] })), /"resps\[0\]" holds no text/);
  });
});

describe('Inspect', () => {
  const content = [
    { type: 'reasoning', reasoning: 'Six in each.' },
    { type: 'reasoning', reasoning: 'gAAAAB', redacted: true, summary: 'Multiply.' },
    { type: 'text', text: 'attachment://a1' },
  ];
  const sample = {
    id: 10,
    epoch: 1,
    input: [user],
    target: ['24'],
    output: {
      choices: [{ message: { role: 'assistant', content }, stop_reason: 'max_tokens' }],
      usage: { output_tokens: 9 },
    },
    scores: { match: { value: 'C' } },
    metadata: { op: 2 },
    attachments: { a1: response },
  };
  const header = { version: 2, status: 'success', eval: { model: 'local/tiny' }, results: { scores: [{}] } };
  const reasoning = 'Six in each.\n\nMultiply.';
  const record = {
    id: 10,
    model: 'local/tiny',
    op: 2,
    problem,
    answer: 24,
    reasoning,
    response,
    finish: 'max_tokens',
    tokens: 9,
    verdict: true,
  };

  for (const indent of [0, 2]) {
    it(`streams the samples of a JSON log with an indent of ${indent}`, async () => {
      const failed = { id: 11, epoch: 1, input: problem, output: { choices: [] }, error: { message: 'Timed out' } };
      const log = { ...header, samples: [sample, failed], reductions: [{ samples: [{ value: 1 }] }] };
      const { records, unreadable } = await read(JSON.stringify(log, null, indent));
      assert.deepEqual(records, [record, { id: 11, model: 'local/tiny', problem, error: 'Timed out' }]);
      assert.deepEqual(unreadable, []);
    });
  }

  it('reads an archive with deflate and zstd entries, in the order of their ids', async () => {
    const packed = Buffer.from(
      'KLUv/QBYrQMAEsgYGoC5OYtqwsS4A2m73B6RQX1NNUBHzCxpjAANrSFauwOHCVa5ap37vsqsJlVz41OxlDPjEzGquTg7GK950kLnbJd1349EFLP3' +
        'vTAwwIY1eQ0y3PhdEpXuExiPzkryPsP4RDoLBQAuLTAOGBMadAr5fTuh',
      'base64',
    );
    const { records } = await read(
      zip(
        ['samples/10_epoch_1.json', sample],
        ['samples/2_epoch_1.json', { method: 93, packed, size: 172 }],
        ['header.json', header],
      ),
    );
    const sum = { id: 2, model: 'local/tiny', problem: 'What is 2 + 3?', answer: 5, response: '2 + 3 = 5. '.repeat(3) };
    assert.deepEqual(records, [sum, record]);
  });

  it('loses only the damaged sample of a log that is still being written', async () => {
    const damaged = { method: 8, packed: Buffer.from('not deflate'), size: 50 };
    const { records, unreadable } = await read(
      zip(['_journal/start.json', header], ['samples/1_epoch_1.json', damaged], ['samples/10_epoch_1.json', sample]),
    );
    assert.deepEqual(records, [record]);
    assert.deepEqual(unreadable, [{ line: 1, reason: 'The compressed sample is damaged.' }]);
  });
});

describe('batch output', () => {
  const request = (id: string, content: string) => ({ custom_id: id, body: { messages: [{ role: 'user', content }] } });
  const input = jsonl(request('a', problem), request('b', 'What is 1 + 1?'));
  const choices = [{ message: { ...assistant, reasoning_content: 'Six each.' }, finish_reason: 'stop' }];
  const output = jsonl(
    { custom_id: 'b', response: { status_code: 429, body: { error: { message: 'Slow down' } } }, error: null },
    {
      custom_id: 'a',
      response: { status_code: 200, body: { model: 'tiny', choices, usage: { completion_tokens: 9 } } },
    },
  );
  const expected = [
    { id: 'b', model: 'tiny', problem: 'What is 1 + 1?', error: 'Slow down' },
    { id: 'a', model: 'tiny', problem, reasoning: 'Six each.', response, finish: 'stop', tokens: 9 },
  ];

  it('is joined to its input by name, or to the only input in the folder', async () => {
    const decoy = jsonl(request('a', 'Something else'));
    assert.deepEqual(
      (await readPath(write({ 'x-output.jsonl': output, 'x-input.jsonl': input, 'y-input.jsonl': decoy }))).records,
      expected,
    );
    assert.deepEqual(
      (await readPath(write({ 'batch_1_output.jsonl': output, 'jobs.jsonl': input }))).records,
      expected,
    );
  });

  it('does not guess between two inputs, but takes the one that it is given', async () => {
    const path = write({ 'out.jsonl': output, 'one.jsonl': input, 'two.jsonl': input });
    const { records, source } = await readPath(path);
    assert.deepEqual(
      records.map((record) => record.problem),
      ['', ''],
    );
    assert.match(source.notices.join(), /input file/);
    assert.deepEqual((await readPath(path, { sibling: join(path, '..', 'two.jsonl') })).records, expected);
  });
});

describe('other harnesses', () => {
  it('joins either EvalScope file to the other, and keeps its reference apart', async () => {
    const output = { choices: [{ message: assistant, stop_reason: 'stop' }], usage: { output_tokens: 9 } };
    const predictions = write({
      'predictions/tiny/sums.jsonl': jsonl({
        index: 4,
        model: 'tiny',
        model_output: output,
        messages: [user],
        metadata: { reasoning: solution },
      }),
      'reviews/tiny/sums.jsonl': jsonl({
        index: 4,
        target: '24',
        messages: [user],
        sample_score: { score: { value: { acc: 1 } } },
      }),
    });
    for (const path of [predictions, predictions.replace('predictions', 'reviews')]) {
      assert.deepEqual((await readPath(path)).records, [
        { id: 4, model: 'tiny', problem, solution, answer: 24, response, finish: 'stop', tokens: 9, verdict: true },
      ]);
    }
  });

  it('makes a trace of each Qwen2.5-Math sample', async () => {
    const row = {
      idx: 0,
      question: problem,
      gt_cot: solution,
      gt: '24',
      solution,
      code: [response, '25'],
      score: [true, false],
    };
    const { records } = await readPath(write({ 'outputs/lab/tiny/math_eval/sums/test.jsonl': jsonl(row) }));
    const shared = { id: 0, model: 'lab/tiny', problem, solution, answer: 24 };
    assert.deepEqual(records, [
      { ...shared, response, verdict: true },
      { ...shared, response: '25', verdict: false },
    ]);
  });

  it("unwraps ZeroEval's JSON where it parses", async () => {
    const row = { session_id: 's', generator: 'tiny', question: problem, answer: '# 24' };
    const outputs = [JSON.stringify({ reasoning: response, answer: '24' }), '{"reasoning": "Four'];
    const { records } = await read(JSON.stringify(outputs.map((output) => ({ ...row, output: [output] }))));
    const shared = { model: 'tiny', problem, answer: 24 };
    assert.deepEqual(records, [
      { ...shared, reasoning: response, response: '{"answer":"24"}' },
      { ...shared, response: outputs[1] },
    ]);
  });

  it("keeps open-r1's parallel lists in step", async () => {
    const row = {
      problem,
      solution,
      generations: [null, response],
      finish_reasons: ['length', 'stop'],
      messages: [user, assistant],
    };
    assert.deepEqual((await read(jsonl(row))).records, [
      { problem, solution, response: '', finish: 'length' },
      { problem, solution, response, finish: 'stop' },
    ]);
  });

  it('reads the last exchange of a conversation, and never a worked example as the response', async () => {
    const shots = [
      { role: 'user', content: '1 + 1?' },
      { role: 'assistant', content: '2' },
    ];
    const { records } = await read(jsonl({ messages: [...shots, user, assistant] }, { messages: [...shots, user] }));
    assert.deepEqual(records, [{ problem, response }, { problem }]);
  });
});
