import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { UnreadableFile } from '../../records/source';
import type { Tasks } from './tasks';
import type { Request, Response, TaskName, TaskResult, Workers } from './workers';

/** A thread holds about 60 MB, so more than this would cost more memory than the time is worth. */
const MOST_THREADS = 4;
/** Half of Node's default, which is no slower here and saves memory in every thread. */
const YOUNG_GENERATION_MB = 24;

export interface PoolOptions {
  size?: number;
  /** How long an idle thread is kept. For ever by default. */
  idleMs?: number;
  /** Its threads give way to whatever the user is waiting on. */
  background?: boolean;
  /** The built worker. By default it is beside the running bundle. */
  script?: string;
}

interface Thread {
  worker: Worker;
  waiting: Map<number, { resolve(result: unknown): void; reject(error: Error): void }>;
  retirement?: NodeJS.Timeout;
}

/** Threads that start when first needed. An idle one never keeps the process alive. */
export class WorkerPool implements Workers {
  readonly size: number;
  private readonly threads = new Set<Thread>();
  private nextId = 0;
  private closed = false;

  constructor(private readonly options: PoolOptions = {}) {
    this.size = options.size ?? Math.min(availableParallelism(), MOST_THREADS);
  }

  run<Name extends TaskName>(name: Name, ...input: Parameters<Tasks[Name]>): Promise<TaskResult<Name>> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new Error('The file was closed.');
      const thread = this.leastBusy();
      const request: Request = { id: this.nextId++, name, input };
      thread.worker.postMessage(request);
      thread.waiting.set(request.id, { resolve, reject });
      clearTimeout(thread.retirement);
      thread.worker.ref();
    });
  }

  close(): void {
    this.closed = true;
    for (const thread of this.threads) this.stop(thread, new Error('The file was closed.'));
  }

  private leastBusy(): Thread {
    const [best] = [...this.threads].sort((a, b) => a.waiting.size - b.waiting.size);
    return best && (best.waiting.size === 0 || this.threads.size >= this.size) ? best : this.start();
  }

  private start(): Thread {
    const worker = new Worker(this.options.script ?? join(__dirname, 'worker.js'), {
      workerData: { background: this.options.background ?? false },
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const thread: Thread = { worker, waiting: new Map() };
    worker.on('message', (response: Response) => this.settle(thread, response));
    worker.on('error', (error: Error) => this.stop(thread, error));
    worker.on('messageerror', (error: Error) => this.stop(thread, error));
    this.threads.add(thread);
    return thread;
  }

  private settle(thread: Thread, response: Response): void {
    const caller = thread.waiting.get(response.id);
    thread.waiting.delete(response.id);
    if ('result' in response) caller?.resolve(response.result);
    else if (response.needsFields === undefined) caller?.reject(new Error(response.error));
    else caller?.reject(new UnreadableFile(response.error, response.needsFields));

    if (thread.waiting.size > 0) return;
    thread.worker.unref();
    const { idleMs } = this.options;
    if (idleMs !== undefined) thread.retirement = setTimeout(() => this.stop(thread), idleMs).unref();
  }

  private stop(thread: Thread, error = new Error('The worker stopped.')): void {
    this.threads.delete(thread);
    clearTimeout(thread.retirement);
    for (const caller of thread.waiting.values()) caller.reject(error);
    void thread.worker.terminate();
  }
}
