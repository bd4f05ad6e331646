import { stat } from 'node:fs/promises';
import { Command } from 'commander';
import { describeCost, describeSaved } from '../evaluation/jobs';
import { NOTHING_DONE, PARTLY_DONE, tell } from './messages';
import { jobsOf, reportUnreadable } from './run-jobs';
import { toPlan, withPlanOptions, type PlanOptions } from './run-options';

const OPENAI_LIMITS = { requests: 50_000, bytes: 200e6 };

export function batchCommand(): Command {
  // Subcommands copy their parent's settings when they are made, which is before main.ts hands its own down.
  const batch = new Command('batch')
    .exitOverride()
    .description("run through OpenAI's Batch API or vLLM's batch runner");
  withPlanOptions(batch.command('write').description('write the requests of a run in the OpenAI Batch format'))
    .requiredOption('-o, --output <file>', 'the requests file')
    .action(write);
  batch
    .command('join')
    .description("join a batch's output to its problems, in a results file")
    .argument('<requests>', 'the file that "batch write" wrote')
    .argument('<outputs...>', "the batch's output and error files")
    .requiredOption('-o, --output <file>', 'the results file')
    .action(join);
  return batch;
}

async function write(problems: string | undefined, options: PlanOptions & { output: string }): Promise<void> {
  const { output } = options;
  if (options.model.length > 1) throw new Error('A batch takes one model.');
  const [{ writeBatch }] = await load();
  const plan = await toPlan(problems, options);
  const jobs = await jobsOf(plan);
  await writeBatch(output, plan, jobs);
  tell(`Wrote ${output}: ${describeCost(jobs, plan)}.`);
  if (jobs.length > OPENAI_LIMITS.requests || (await stat(output)).size > OPENAI_LIMITS.bytes) {
    tell('OpenAI takes up to 50,000 requests and 200 MB in a batch. For OpenAI, split the file by lines.');
  }
}

async function join(requests: string, outputs: string[], { output }: { output: string }): Promise<void> {
  const [{ keptJobs }, { joinBatch }, { loadPlan, savePlan }] = await load();
  const plan = await loadPlan(requests);
  const kept = await keptJobs(requests, plan);
  const jobs = kept ?? (await jobsOf(plan));
  const { total, done, failed, unreadable } = await joinBatch(jobs, outputs, output, tell);
  reportUnreadable(unreadable);
  if (unreadable.length > 0 && !kept && 'file' in plan.source) {
    tell(`If ${plan.source.file} has changed since the batch was written, put it back and join again.`);
  }
  tell(`${describeSaved(done, total, output)} ${failed} failed, and ${total - done - failed} had no output.`);
  if (done < total) process.exitCode = done === 0 ? NOTHING_DONE : PARTLY_DONE;
  // The mark only frees the problems file, so a plan in a read-only folder is no failure.
  else await savePlan(requests, { ...plan, isJoined: true }).catch(() => undefined);
}

/** Loaded on use, so that other commands start without the schema and locking packages. */
function load() {
  return Promise.all([
    import('../evaluation/batch-files'),
    import('../evaluation/batch'),
    import('../evaluation/plan'),
  ]);
}
