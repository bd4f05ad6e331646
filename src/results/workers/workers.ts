import type { Tasks } from './tasks';

export type TaskName = keyof Tasks;
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>;

/** Somewhere to run tasks: a pool of threads, or this one. */
export interface Workers {
  readonly size: number;
  run<Name extends TaskName>(name: Name, ...input: Parameters<Tasks[Name]>): Promise<TaskResult<Name>>;
  /** Stops all work at once. */
  close(): void;
}

export interface Request {
  id: number;
  name: TaskName;
  input: unknown[];
}

/** `needsFields` is set exactly where the error is an `UnreadableFile`. */
export type Response = { id: number; result: unknown } | { id: number; error: string; needsFields?: boolean };

/** Tasks in flight for each thread, so that none waits for its next. */
const QUEUE = 3;

/** Runs jobs a few ahead of the consumer and yields their results in order, so memory stays bounded. */
export async function* inOrder<Input, Output>(
  inputs: AsyncIterable<Input> | Iterable<Input>,
  workers: Workers,
  job: (input: Input) => Promise<Output>,
): AsyncGenerator<Output> {
  const running: Promise<Output>[] = [];
  let started = 0;
  for await (const input of inputs) {
    const result = job(input);
    // A failure surfaces when its turn comes, and must not count as unhandled until then.
    result.catch(() => undefined);
    running.push(result);
    // The first result does not wait for the queue to fill.
    if (++started === 1 || running.length >= workers.size * QUEUE) yield await (running.shift() as Promise<Output>);
  }
  for (const result of running) yield await result;
}
