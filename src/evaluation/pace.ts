import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/** Passes items through, and lets the event loop turn between slices of work so that the editor stays responsive. */
export async function* paced<T>(items: Iterable<T> | AsyncIterable<T>, signal?: AbortSignal): AsyncGenerator<T> {
  let sliceStart = performance.now();
  for await (const item of items) {
    yield item;
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await setImmediate(undefined, { signal });
    sliceStart = performance.now();
  }
}
