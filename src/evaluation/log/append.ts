import { appendFileSync, createReadStream, existsSync, statSync } from 'node:fs';
import { appendFile, mkdir, realpath, rm, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ReplyCopies } from './append-copies';
import { readBytes, surveyLog, type Survey } from './append-survey';
import type { Entry } from '../../records/containers/entry';
import { lockFile, type Lock } from './lock';
import type { StoredRecord } from '../../records/record-schema';
import { replaceFile } from '../../results/replace-file';

export type JobRecord = StoredRecord & { job: string };

/** The run that a file is opened for. */
export interface Owner {
  owns: (job: string) => boolean;
  /** Sees the file before anything in it is changed, and throws to leave it so. */
  admit: (survey: Survey) => void;
  onNotice?: ((message: string) => void) | undefined;
}

/** Enough to tell that someone else has written to a file, or has put another in its place. */
interface Stamp {
  ino: number;
  size: number;
}

/** A save may empty or remove the file for a moment, so it is read only once it has been still for this long. */
const STILL_MS = 200;

/** A run's results file. Whatever else writes to it meanwhile, it ends with each of the run's replies, once. */
export class RunLog {
  private replied = new Set<string>();
  private readonly failedHere = new Set<string>();
  private stamp: Stamp | undefined;
  /** Once a write has failed so do all later ones, which keeps a torn line the last one. */
  private writes = Promise.resolve();

  private constructor(
    private readonly file: string,
    private readonly owner: Owner,
    private readonly copies: ReplyCopies,
    private readonly isNew: boolean,
    private lock: Lock,
  ) {}

  /** Makes the file, or readies it for more: the run's own failures go, to be tried again. */
  static async open(file: string, owner: Owner): Promise<RunLog> {
    const isNew = !existsSync(file);
    const lock = await lockResults(file);
    let log: RunLog | undefined;
    try {
      log = new RunLog(file, owner, await ReplyCopies.beside(file), isNew, lock);
      await log.catchUp(owner.admit);
      return log;
    } catch (error) {
      await (log ? log.close() : lock.release());
      throw error;
    }
  }

  /** The run's jobs that have a reply in the file. */
  get done(): ReadonlySet<string> {
    return this.replied;
  }

  /** Whether nothing was there and nothing has come, so that closing leaves no file behind. */
  get isUnused(): boolean {
    return this.isNew && !this.lock.signal.aborted && !stampOf(this.file)?.size;
  }

  append(record: JobRecord): Promise<void> {
    const { job, error } = record;
    return this.whenCaughtUp(() => {
      if (this.replied.has(job)) return;
      const line = toLine(record);
      this.write(line);
      if (error !== undefined) return void this.failedHere.add(job);
      this.replied.add(job);
      this.copies.add(job, line);
    });
  }

  /** Makes sure that `done` is true of the file as it now is. */
  verify(): Promise<void> {
    return this.whenCaughtUp(() => undefined);
  }

  async close(): Promise<void> {
    await this.copies.close();
    if (this.isUnused) await rm(this.file, { force: true });
    await this.lock.release();
  }

  private whenCaughtUp(action: () => void): Promise<void> {
    return (this.writes = this.writes.then(async () => {
      while (this.lock.signal.aborted || !this.isAsLeft()) {
        await this.waitUntilStill();
        await this.catchUp();
      }
      action();
    }));
  }

  /** Makes the file again if it has gone. */
  private async takeStamp(): Promise<void> {
    await appendFile(this.file, '');
    this.stamp = stampOf(this.file);
  }

  private isAsLeft(): boolean {
    return this.stamp !== undefined && isUnchanged(this.file, this.stamp);
  }

  private async waitUntilStill(): Promise<void> {
    let before: Stamp | undefined;
    do {
      // Another run takes the lock of one that is suspended. If it has ended since, this one may go on.
      if (this.lock.signal.aborted) this.lock = await lockResults(this.file);
      before = stampOf(this.file);
      await sleep(STILL_MS);
    } while (this.lock.signal.aborted || !isUnchanged(this.file, before));
  }

