import { setTimeout } from 'node:timers/promises';

/** Retries a check until it stops throwing, for state that the editor reaches in its own time. */
export async function eventually<T>(check: () => T | PromiseLike<T>, timeout = 30_000): Promise<T> {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(50);
    }
  }
}
