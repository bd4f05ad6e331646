import { setFlagsFromString } from 'node:v8';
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
  if (bytes < WORTH_THREADS) return pool;
  // A collection that falls inside one long trace can make V8 treat all later claims as long-lived, which costs a
  // quarter of the speed. The flag slows a thread's start, and is not ours to set in the editor.
  setFlagsFromString('--no-allocation-site-pretenuring');
  if (!workers) pool.useAllCores();
  return pool;
}

/** The next call of `threadsFor` starts new ones. */
export function endThreads(): void {
  pool?.close();
  pool = undefined;
}
