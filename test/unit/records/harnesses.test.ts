import assert from 'node:assert/strict';
import { join } from 'node:path';
import { analyze } from '../../../src/trace/analyze';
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

describe("Inspect's scores", () => {
  const output = { choices: [{ message: assistant }] };
  const sample = (values: string[], rest = {}) => ({
    epoch: 1,
    input: problem,
    output,
    scores: Object.fromEntries(values.map((value, at) => [`scorer${at}`, { value }])),
    ...rest,
  });

  it('count a sample that hit a limit as truncated', async () => {
    const limited = sample(['I'], { target: '24', output: { choices: [] }, limit: { type: 'token' } });
    assert.equal(analyze((await read(jsonl(limited))).records[0]!).outcome, 'truncated');
  });

  it('are a verdict where the scorers agree, and are asked about where they do not', async () => {
    const { records, source } = await read(jsonl(sample(['C', 'C']), sample(['N', 'P']), sample(['C', 'I'])));
    assert.deepEqual(
      records.map(({ verdict }) => verdict),
      [true, false, undefined],
    );
    assert.equal(source.unclear, 'verdict');
    assert.match(source.notices.join(), /"scores.scorer0.value" or "scores.scorer1.value"/);
  });
});

describe('a prompt that has been run', () => {
  const boxed = '\nPlease reason step by step, and put your final answer within \\boxed{}.';
  const prompts = {
    "EvalScope's examples": `Here are some examples of how to solve similar problems:\n\n1 + 1?\n\nANSWER: 2\n\n${problem}${boxed}`,
    'labelled examples': `Question: 1 + 1?\nAnswer: 2\n\nQuestion: ${problem}\nAnswer:`,
    'a decoded chat template': `system\nBe brief.\nuser\n${problem}${boxed}\nassistant\n`,
    'special tokens': `<|im_start|>user\n${problem}<|im_end|>\n<|im_start|>assistant\n<think>\n`,
  };
  for (const [name, prompt] of Object.entries(prompts)) {
    it(`gives up the problem inside ${name}, and is not taken for part of the response`, async () => {
      const { records } = await read(jsonl({ prompt, response }, { prompt, response: prompt + response }, { prompt }));
      assert.deepEqual(records, [{ problem, response }, { problem, response }, { problem: prompt }]);
    });
  }

  it('keeps what comes before a label', async () => {
    const prompt = 'A crate holds 6 jars.\nQuestion: How many are in 4?\nAnswer:';
    assert.equal((await read(jsonl({ prompt, response }))).records[0]?.problem, prompt);
  });
});

