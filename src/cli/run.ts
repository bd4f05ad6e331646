import { Command } from 'commander';
import { keyFromEnvironment, normalizeBaseUrl, OPENAI_URL } from '../evaluation/client/endpoint';
import { DEFAULT_PATIENCE } from '../evaluation/client/patience';
import { proxyFromEnvironment } from '../evaluation/client/proxy';
import { describeCost, promptOf } from '../evaluation/jobs';
import { printable } from '../document/printable';
import { NOTHING_DONE, PARTLY_DONE, print, tell } from './messages';
import { wholeNumber } from './option-values';
import { jobsOf } from './run-jobs';
import { toPlan, withPlanOptions, type PlanOptions } from './run-options';
import { ProgressBar } from './run-progress';

interface Options extends PlanOptions {
  baseUrl: string;
  apiKeyEnv?: string;
  concurrency: number;
  retries: number;
  timeout: number;
  output?: string;
  dryRun?: true;
}

export function runCommand(): Command {
  return withPlanOptions(new Command('run').description('ask models and save their replies; the same command resumes'))
    .option('--base-url <url>', 'an OpenAI-compatible server', OPENAI_URL)
    .option('--api-key-env <name>', 'the variable that holds its key (default: OPENAI_API_KEY for OpenAI, else no key)')
    .option('--concurrency <n>', 'the most requests in flight', wholeNumber(1), 8)
    .option(
      '--retries <n>',
      'further tries after a rate limit, a server error or a stall',
      wholeNumber(0),
      DEFAULT_PATIENCE.retries,
    )
    .option(
      '--timeout <seconds>',
      'how long the server may send nothing',
      wholeNumber(1),
      DEFAULT_PATIENCE.stallMs / 1000,
    )
    .option('-o, --output <file>', 'the results file, by convention NAME.results.jsonl')
    .option('--dry-run', 'print the first prompt and the size of the run, and send nothing')
    .action(run);
}

async function run(problems: string | undefined, options: Options): Promise<void> {
  const baseUrl = normalizeBaseUrl(options.baseUrl);
  const plan = await toPlan(problems, options, baseUrl);
  if (options.dryRun) {
    const jobs = await jobsOf(plan);
    await print(`${printable(promptOf(jobs[0]!))}\n`);
    return tell(`This would send ${describeCost(jobs, plan)}.`);
  }
  const { output: file, concurrency, retries, timeout } = options;
  if (file === undefined) throw new Error('Name the results file with -o.');
  const apiKey = keyFromEnvironment(baseUrl, options.apiKeyEnv, process.env);
  const endpoint = { baseUrl, apiKey, proxy: proxyFromEnvironment({ baseUrl, apiKey }, process.env) };
  const jobs = await jobsOf(plan, file);

  // The model client is slow to load, and other commands should not wait for it.
  const { describeOutcome, runJobs } = await import('../evaluation/run');
  const interrupt = new AbortController();
  const bar = new ProgressBar();
  const outcome = await runJobs(plan, jobs, {
    file,
    endpointOf: () => endpoint,
    concurrency,
    patience: { retries, stallMs: timeout * 1000 },
    signal: interrupt.signal,
    onStart(pending) {
      for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => interrupt.abort());
      if (pending.length > 0) bar.say(`Sending ${describeCost(pending, plan)}.`);
    },
    onProgress: ({ done, failed, total }) => bar.update(done + failed, total, failed > 0 ? `, ${failed} failed` : ''),
    onNotice: (message) => bar.say(message),
  }).finally(() => bar.stop());

  bar.say(describeOutcome(outcome, file));
  if (outcome.done === outcome.total) return;
  if (outcome.done > 0) bar.say('Run the same command again to resume.');
  process.exitCode = outcome.done === 0 ? NOTHING_DONE : PARTLY_DONE;
}
