import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { belongsTo, listJobs, promptOf, type Job } from './jobs';
import { readJsonLines } from './log/append-survey';
import { loadPlan, PLAN_SUFFIX, savePlan, type Plan } from './plan';
import type { Problem } from './problems';
import { withPrompt } from './sampling';
import { checkReplaceable, writeJsonLines } from './write-lines';

/** It is no extension of results, so a folder that is opened as a run leaves the copy out. */
const COPY_SUFFIX = '.problems';

/** Writes a batch's requests, and beside them all that its output needs hours later: the plan and the problems. */
export async function writeBatch(requests: string, plan: Plan, jobs: Job[]): Promise<void> {
  await checkNoneIsLost(requests, belongsTo(jobs));
  await writeJsonLines(requests + COPY_SUFFIX, new Set(jobs.map(({ problem }) => problem)));
  await savePlan(requests, plan);
  await writeJsonLines(requests, toRequests(jobs));
}

/** The jobs of a batch, from its own copy of the problems. Undefined where it has none. */
export async function keptJobs(requests: string, plan: Plan): Promise<Job[] | undefined> {
  if (!existsSync(requests + COPY_SUFFIX)) return undefined;
  const problems: Problem[] = [];
  for await (const { object } of readJsonLines(requests + COPY_SUFFIX))
    if (object && isProblem(object)) problems.push(object);
  return listJobs(plan, problems);
}

/** A batch that is under way can only be joined by its own files, so they are replaced only by more of the same. */
async function checkNoneIsLost(requests: string, isOurs: (key: string) => boolean): Promise<void> {
  await checkReplaceable(requests, (line) => 'body' in line && 'custom_id' in line && isOurs(String(line.custom_id)));
  await checkReplaceable(requests + COPY_SUFFIX, isProblem);
  // The requests themselves may have been split or moved to be sent.
  const earlier = await loadPlan(requests).catch(() => undefined);
  const pending = earlier && !earlier.isJoined ? await keptJobs(requests, earlier) : undefined;
  if (pending?.some(({ key }) => !isOurs(key))) {
    throw new Error(
      `An earlier batch of ${basename(requests)} has not been joined. Choose another file, or delete ` +
        `${requests}${PLAN_SUFFIX} to give that up.`,
    );
  }
}

function* toRequests(jobs: Job[]): Generator<object> {
  for (const job of jobs) {
    const body = withPrompt(job.series.request, promptOf(job));
    yield { custom_id: job.key, method: 'POST', url: '/v1/chat/completions', body };
  }
}

/** A loose check will do, since a problem that was changed matches no request. */
function isProblem(record: object): record is Problem {
  return 'isGraph' in record && 'problem' in record && typeof record.problem === 'string';
}
