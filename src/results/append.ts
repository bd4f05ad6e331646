import { appendFileSync, createWriteStream } from 'node:fs';
import { appendFile, mkdir, open, realpath, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { readJsonLines, surveyLog } from './append-survey';
import { lockFile, type Lock } from './lock';
import type { StoredRecord } from './record-schema';

/** A results file that this process alone may append to. */
export class RunLog {
  private fault: Error | undefined;
  private appended = 0;

  private constructor(
    private readonly path: string,
    private readonly handle: FileHandle,
    private readonly lock: Lock,
    /** The jobs that had a reply when the file was opened. */
    readonly done: ReadonlySet<string>,
  ) {}

  /** Makes the file, or readies it for more: failures and a torn last line go, so that each job has one line. */
  static async open(file: string, belongs: (job: string) => boolean): Promise<RunLog> {
    await mkdir(dirname(file), { recursive: true });
    await appendFile(file, '');
    const path = await realpath(file);
    if (!(await stat(path)).isFile())
      throw new Error(`A run needs an ordinary file to resume from, and ${file} is not one.`);
    const lock = await lockFile(path);
    try {
      const { done, stale, endsMidLine } = await surveyLog(path, belongs);
      if (stale.size > 0) await removeLines(path, stale);
      else if (endsMidLine) await appendFile(path, '\n');
      return new RunLog(path, await open(path, 'a'), lock, done);
    } catch (error) {
      await lock.release();
      throw error;
    }
  }

  get isEmpty(): boolean {
    return this.done.size + this.appended === 0;
  }

  /**
   * Synchronous, since a line reaches the system's cache in microseconds, whereas queued writes would hold up the next
   * requests. Once a write has failed so do all later ones, which keeps a torn line the last one.
   */
  append(record: StoredRecord): void {
    this.lock.signal.throwIfAborted();
    if (this.fault) throw this.fault;
    try {
      appendFileSync(this.handle.fd, `${JSON.stringify(record)}\n`);
      this.appended++;
    } catch (error) {
      throw (this.fault = error as Error);
    }
  }

  /** A run that wrote nothing leaves no file behind. */
  async close(): Promise<void> {
    await this.handle.close();
    if (this.isEmpty && !this.lock.signal.aborted) await rm(this.path, { force: true });
    await this.lock.release();
  }
}

/** Writes a copy and swaps it in, so that a crash at any point loses nothing. */
async function removeLines(path: string, lines: Set<number>): Promise<void> {
  const copy = `${path}.tmp`;
  async function* kept(): AsyncGenerator<string> {
    for await (const { line, text } of readJsonLines(path)) if (!lines.has(line)) yield `${text}\n`;
  }
  try {
    await pipeline(kept, createWriteStream(copy, { mode: (await stat(path)).mode, flush: true }));
    await rename(copy, path);
  } finally {
    await rm(copy, { force: true });
  }
}
