import assert from 'node:assert/strict';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { chunk, endlessly, inTurn, json, ModelServer, saying, streaming } from '../../support/model-server';
import { parseRows, writeRows } from '../../support/rows';
import { Terminal } from '../../support/terminal';

const ok = saying('The answer is 3.');

describe('cotlens generate, run and batch', () => {
  let server: ModelServer;
  let terminal: Terminal;

  const cotlens = (line: string, env = {}) => terminal.cotlens(line, env);
  const run = (options = '', env = {}) =>
    cotlens(`run p.jsonl --model m --base-url ${server.baseUrl} -o r.jsonl ${options}`, env);
  const read = (name: string) => terminal.read(name);
  const rows = (name: string) => terminal.rows(name);

  beforeEach(async () => {
    server = await ModelServer.start(ok);
    terminal = new Terminal();
    assert.equal((await cotlens('generate --ops 2,4 --per-op 3 --seed 1 -o p.jsonl')).status, 0);
  });
  afterEach(() => server.close().finally(() => terminal.close()));

  it('generates the same problems on standard output, and refuses what it cannot do', async () => {
    assert.equal((await cotlens('generate --ops 2-4:2 --per-op 3')).stdout, read('p.jsonl'));
    const { status, stderr } = await cotlens('generate --ops 200 --max-parameters 20');
    assert.equal(status, 2);
    assert.match(stderr, /at least 69 instance parameters/);
  });

  it('refuses a run of more replies than the limit', async () => {
    const { status, stderr } = await cotlens('batch write p.jsonl --model m --samples 1000000 -o huge.jsonl');
    assert.equal(status, 2);
    assert.match(stderr, /6,000,000 replies, and the limit for one run is 5,000,000/);
  });

  const outcomes = async () =>
    parseRows((await cotlens('analyze r.jsonl --json')).stdout).map(({ outcome }) => outcome);

  it('asks and grades multiple choice with its options, and any of several targets', async () => {
    const problem = 'Which of these is a prime?';
    writeRows(terminal.path('p.jsonl'), [
      { problem, choices: ['4', '3', '6'], target: 1 },
      { problem, choices: ['3', '8', '5'], target: 2 },
      { problem, choices: { label: ['1', '2'], text: ['9', '3'] }, target: '2' },
      { problem, choices: [1, 9, 8, 3, 4], target: 3 },
      { problem: 'Name a prime factor of 21.', target: [7, 3] },
    ]);
    assert.equal((await run('--concurrency 1')).status, 0);
    assert.match(server.received[0]!.prompt, /letter of your choice[^]*a prime\?\nA\. 4\nB\. 3\nC\. 6\n/);
    assert.deepEqual(await outcomes(), ['correct', 'wrong', 'correct', 'correct', 'correct']);
    assert.equal((await run()).status, 0);
    assert.equal(server.received.length, 5);
    assert.equal(JSON.parse((await cotlens('report r.jsonl --json')).stdout).passAtK, undefined);
  });

  it('runs problems in plain arithmetic with --modulus none, and says so in the results', async () => {
    const problem =
      "The number of each Zoo's Pond equals 2. The number of each Zoo's Cage equals 11 more than each Zoo's Pond. How many Cage does Zoo have?";
    writeRows(terminal.path('p.jsonl'), [{ problem }]);
    assert.match((await run()).stderr, /needs a modulus.*--modulus none/);
    assert.equal((await run('--modulus none')).status, 0);
    assert.doesNotMatch(server.received[0]!.prompt, /modulo/);
    const [{ expected, outcome }] = parseRows((await cotlens('analyze r.jsonl --json')).stdout);
    assert.deepEqual([expected, outcome], [13, 'wrong']);
  });

  it('runs with the given settings, into results that analyze reads and generate will not overwrite', async () => {
    const options =
      '--shots 1 --temperature 0.5 --max-tokens 9 --reasoning-effort low --extra-body {"top_k":2} --samples 2';
    assert.equal((await run(options)).status, 0);
    const { messages, ...sent } = server.received[0]!.body;
    assert.match(JSON.stringify(messages), /think step by step/);
    assert.deepEqual(rows('r.jsonl')[0].request, sent);
    assert.deepEqual([sent.temperature, sent.max_tokens, sent.reasoning_effort, sent.top_k], [0.5, 9, 'low', 2]);
    const analyses = (await cotlens('analyze r.jsonl --json')).stdout.trim().split('\n');
    assert.deepEqual(
      analyses.map((line) => JSON.parse(line).answer),
      Array(12).fill(3),
    );
    assert.equal((await cotlens('generate -o r.jsonl')).status, 2);
    assert.equal(rows('r.jsonl').length, 12);
  });

  it("sends the named key and nothing from OpenAI's variables, and saves no key", async () => {
    const env = {
      OPENAI_API_KEY: 'secret-1',
      OPENAI_ORG_ID: 'secret-2',
      OPENAI_CUSTOM_HEADERS: 'x-key: secret-3',
      MINE: 'secret-4',
    };
    server.respond = inTurn(ok, json(400, { error: { message: 'Failed' } }));
    await run('', env);
    assert.doesNotMatch(JSON.stringify(server.received), /secret|authorization/);
    server.respond = json(400, { error: { message: 'Failed for secret-4' } });
    const { status, stderr } = await run('--api-key-env MINE', env);
    assert.deepEqual([status, server.received.at(-1)!.headers.authorization], [1, 'Bearer secret-4']);
    assert.doesNotMatch(stderr + read('r.jsonl') + read('r.jsonl.run.json'), /secret/);
  });

  it('keeps a second run out, and resumes after a kill', async () => {
    const hanging = new Promise((resolve) => (server.respond = inTurn(ok, ok, resolve, ok)));
    const first = run('--concurrency 1');
    await hanging;
    const second = await run();
    first.process.kill('SIGKILL');
    assert.equal(second.status, 2);
    assert.match(second.stderr, /Another run is writing/);
    await first;
    appendFileSync(terminal.path('r.jsonl'), '{"format":1,"id":"op0');
    assert.equal((await run()).status, 0);
    assert.deepEqual(
      rows('r.jsonl')
        .map(({ id }) => id)
        .sort(),
      rows('p.jsonl').map(({ id }) => id),
    );
    assert.equal(server.received.length, 7);
  });

  it('asks each job once where a run is suspended, finished by another and continued', async function () {
    if (process.platform === 'win32') this.skip();
    const inFlight = new Promise<ServerResponse>((resolve) => (server.respond = inTurn(ok, resolve, ok)));
    const first = run('--concurrency 1');
    const response = await inFlight;
    first.process.kill('SIGSTOP');
    ok(response);
    const second = await run().finally(() => first.process.kill('SIGCONT'));
    assert.deepEqual([second.status, (await first).status], [0, 0]);
    assert.deepEqual([rows('r.jsonl').length, new Set(rows('r.jsonl').map(({ id }) => id)).size], [6, 6]);
    assert.equal(server.received.length, 7);
  });

  it('does not generate over anything that a user has added to the problems', async () => {
    const generated = read('p.jsonl');
    writeRows(
      terminal.path('answered.jsonl'),
      rows('p.jsonl').map((row) => ({ ...row, response: '3' })),
    );
    writeFileSync(terminal.path('noted.jsonl'), `${generated}check the last one`);
    for (const name of ['answered.jsonl', 'noted.jsonl']) {
      const before = read(name);
      assert.match((await cotlens(`generate -o ${name}`)).stderr, /holds other data/);
      assert.equal(read(name), before);
    }
    writeFileSync(terminal.path('p.jsonl'), generated.slice(0, -40));
    assert.equal((await cotlens('generate --ops 2 --per-op 1 --seed 2 -o p.jsonl')).status, 0);
  });

  it('does not generate other problems over those of a batch, until it is joined', async () => {
    await cotlens('batch write p.jsonl --model m -o batches/q.jsonl');
    const before = read('p.jsonl');
    const other = () => cotlens('generate --ops 2,4 --per-op 3 --seed 2 -o p.jsonl');
    const { status, stderr } = await other();
    assert.deepEqual([status, read('p.jsonl')], [2, before]);
    assert.match(stderr, /unfinished run or batch.*q\.jsonl\.run\.json/);
    assert.equal((await cotlens('generate --ops 2,4 --per-op 3 -o p.jsonl')).status, 0);

    const body = { choices: [{ message: { content: '3' }, finish_reason: 'stop' }] };
    writeRows(
      terminal.path('o.jsonl'),
      rows('batches/q.jsonl').map(({ custom_id }) => ({ custom_id, response: { body } })),
    );
    assert.equal((await cotlens('batch join batches/q.jsonl o.jsonl -o r.jsonl')).status, 0);
    assert.equal((await other()).status, 0);
  });

  const unnumbered = [1, 2, 3].map((n) => ({ problem: `What is ${n} + 1?`, answer: n + 1, topic: `t${n}` }));
  const fates = {
    reordered: () => writeRows(terminal.path('p.jsonl'), [{ problem: 'New?' }, ...unnumbered.toReversed()]),
    reworded: () => writeRows(terminal.path('p.jsonl'), [{ problem: 'What is 1 plus 1?' }]),
    deleted: () => rmSync(terminal.path('p.jsonl')),
  };
  for (const [fate, befall] of Object.entries(fates)) {
    it(`joins every reply of a batch whose problems have been ${fate}`, async () => {
      writeRows(terminal.path('p.jsonl'), unnumbered);
      await cotlens('batch write p.jsonl --model m -o q.jsonl');
      const outputs = rows('q.jsonl').map(({ custom_id, body }) => ({
        custom_id,
        response: { body: { choices: [{ message: { content: body.messages[0].content }, finish_reason: 'stop' }] } },
      }));
      writeRows(terminal.path('o.jsonl'), outputs);
      befall();
      assert.equal((await cotlens('batch join q.jsonl o.jsonl -o r.jsonl')).status, 0);
      assert.deepEqual(
        rows('r.jsonl').map(
          ({ problem, answer, topic, response }) => response.includes(problem) && { problem, answer, topic },
        ),
        unnumbered,
      );
      if (fate === 'reordered') assert.deepEqual([(await run()).status, server.received.length], [0, 1]);
    });
  }

  it('writes no other batch over one that is pending, even once its requests have been moved', async () => {
    const write = (model: string) => cotlens(`batch write p.jsonl --model ${model} -o q.jsonl`);
    await write('a');
    assert.match((await write('b')).stderr, /holds other data/);
    rmSync(terminal.path('q.jsonl'));
    assert.match((await write('b')).stderr, /has not been joined.*q\.jsonl\.run\.json/);
    assert.equal((await write('a')).status, 0);
  });

  it('takes problems from a list that the user names', async () => {
    writeRows(terminal.path('p.jsonl'), [{ set: { things: unnumbered } }]);
    assert.deepEqual([(await run('--field records=set.things')).status, server.received.length], [0, 3]);
  });

  it("keeps a problem's own fields from passing for the gold answer, the reply or a verdict", async () => {
    const misleading = { target: 'sums', output: 'The answer is 3.', score: 0 };
    const row = (problem: string) => ({ problem, value: 3, level: 1, ...misleading });
    writeRows(terminal.path('p.jsonl'), [row('What is 1 + 2?'), row('What is 2 + 1?')]);
    server.respond = inTurn(ok, json(400, { error: { message: 'Too long' } }));
    await run('--field answer=value --field response= --concurrency 1');
    assert.deepEqual(await outcomes(), ['correct', 'error']);
    assert.equal((await cotlens('analyze r.jsonl --conflicts')).stdout, '');
    assert.deepEqual([rows('r.jsonl')[0].level, rows('r.jsonl')[0].original], [1, misleading]);
  });

  it('names a setting that is not valid by its option', async () => {
    const refusals = {
      '--shots 2000': '--shots must be a whole number from 0 to 1,000.',
      '--extra-body [1]': '--extra-body must be a JSON object.',
      '--model m': '--model gives the same name twice.',
      '--label a --label b': 'Give one --label for each --model.',
    };
    for (const [options, message] of Object.entries(refusals))
      assert.equal((await run(options)).stderr, `${message}\n`);
  });

  it('writes a batch, joins its output in any order, and lets a run finish the rest', async () => {
    assert.equal((await cotlens('batch write p.jsonl --model m -o q.jsonl')).status, 0);
    const requests = rows('q.jsonl');
    assert.deepEqual(Object.keys(requests[0]), ['custom_id', 'method', 'url', 'body']);
    const outputs = requests.slice(1).map(({ custom_id, body }, position) => {
      const choices = [{ message: { content: body.messages[0].content, reasoning: 'Hm' }, finish_reason: 'stop' }];
      const response =
        position === 0
          ? { status_code: 500, body: { error: { message: 'Down' } } }
          : { status_code: 200, body: { choices } };
      return JSON.stringify({ custom_id, response, error: null });
    });
    writeFileSync(terminal.path('o.jsonl'), outputs.reverse().join('\n'));
    const { status, stderr } = await cotlens('batch join q.jsonl o.jsonl o.jsonl -o r.jsonl');
    assert.equal(status, 1);
    assert.match(stderr, /4 of 6 replies.*1 failed, and 1 had no output/);
    const joined = rows('r.jsonl').map(({ problem, response, error }) => error ?? response.includes(problem));
    assert.deepEqual(joined, [true, true, true, true, 'Down']);
    assert.deepEqual([(await run()).status, server.received.length, rows('r.jsonl').length], [0, 2, 6]);
  });

  it('takes problems from another format without carrying its fields into the results', async () => {
    writeFileSync(
      terminal.path('p.jsonl'),
      '{"doc":{"riddle":"What is 1 + 2?"},"question":"unused","answer":"#### 3"}\nbroken\n',
    );
    const { status, stderr } = await run('--field problem=doc.riddle --field question=');
    assert.equal(status, 1);
    assert.match(stderr, /p\.jsonl:2: /);
    assert.deepEqual([rows('r.jsonl')[0].problem, rows('r.jsonl')[0].question], ['What is 1 + 2?', undefined]);
    assert.equal(JSON.parse((await cotlens('analyze r.jsonl --json')).stdout).outcome, 'correct');
  });

  it('grades neither a reply that a content filter stopped nor one that never ends', async () => {
    const filtered = streaming(chunk({ content: 'First, 2 + 2 = 4' }, 'content_filter'));
    const endless = endlessly(
      'text/event-stream',
      '',
      `data: ${JSON.stringify(chunk({ content: 'Hm. '.repeat(9999) }))}\n\n`,
    );
    server.respond = inTurn(filtered, endless, ok);
    assert.equal((await run('--concurrency 1')).status, 1);
    assert.equal(rows('r.jsonl')[0].fragment, 'First, 2 + 2 = 4');
    const outcomes = parseRows((await cotlens('analyze r.jsonl --json --no-token-estimates')).stdout).map(
      ({ outcome }) => outcome,
    );
    assert.deepEqual(outcomes.slice(0, 2), ['error', 'truncated']);
    assert.deepEqual([(await run()).status, server.received.length], [0, 7]);
  });

  it('previews a preset without sending it', async () => {
    const { stdout, stderr } = await cotlens(
      `run --preset shot-complexity --model m --base-url ${server.baseUrl} --dry-run`,
    );
    assert.equal(stdout.split('Problem:').length - 1, 6);
    assert.match(stderr, /4,000 requests/);
    assert.equal(server.received.length, 0);
  });
});
