import { onExit } from 'signal-exit';
import type { ExportTasks } from '../export/tasks';
import { removeScratch } from '../records/containers/packed/scratch';
import { MEGABYTE } from '../records/limits';
import type { Tasks } from '../results/tasks';
import { WorkerPool } from '../results/workers/pool';

export interface ThreadFlags {
  workers?: number;
}

/** Below this, a second thread takes longer to start and warm up than it saves. */
const WORTH_THREADS = 8 * MEGABYTE;

let pool: WorkerPool<Tasks & ExportTasks> | undefined;

/**
 * The command's threads, enough of them to read this many bytes. Even the smallest file gets one, because only a thread
 * can run out of memory and leave the rest to go on.
 */
export function threadsFor({ workers }: ThreadFlags, bytes = 0): WorkerPool<Tasks & ExportTasks> {
  if (!pool) {
    pool = new WorkerPool({ size: workers ?? 1 });
    // Ctrl+C skips the exit event, and the threads' unpacked copies may be gigabytes.
    onExit(removeScratch);
  }
  if (!workers && bytes >= WORTH_THREADS) pool.useAllCores();
  return pool;
}

/** The next call of `threadsFor` starts new ones. */
export function endThreads(): void {
  pool?.close();
  pool = undefined;
}