  /** Reads the file anew, tidies it, and puts back any of our replies that it has lost. */
  private async catchUp(admit?: Owner['admit']): Promise<void> {
    await this.takeStamp();
    const survey = await surveyLog(this.file, this.owner.owns).catch((error: unknown) => {
      if (this.isAsLeft()) throw error;
    });
    // Offsets into a file that has changed since would take out the wrong lines.
    if (!survey || !this.isAsLeft()) return this.catchUp(admit);
    admit?.(survey);
    if (survey.lacks && !survey.torn) {
      this.write(Buffer.from(survey.lacks));
      return this.catchUp();
    }
    await this.takeOut(await this.staleLines(survey));
    this.replied = survey.done;
    for (const job of this.copies.jobs.filter((job) => !survey.done.has(job))) {
      this.write((await this.copies.lineOf(job))!);
      this.replied.add(job);
    }
  }

  private async staleLines({ done, failures, repeats, torn }: Survey): Promise<Entry[]> {
    const stale: Entry[] = failures.filter(({ job }) => done.has(job) || !this.failedHere.has(job));
    // A run that is suspended just before a write makes that write when it goes on, whatever has happened since.
    for (const repeat of repeats) {
      if ((await this.copies.lineOf(repeat.job))?.toString() === `${repeat.text}\n`) stale.push(repeat);
    }
    if (!torn) return stale;
    // It may be the user's own unfinished edit, so it is not destroyed.
    const aside = `${this.file}.torn`;
    await appendFile(aside, Buffer.concat([await readBytes(this.file, torn), Buffer.from('\n')]));
    this.owner.onNotice?.(`Line ${torn.line} of ${basename(this.file)} is cut off. It is now in ${basename(aside)}.`);
    return [...stale, torn];
  }

  private async takeOut(lines: Entry[]): Promise<void> {
    if (lines.length === 0) return;
    const path = await realpath(this.file);
    await replaceFile(path, bytesAround(path, lines));
    await this.takeStamp();
  }

  /** Synchronous, since a line reaches the system's cache in microseconds, and a queued write would hold up requests. */
  private write(bytes: Buffer): void {
    appendFileSync(this.file, bytes);
    if (this.stamp) this.stamp.size += bytes.length;
  }
}

/** Adds one record to a file that collects such, whatever else it holds. `make` gets the jobs that have a reply. */
export async function appendRecord(file: string, make: (done: ReadonlySet<string>) => JobRecord): Promise<void> {
  const lock = await lockResults(file);
  try {
    const { done, lacks } = await surveyLog(file, () => true);
    await appendFile(file, Buffer.concat([Buffer.from(lacks), toLine(make(done))]));
  } finally {
    await lock.release();
  }
}

/** Makes the file where there is none. */
async function lockResults(file: string): Promise<Lock> {
  await mkdir(dirname(file), { recursive: true });
  if (existsSync(file) && !(await stat(file)).isFile()) {
    throw new Error(`A run needs an ordinary file to resume from, and ${file} is not one.`);
  }
  await appendFile(file, '');
  return lockFile(await realpath(file));
}

function stampOf(file: string): Stamp | undefined {
  return statSync(file, { throwIfNoEntry: false });
}

function isUnchanged(file: string, before: Stamp | undefined): boolean {
  const now = stampOf(file);
  return now?.ino === before?.ino && now?.size === before?.size;
}

function toLine(record: JobRecord): Buffer {
  return Buffer.from(`${JSON.stringify(record)}\n`);
}

/** Every byte but those of these lines and their line ends. */
async function* bytesAround(path: string, lines: Entry[]): AsyncGenerator<Buffer> {
  let start = 0;
  for (const line of lines.toSorted((a, b) => a.start - b.start)) {
    if (line.start > start) yield* createReadStream(path, { start, end: line.start - 1 });
    start = line.end + 1;
  }
  yield* createReadStream(path, { start });
}
