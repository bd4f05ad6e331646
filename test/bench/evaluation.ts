import { execFile, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { json, ModelServer, saying, type Responder } from '../support/model-server';
import type { Row } from './row';

const CLI = join(__dirname, '../../dist/cli.js');
const INSPECT = process.env.INSPECT ?? 'inspect';
const CONCURRENCY = 64;
/** The public iGSM generator's problems a second at op 20, on a machine with two cores. */
const IGSM_RATE = 140;
const REPLY = 'The answer is 3.';

const INSPECT_TASK = `
from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset

@task
def problems():
    return Task(dataset=json_dataset("instant.jsonl", FieldSpec(input="problem", target="solution", id="id")))
`;

export async function evaluationRows(folder: string): Promise<Row[]> {
  return [await generateRow(folder), await instantRow(folder), await delayedRow(folder)];
}

async function generateRow(folder: string): Promise<Row> {
  const count = 50_000;
  const rate = count / (await generate(folder, 'generated.jsonl', count));
  return {
    work: '`cotlens generate` at op 20, start-up included',
    measured: `${Math.round(rate)} problems/s`,
    comparedWith: `iGSM, ${IGSM_RATE} problems/s (not run here)`,
    target: '50 times',
    met: rate >= 50 * IGSM_RATE,
  };
}

/** Timed from the first request to the last, since Inspect takes seconds to start. */
async function instantRow(folder: string): Promise<Row> {
  const count = 1000;
  await generate(folder, 'instant.jsonl', count);
  async function rateOf(client: (baseUrl: string) => Promise<unknown>): Promise<number> {
    const arrivals: number[] = [];
    await withServer((...request) => {
      arrivals.push(performance.now());
      answer(...request);
    }, client);
    if (arrivals.length !== count) throw new Error(`The server got ${arrivals.length} requests, not ${count}.`);
    return count / ((arrivals.at(-1)! - arrivals[0]!) / 1000);
  }

  const ours = await rateOf((baseUrl) => run(folder, 'instant.jsonl', baseUrl));
  const hasInspect = spawnSync(INSPECT, ['--version']).status === 0;
  const theirs = hasInspect ? await rateOf((baseUrl) => runInspect(folder, baseUrl)) : undefined;
  return {
    work: '`cotlens run` against an instant server',
    measured: `${Math.round(ours)} samples/s`,
    comparedWith: theirs ? `Inspect AI, ${Math.round(theirs)} samples/s` : 'Inspect AI (not on PATH; set INSPECT)',
    target: '5 times',
    met: theirs ? ours >= 5 * theirs : null,
  };
}

async function delayedRow(folder: string): Promise<Row> {
  const delayMs = 200;
  const ideal = CONCURRENCY / (delayMs / 1000);
  const count = 15 * ideal;
  await generate(folder, 'delayed.jsonl', count);
  const seconds = await withServer(
    (...request) => setTimeout(answer, delayMs, ...request),
    (baseUrl) => run(folder, 'delayed.jsonl', baseUrl),
  );
  const rate = count / seconds;
  return {
    work: `\`cotlens run\` at concurrency ${CONCURRENCY}, ${delayMs} ms a reply, start-up included`,
    measured: `${Math.round(rate)} samples/s, ${Math.round((100 * rate) / ideal)}%`,
    comparedWith: `the ideal, ${ideal} samples/s`,
    target: '90%',
    met: rate >= 0.9 * ideal,
  };
}

/** Inspect does not ask for a stream. */
const answer: Responder = (response, { body }) => {
  const choices = [{ index: 0, message: { role: 'assistant', content: REPLY }, finish_reason: 'stop' }];
  (body.stream ? saying(REPLY) : json(200, { id: '1', object: 'chat.completion', created: 0, model: 'm', choices }))(
    response,
  );
};

async function withServer<T>(respond: Responder, client: (baseUrl: string) => Promise<T>): Promise<T> {
  const server = await ModelServer.start(respond);
  return client(server.baseUrl).finally(() => server.close());
}

function generate(folder: string, file: string, count: number): Promise<number> {
  return secondsOf(folder, process.execPath, [CLI, 'generate', '--ops=20', `--per-op=${count}`, '-o', file]);
}

function run(folder: string, file: string, baseUrl: string): Promise<number> {
  const options = ['--model=m', `--base-url=${baseUrl}`, `--concurrency=${CONCURRENCY}`, '-o', `results-${file}`];
  return secondsOf(folder, process.execPath, [CLI, 'run', file, ...options]);
}

function runInspect(folder: string, baseUrl: string): Promise<number> {
  writeFileSync(join(folder, 'task.py'), INSPECT_TASK);
  const options = ['--model=openai-api/bench/m', `--max-connections=${CONCURRENCY}`, '--display=none'];
  return secondsOf(folder, INSPECT, ['eval', 'task.py', ...options], {
    BENCH_BASE_URL: baseUrl,
    BENCH_API_KEY: 'unused',
  });
}

async function secondsOf(cwd: string, program: string, args: string[], env = {}): Promise<number> {
  const start = performance.now();
  await promisify(execFile)(program, args, { cwd, env: { ...process.env, ...env } });
  return (performance.now() - start) / 1000;
}
