import { basename } from 'node:path';
import { readJsonLines } from './log/append-survey';
import { Failure, Refusal } from './client/failure';
import { addToReply, conclude, type Completion, type Ending, type Reply } from './client/reply';
import { openRun } from './earlier-results';
import type { Job } from './jobs';
import { toResult } from './result';

/** A line of the output of OpenAI's Batch API or of vLLM's batch runner. */
interface BatchOutput {
  custom_id?: string;
  /** Early versions of vLLM give the completion itself, with no `body` around it. */
  response?: ({ status_code?: number; body?: Completion | null } & Completion) | null;
  error?: unknown;
}

export interface Joined {
  total: number;
  done: number;
  failed: number;
  /** A message for each line that is not the output of one of the jobs. */
  unreadable: string[];
}

/** Appends each reply that the file lacks, in any order. A failure is kept only where no output has a reply. */
export async function joinBatch(
  jobs: Job[],
  outputs: string[],
  file: string,
  onNotice: (message: string) => void,
): Promise<Joined> {
  const jobsByKey = new Map(jobs.map((job) => [job.key, job]));
  const failures = new Map<Job, Ending>();
  const unreadable: string[] = [];
  const log = await openRun(file, jobs, onNotice);
  try {
    for (const path of outputs) {
      for await (const { line, object } of readJsonLines(path)) {
        const output = object as BatchOutput | undefined;
        const job = jobsByKey.get(output?.custom_id ?? '');
        if (!job || !(output?.response ?? output?.error)) {
          unreadable.push(`${basename(path)}:${line}: not the output of one of these requests`);
        } else if (!log.done.has(job.key)) {
          const ending = toEnding(output);
          if ('failure' in ending) {
            failures.set(job, ending);
          } else {
            failures.delete(job);
            await log.append(toResult(job, job.series.request, ending));
          }
        }
      }
    }
    for (const [job, ending] of failures) await log.append(toResult(job, job.series.request, ending));
    await log.verify();
  } finally {
    await log.close();
  }
  return { total: jobs.length, done: log.done.size, failed: failures.size, unreadable };
}

function toEnding({ response, error }: BatchOutput): Ending {
  const completion = response?.body ?? response;
  const fault = error ?? completion?.error;
  const failed = (message: string) => ({ failure: new Failure('rejected', message) });
  if (fault) return failed(new Refusal(fault).message);
  if (!completion?.choices) return failed(`Status ${response?.status_code}, with no reply.`);
  const reply: Reply = { reasoning: '', response: '' };
  addToReply(reply, completion);
  return conclude(reply);
}
