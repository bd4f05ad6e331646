import { RunLog } from '../results/append';
import type { Reply } from './client/reply';
import { nextSample, type Job } from './jobs';
import { toResult } from './result';
import type { RequestSettings } from './sampling';

export interface Answer {
  reply: Reply;
  /** Absent for a response that was got elsewhere. */
  request?: RequestSettings;
}

/** Saves one reply in a file that collects such. Asking the same again makes a further sample. */
export async function appendSingle(file: string, job: Job, answer: Answer): Promise<void> {
  const log = await RunLog.open(file, () => true);
  try {
    let free = job;
    while (log.done.has(free.key)) free = nextSample(free);
    log.append(toResult(free, answer.request, answer));
  } finally {
    await log.close();
  }
}