describe('a file of', () => {
  const [model, reasoning] = ['tiny', 'Six in each.'];
  const request = { contents: [{ parts: [{ text: problem }] }] };
  const gemini = {
    candidates: [
      {
        content: { role: 'model', parts: [{ text: reasoning, thought: true }, { text: response }] },
        finishReason: 'STOP',
      },
    ],
    modelVersion: model,
    usageMetadata: { candidatesTokenCount: 4, thoughtsTokenCount: 5 },
  };
  const claude = {
    role: 'assistant',
    model,
    content: [
      { type: 'thinking', thinking: reasoning },
      { type: 'text', text: response },
    ],
  };
  const test = { provider: { id: model }, prompt: { raw: JSON.stringify([user]) }, response: { output: response } };
  const cases: Record<string, [files: Record<string, string>, ...records: object[]]> = {
    verl: [
      { '7.jsonl': jsonl({ input: `user\n${problem}\nassistant\n`, output: response, gts: '24', score: -1, step: 7 }) },
      { problem, response, answer: 24, verdict: false, checkpoint: 7, fileReward: -1 },
    ],
    'OpenCompass predictions': [
      {
        'predictions/tiny/sums.json': JSON.stringify({
          0: { origin_prompt: [{ role: 'HUMAN', prompt: problem }], prediction: response, gold: '24' },
        }),
      },
      { model, problem, response, answer: 24 },
    ],
    'OpenCompass results': [
      {
        'results/tiny/sums.json': JSON.stringify({
          details: {
            0: { prompt: problem, origin_prediction: response, predictions: '2', references: ['24'], correct: [true] },
          },
        }),
      },
      { model, problem, response, answer: 24, verdict: true },
    ],
    lighteval: [
      {
        'details/tiny/2027/details_sums.jsonl': jsonl({
          doc: { query: problem, choices: ['20', '24'], gold_index: [1] },
          model_response: { text: [response] },
          metric: { em: 1 },
        }),
      },
      { model, problem, response, answer: 24, verdict: true },
    ],
    HELM: [
      {
        'scenario_state.json': JSON.stringify({
          request_states: [
            {
              instance: {
                input: { text: problem },
                references: [
                  { output: { text: '20' }, tags: [] },
                  { output: { text: '24' }, tags: ['correct'] },
                ],
              },
              request: { model },
              result: { completions: [{ text: response, finish_reason: { reason: 'length' } }] },
            },
          ],
        }),
      },
      { model, problem, response, answer: 24, finish: 'length' },
    ],
    promptfoo: [
      {
        'out.json': JSON.stringify({
          results: {
            results: [
              { ...test, success: false, error: 'It lacks 25', gradingResult: { componentResults: [{}] } },
              { ...test, success: true, promptIdx: 1 },
              { ...test, success: false, response: null, error: 'Timed out' },
              { ...test, success: false, failureReason: 2, error: 'The grader failed', testCase: { assert: [{}] } },
              {
                ...test,
                success: true,
                response: { output: `Thinking: ${reasoning}\nSignature: E4+9=\n\n${response}` },
              },
              { ...test, success: true, response: { output: { jars: 24 } } },
            ],
          },
        }),
      },
      { model, problem, response, verdict: false },
      { model, problem, response, setting: 'prompt 2' },
      { model, problem, error: 'Timed out' },
      { model, problem, response },
      { model, problem, reasoning, response },
      { model, problem, response: '{"jars":24}' },
    ],
    'NeMo-Skills': [
      {
        'output-rs0.jsonl': jsonl(
          {
            problem,
            generation: response,
            expected_answer: '24',
            predicted_answer: '2',
            symbolic_correct: true,
            response: 'A column of the data set.',
          },
          { problem, generation: '', _full_generation: '<think>Six', expected_answer: '24' },
        ),
      },
      { problem, response, answer: 24, verdict: true },
      { problem, response: '<think>Six', answer: 24 },
    ],
    MathArena: [
      {
        '1.json': JSON.stringify({
          problem,
          gold_answer: '24',
          pass_at_1: 1,
          detailed_costs: [{ output_tokens: 9 }],
          messages: [
            [user, { role: 'assistant', type: 'cot', content: reasoning }, { ...assistant, type: 'response' }],
          ],
        }),
      },
      { problem, reasoning, response, answer: 24, tokens: 9 },
    ],
    'LLaMA-Factory': [
      { 'a.jsonl': jsonl({ prompt: problem, predict: response, label: solution }) },
      { problem, response, solution },
    ],
    'GSM-Infinite': [
      { a: JSON.stringify([{ solution, template: 'zoo', op: 2, replies: [response] }]) },
      { problem: '', op: 2, response, solution },
    ],
    'Anthropic batch': [
      {
        'results.jsonl': jsonl(
          { custom_id: 'a', result: { type: 'succeeded', message: claude } },
          { custom_id: 'a', result: { type: 'expired' } },
        ),
        'requests.jsonl': jsonl({ custom_id: 'a', params: { messages: [user] } }),
      },
      { id: 'a', model, problem, reasoning, response },
      { id: 'a', model, problem, error: 'The request ended as "expired".' },
    ],
    'Vertex AI batch': [
      { 'a.jsonl': jsonl({ status: '', request, response: gemini }, { status: 'Bad Request', request, response: {} }) },
      { model, problem, reasoning, response, finish: 'STOP', tokens: 9 },
      { model, problem, error: 'Bad Request' },
    ],
    'Gemini batch': [
      { 'output.jsonl': jsonl({ key: 'a', response: gemini }), 'input.jsonl': jsonl({ key: 'a', request }) },
      { id: 'a', model, problem, reasoning, response, finish: 'STOP', tokens: 9 },
    ],
    'JSON records': [
      {
        'responses-api.jsonl': jsonl(
          {
            problem,
            response: {
              text: { format: { type: 'text' } },
              reasoning: { summary: 'auto' },
              incomplete_details: { reason: 'max_output_tokens' },
              output: [
                { type: 'reasoning', summary: [{ type: 'summary_text', text: reasoning }] },
                { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: response }] },
              ],
            },
          },
          { problem, output: [], incomplete_details: { reason: 'max_output_tokens' }, reasoning: { effort: 'low' } },
          { problem, response: { output: [], status: 'failed', error: { code: 'server_error', message: 'Busy' } } },
          { problem, output: [{ type: 'message', role: 'assistant', content: [{ type: 'refusal', refusal: 'No.' }] }] },
          { problem, output: [{ type: 'function_call', name: 'count', arguments: '{}' }] },
          { problem, message: { role: 'assistant', thinking: reasoning, content: response }, done_reason: 'stop' },
        ),
      },
      { problem, reasoning, response, finish: 'max_output_tokens' },
      { problem, response: '', finish: 'max_output_tokens' },
      { problem, error: 'Busy' },
      { problem, response: 'No.' },
      { problem, response: '' },
      { problem, reasoning, response, finish: 'stop' },
    ],
    'a column for each model': [
      {
        'a.jsonl': jsonl({
          problem,
          tiny: { solution: response, is_correct: true },
          huge: { response: '2', correct: false },
        }),
      },
      { model, problem, response, verdict: true },
      { model: 'huge', problem, response: '2', verdict: false },
    ],
  };
  for (const [format, [files, ...expected]] of Object.entries(cases)) {
    it(`${format} is read with no option`, async () => {
      const { source, records } = await readPath(write(files));
      assert.deepEqual([source.format, source.unclear, records], [format, undefined, expected]);
    });
  }
});
