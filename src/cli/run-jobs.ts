import { listJobs, type Job } from '../evaluation/jobs';
import type { Plan } from '../evaluation/plan';
import { loadProblems, UnknownModulus } from '../evaluation/problems';
import { PARTLY_DONE, tell } from './messages';
import { offerFields } from './read-options';

/** The plan's jobs, as the `resumed` results know them. Lines of the problems file that cannot be read are reported and left out. */
export async function jobsOf(plan: Plan, resumed?: string): Promise<Job[]> {
  const { problems, unreadable } = await loadProblems(plan.source).catch((cause: unknown) => {
    if (cause instanceof UnknownModulus)
      throw new Error(`${cause.message} Give it with --modulus N, or --modulus none for plain arithmetic.`, { cause });
    if ('file' in plan.source) return offerFields(plan.source.file, cause, plan.source.fields?.records);
    throw cause;
  });
  reportUnreadable(unreadable);
  if (resumed === undefined) return listJobs(plan, problems);
  const { withEarlierIds } = await import('../evaluation/earlier-results');
  return listJobs(plan, await withEarlierIds(problems, resumed));
}

export function reportUnreadable(messages: string[]): void {
  for (const message of messages) tell(message);
  if (messages.length > 0) process.exitCode = PARTLY_DONE;
}
