import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { listJobs } from '../../../src/evaluation/jobs';
import { loadPlan, type Plan } from '../../../src/evaluation/plan';
import { loadProblems } from '../../../src/evaluation/problems';
import { runJobs, type RunOptions } from '../../../src/evaluation/run';
import { inTurn, json, ModelServer, saying } from '../../support/model-server';

const sweep = { seed: 1, modulus: 10, ops: [2], perOp: 6 };
const PLAN: Plan = {
  source: sweep,
  models: [{ name: 'm' }],
  prompts: [{ shots: 0, shotOp: 4, seed: 1 }],
  sampling: { temperature: 0 },
  samples: 1,
};
const ok = saying('The answer is 3 \u2028 ≡ 3.');
const tooLong = json(400, { error: { message: 'Too long' } });

describe('a run', () => {
  let server: ModelServer;
  let folder: string;
  let file: string;
  beforeEach(async () => {
    server = await ModelServer.start(ok);
    folder = mkdtempSync(join(tmpdir(), 'cotlens-run-'));
    file = join(folder, 'a.results.jsonl');
  });
  afterEach(() => server.close().finally(() => rmSync(folder, { recursive: true })));

  async function run(changes: Partial<Plan> = {}, options: Partial<RunOptions> = {}) {
    const plan = { ...PLAN, ...changes };
    const jobs = await listJobs(plan, (await loadProblems(plan.source)).problems);
    const { signal } = new AbortController();
    return runJobs(plan, jobs, {
      file,
      endpointOf: () => server,
      concurrency: 1,
      patience: { retries: 0 },
      signal,
      ...options,
    });
  }
  const rows = () =>
    readFileSync(file, 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));

  it('asks once for each problem, model, prompt and sample, and leaves only its results', async () => {
    const prompts = [2, 4].map((shotOp) => ({ shots: 1, shotOp, seed: 1 }));
    const outcome = await run({ models: [{ name: 'a' }, { name: 'b' }], prompts, samples: 2 }, { concurrency: 5 });
    assert.deepEqual(outcome, { total: 48, done: 48, failed: 0 });
    assert.equal(new Set(rows().map(({ id, model, setting, sample }) => [id, model, setting, sample].join())).size, 48);
    assert.deepEqual(readdirSync(folder), ['a.results.jsonl']);
  });

  it('keeps as many requests in flight as it may, and no more', async () => {
    const waiting: (() => void)[] = [];
    server.respond = (response) => {
      if (waiting.push(() => ok(response)) === 3) for (const answer of waiting.splice(0)) answer();
    };
    const inFlight: number[] = [];
    await run({}, { concurrency: 3, onProgress: ({ done }) => inFlight.push(server.received.length - done) });
    assert.ok(Math.max(...inFlight) <= 3);
    assert.equal(rows().length, 6);
  });

  it('records failures, and on resuming asks for those alone', async () => {
    server.respond = inTurn(ok, tooLong, json(500, 'Down'), ok);
    assert.equal((await run()).failed, 2);
    assert.deepEqual(
      rows()
        .map(({ error }) => error)
        .slice(0, 3),
      [undefined, '400 Too long', '500 Down'],
    );
    assert.deepEqual(await loadPlan(file), PLAN);
    assert.deepEqual(await run(), { total: 6, done: 6, failed: 0 });
    assert.deepEqual([server.received.length, rows().length, rows().some(({ error }) => error)], [8, 6, false]);
  });

  it('resumes to the same file from a cut at any byte', async () => {
    await run();
    const whole = readFileSync(file);
    const firstEnd = whole.indexOf('\n');
    const property = fc.asyncProperty(fc.nat(whole.length), async (length) => {
      writeFileSync(file, whole.subarray(0, length));
      const finished =
        whole
          .subarray(0, length + 1)
          .toString()
          .split('\n').length - 1;
      server.received.length = 0;
      await run();
      assert.equal(readFileSync(file, 'utf8'), whole.toString());
      assert.equal(server.received.length, 6 - finished);
    });
    const examples = [0, 3, firstEnd, firstEnd + 1, whole.indexOf('≡') + 1].map((length): [number] => [length]);
    await fc.assert(property, { seed: 1, numRuns: 20, examples });
  });

  it('stops on a cancel, and grows into a larger sweep', async () => {
    const cancel = new AbortController();
    server.respond = inTurn(ok, ok, () => cancel.abort(), ok);
    assert.deepEqual(await run({}, { signal: cancel.signal }), { total: 6, done: 2, failed: 0 });
    await run({ source: { ...sweep, perOp: 8 } });
    assert.deepEqual([rows().length, server.received.length], [8, 9]);
  });

  it('leaves a file of another run, or of anything else, as it is', async () => {
    await run();
    const others: Partial<Plan>[] = [
      { models: [{ name: 'x' }] },
      { sampling: { temperature: 1 } },
      { source: { ...sweep, seed: 2 } },
    ];
    const before = readFileSync(file, 'utf8');
    for (const other of others) await assert.rejects(run(other), /holds another run/);
    assert.equal(readFileSync(file, 'utf8'), before);
    for (const text of ['my notes', '{"problem":"1+1"}\n', `broken\n${before}`]) {
      writeFileSync(file, text);
      await assert.rejects(run(), /something other than this run \(line 1\)/);
      assert.equal(readFileSync(file, 'utf8'), text);
    }
    assert.deepEqual(readdirSync(folder), ['a.results.jsonl']);
  });

  it('names the default temperature in the setting where the model rejects ours, and still resumes', async () => {
    const refuse = json(400, { error: { message: '`temperature` may only be set to 1 when thinking is enabled.' } });
    server.respond = (response, { body }) => ('temperature' in body ? refuse : ok)(response);
    await run();
    await run({ source: { ...sweep, perOp: 7 } });
    assert.deepEqual(
      rows().map(({ setting }) => setting),
      Array(7).fill('no shots, default temperature'),
    );
  });

  it('stops at a bad key, and leaves no file', async () => {
    server.respond = json(401, { error: { message: 'No' } });
    assert.match((await run()).stopped!, /needs an API key/);
    assert.deepEqual([server.received.length, existsSync(file), readdirSync(folder)], [1, false, []]);
  });

  it('stops where everything fails, but not for a stretch of problems that are too long', async () => {
    const source = { ...sweep, perOp: 30 };
    server.respond = tooLong;
    assert.match((await run({ source })).stopped!, /20 requests in a row failed/);
    server.respond = inTurn(ok, tooLong);
    const { stopped, failed } = await run({ source });
    assert.deepEqual([stopped, failed], [undefined, 29]);
  });
});
