import { basename } from 'node:path';
import { lock } from 'proper-lockfile';

export interface Lock {
  /** Aborts where the lock is lost, as when another run took it while this one was suspended. */
  signal: AbortSignal;
  release(): Promise<void>;
}

/** A live run touches its lock every second. One that was killed leaves a lock which may be taken after this long. */
const STALE_MS = 5000;
const POLL_MS = 250;

/** Takes the right to write the file at `path`, which must have its links resolved. */
export async function lockFile(path: string): Promise<Lock> {
  const loss = new AbortController();
  try {
    const release = await lock(path, {
      realpath: false,
      stale: STALE_MS,
      update: 1000,
      // Long enough to outwait a dead run, whose lock may be dated up to a second ahead.
      retries: { retries: (STALE_MS + 1500) / POLL_MS, factor: 1, minTimeout: POLL_MS },
      onCompromised: (cause) => loss.abort(new Error(`The lock on ${basename(path)} was lost.`, { cause })),
    });
    return { signal: loss.signal, release: async () => (loss.signal.aborted ? undefined : release()) };
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ELOCKED') throw cause;
    throw new Error(`Another run is writing ${basename(path)}. Wait for it, or stop it first.`, { cause });
  }
}
