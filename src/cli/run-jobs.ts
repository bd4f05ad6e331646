import { listJobs, type Job } from '../evaluation/jobs';
import type { Plan } from '../evaluation/plan';
import { loadProblems, UnknownModulus } from '../evaluation/problems';
import { PARTLY_DONE, tell } from './messages';

/** The plan's jobs. Lines of the problems file that cannot be read are reported and left out. */
export async function jobsOf(plan: Plan): Promise<Job[]> {
  const { problems, unreadable } = await loadProblems(plan.source).catch((cause: unknown) => {
    throw cause instanceof UnknownModulus ? new Error(`${cause.message} Give it with --modulus.`, { cause }) : cause;
  });
  reportUnreadable(unreadable);
  return listJobs(plan, problems);
}

export function reportUnreadable(messages: string[]): void {
  for (const message of messages) tell(message);
  if (messages.length > 0) process.exitCode = PARTLY_DONE;
}
