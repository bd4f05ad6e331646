import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { OutOfMemory, UnreadableFile } from '../../records/source';
import type { Tasks } from '../tasks';
import type { Request, Response, TaskResult, TaskTable, Workers } from './workers';

/** A thread holds about 60 MB, so more than this would cost more memory than the time is worth. */
const MOST_THREADS = 4;
/** Half of Node's default, which is no slower here and saves memory in every thread. */
const YOUNG_GENERATION_MB = 24;
/** A thread that needs more is stopped, so that one record cannot take the process, or the editor, with it. */
const HEAP_MB = 2048;
/** Tasks in flight for each thread, so that none waits for its next. */
const QUEUE = 3;

export interface PoolOptions {
  size?: number;
  /** How long an idle thread is kept. For ever by default. */
  idleMs?: number;
  /** Its threads give way to whatever the user is waiting on. */
  background?: boolean;
  /** The built worker. By default it is beside the running bundle. */
  script?: string;
  heapMb?: number;
}

interface Job {
  request: Request;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

interface Thread {
  worker: Worker;
  /** In the order in which the thread takes them. */
  waiting: Map<number, Job>;
  retirement?: NodeJS.Timeout;
}

/** Threads that start when first needed. An idle one never keeps the process alive. */
export class WorkerPool<Table extends TaskTable = Tasks> implements Workers<Table> {
  private size: number;
  private readonly threads = new Set<Thread>();
  private nextId = 0;
  private closed = false;

  constructor(private readonly options: PoolOptions = {}) {
    this.size = options.size ?? usableCores();
  }

  get atOnce(): number {
    return this.size * QUEUE;
  }

  useAllCores(): void {
    this.size = usableCores();
  }

  run<Name extends keyof Table & string>(name: Name, ...input: Parameters<Table[Name]>): TaskResult<Table[Name]> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new Error('The file was closed.');
      this.assign({ request: { id: this.nextId++, name, input }, resolve, reject });
    });
  }

  close(): void {
    this.closed = true;
    for (const thread of this.threads) this.stop(thread, new Error('The file was closed.'));
  }

  private assign(job: Job): void {
    const thread = this.leastBusy();
    thread.worker.postMessage(job.request);
    thread.waiting.set(job.request.id, job);
    clearTimeout(thread.retirement);
    thread.worker.ref();
  }

  private leastBusy(): Thread {
    const [best] = [...this.threads].sort((a, b) => a.waiting.size - b.waiting.size);
    return best && (best.waiting.size === 0 || this.threads.size >= this.size) ? best : this.start();
  }

  private get heapMb(): number {
    return this.options.heapMb ?? HEAP_MB;
  }

  private start(): Thread {
    const worker = new Worker(this.options.script ?? join(__dirname, 'worker.js'), {
      workerData: { background: this.options.background ?? false },
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB, maxOldGenerationSizeMb: this.heapMb },
    });
    const thread: Thread = { worker, waiting: new Map() };
    worker.on('message', (response: Response) => this.settle(thread, response));
    worker.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') this.replace(thread);
      else this.stop(thread, error);
    });
    worker.on('messageerror', (error: Error) => this.stop(thread, error));
    worker.on('exit', () => this.stop(thread));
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

  /** The task that exhausted the thread fails, and those behind it go to another. */
  private replace(thread: Thread): void {
    const [cause, ...queued] = thread.waiting.values();
    thread.waiting.clear();
    this.stop(thread);
    cause?.reject(new OutOfMemory(`The record needs more than ${this.heapMb} MB of memory, which is the limit.`));
    if (!this.closed) for (const job of queued) this.assign(job);
  }

  private stop(thread: Thread, error = new Error('The worker stopped.')): void {
    this.threads.delete(thread);
    clearTimeout(thread.retirement);
    for (const caller of thread.waiting.values()) caller.reject(error);
    void thread.worker.terminate();
  }
}

function usableCores(): number {
  return Math.min(availableParallelism(), MOST_THREADS);
}
