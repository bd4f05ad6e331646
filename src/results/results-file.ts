import { isDeepStrictEqual } from 'node:util';
import type { Entry } from '../records/containers/entry';
import { removeCopies } from '../records/containers/packed/scratch';
import { mayStillBeWritten } from '../records/containers/unfinished';
import { RECORDS_DESCRIBED } from '../records/limits';
import type { EntryTask } from '../records/read-records';
import { isUnpacked, type ReadOptions, type Source, type UnreadableLine } from '../records/source';
import type { GraphPicture } from '../report/graph-picture';
import { nearestCopy } from '../report/keys';
import type { Group } from '../report/grouping';
import type { Summary } from '../report/summary';
import type { FieldSamples } from '../records/describe/field-samples';
import type { TraceRecord } from '../trace/record';
import { FilePass, type Change, type Threads } from './file-pass';
import { changeSince, isTouchedSince, versionOf, type FileVersion } from './file-version';

export type { FieldPreview } from '../records/fields/preview';
export type { Change } from './file-pass';
export type { LineTrace } from './trace';

/** Polling, unlike change events, also works on network drives and when a file is replaced. */
const POLL_MS = 300;

/** An open results file: a small summary of each trace in memory, and the traces themselves on demand. */
export class ResultsFile {
  private pass: FilePass;
  private readonly listeners = new Set<(change: Change) => void>();
  private checked = Promise.resolve();
  private poll: NodeJS.Timeout | undefined;
  private closed = false;

  /** Resolves once the format is known, while rows are still arriving. Rejects with an `UnreadableFile`. */
  static async open(path: string, options: ReadOptions, threads: Threads): Promise<ResultsFile> {
    // The version comes first, so that whatever happens to the file from here on is seen as a change.
    const version = await versionOf(path);
    return new ResultsFile(await threads.quick.run('describeGrowingFile', path, options), version, threads);
  }

  /**
   * `version` is from before the file was described. With `waitsForEstimates`, rows come with their token estimates,
   * which saves reading the file again.
   */
  constructor(
    source: Source,
    version: FileVersion,
    private readonly threads: Threads,
    private readonly waitsForEstimates = false,
  ) {
    this.pass = this.begin(source, version);
  }

  /** Why reading stopped, if it did: the file was deleted, or rewritten as something that we cannot read. */
  get failure(): string | null {
    return this.pass.failure;
  }

  get path(): string {
    return this.source.path;
  }

  get source(): Source {
    return this.pass.source;
  }

  /** A row a trace, in file order. It grows while the file is read. */
  get rows(): readonly Summary[] {
    return this.pass.index.rows;
  }

  get unreadable(): readonly UnreadableLine[] {
    return this.pass.index.unreadable;
  }

  /** The last of the unreadable lines, where its writer may yet finish it. */
  get unfinishedLine(): number | null {
    const { halfWrittenLine, version } = this.pass;
    return mayStillBeWritten(version.modified) ? halfWrittenLine : null;
  }

  /** The unreadable lines that waiting will not mend. */
  get damaged(): readonly UnreadableLine[] {
    return this.unfinishedLine === null ? this.unreadable : this.unreadable.slice(0, -1);
  }

  get progress(): { bytesRead: number; bytes: number; done: boolean } {
    return { ...this.pass.progress };
  }

  onChange(listener: (change: Change) => void): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  }

  /** True as soon as the row exists; false once the file is read and it does not. */
  async hasRow(row: number): Promise<boolean> {
    await this.until(() => row < this.rows.length);
    return row in this.rows;
  }

  whenRead(): Promise<void> {
    return this.until(() => false);
  }

  /** Estimates the tokens of records that have no usage, once all rows have been read. */
  async whenEstimated(): Promise<void> {
    await this.whenRead();
    await this.pass.estimateTokens();
  }

  /**
   * Waits for the rows if need be, and reads each entry once. Undefined for a row that the file does not have, or whose
   * trace a rewrite has moved: `rowOf` finds that again.
   */
  async records(rows: readonly number[]): Promise<(TraceRecord | undefined)[]> {
    await this.hasRow(Math.max(...rows));
    const { index, source } = this.pass;
    const records = new Map<number, TraceRecord | undefined>();
    for (const [entry, places] of index.byRecord(rows)) {
      const wanted = places.map(({ row, sample }) => ({ sample, identity: index.rows[row]!.identity }));
      const found = await this.threads.quick.run('records', source, entry, wanted);
      places.forEach(({ row }, at) => records.set(row, found[at]));
    }
    return rows.map((row) => records.get(row));
  }

  /** The row's problem as a graph, marked with what its trace did. */
  async picture(row: number): Promise<GraphPicture | undefined> {
    const [record] = await this.records([row]);
    return record && this.threads.quick.run('picture', record);
  }

  /** From 1. */
  lineOf(row: number): number | undefined {
    return this.pass.index.placeOf(row)?.entry.line;
  }

  /** The row of a line's nth trace, once reading has come that far. */
  async rowAt(line: number, sample = 0): Promise<number | undefined> {
    await this.check();
    await this.until(() => (this.lineOf(this.rows.length - 1) ?? 0) >= line);
    return this.pass.index.rowAt(line, sample);
  }

  /** The first row of the record that a line belongs to, or of the last one before it. */
  async rowNear(line: number): Promise<number> {
    const exact = await this.rowAt(line);
    const start = this.lineOf(this.rows.findLastIndex((_, row) => this.lineOf(row)! <= line));
    return exact ?? this.pass.index.rowAt(start ?? 0, 0) ?? 0;
  }

  /** Where a trace is now, if anywhere. `near` is where it was: that is tried first, and chooses among copies. */
  async rowOf(identity: number, near = 0): Promise<number | undefined> {
    await this.check();
    await this.until(() => this.rows[near]?.identity === identity);
    return nearestCopy(this.rows.length, near, (row) => this.rows[row]!.identity === identity);
  }

  /** The rows whose id, problem, reasoning or response holds the text, in any letter case. */
  async search(text: string, signal?: AbortSignal): Promise<number[]> {
    const task = (entries: Entry[]) => this.threads.bulk.run('matches', this.source, entries, text);
    const matches = await this.pass.ofEachRow(task, signal);
    return [...matches.keys()].filter((row) => matches[row]);
  }

  sampleFields(): Promise<FieldSamples> {
    return this.threads.quick.run('sampleFields', this.source);
  }

  /** Each row's value at a path. */
  fieldValues(path: string, signal?: AbortSignal): Promise<Group[]> {
    return this.pass.fieldValues(path, signal);
  }

  /** Runs a task on the records of some rows, and yields each row's value, in batches and in the order given. */
  mapRows<Value>(rows: Iterable<number>, task: EntryTask<Value>): AsyncGenerator<[row: number, value: Value][]> {
    return this.pass.mapRows(rows, task);
  }

  /** Whether the row's record holds other traces too. */
  sharesRecord(row: number): boolean {
    return this.pass.index.sharesRecord(row);
  }

  /** Whether the file has been rewritten since its rows were read. */
  async isStale(): Promise<boolean> {
    return (await changeSince(this.pass.version, this.path)) === 'rewritten';
  }

  /** Keeps the rows and their token estimates up to date until the file is closed. */
  follow(pollMs = POLL_MS): void {
    this.poll ??= setInterval(() => void this.checkIfTouched(), pollMs).unref();
    this.onChange(({ kind }) => {
      if (kind === 'added' && this.progress.done) void this.pass.estimateTokens();
    });
    void this.whenEstimated();
  }

  /** Reads what was appended, or everything again if the file was rewritten or reading failed. */
  async refresh(): Promise<void> {
    await this.whenRead();
    await this.check(this.failure !== null);
    await this.whenRead();
  }

  /** Rejects, and changes nothing, if the file cannot be read with these options. */
  async reconfigure(options: ReadOptions): Promise<void> {
    const version = await versionOf(this.path);
    this.restart(await this.threads.quick.run('describeFile', this.path, options), version);
  }

  close(): void {
    this.closed = true;
    clearInterval(this.poll);
    this.pass.stop();
    if (!this.threads.isShared) this.threads.bulk.close();
    if (isUnpacked(this.source)) void removeCopies(this.path);
  }

  /** A run polls thousands of files, so one that seems as it was is not opened. */
  private async checkIfTouched(): Promise<void> {
    if (await isTouchedSince(this.pass.version, this.path)) await this.check();
  }

  /** Starts whatever reading a change on disk calls for. Checks take turns, so that no byte is read twice. */
  private check(retry = false): Promise<void> {
    return (this.checked = this.checked.then(async () => {
      const { pass, path, source } = this;
      const change = retry ? 'rewritten' : await changeSince(pass.version, path);
      const resumable = change === 'appended' && source.layout.kind === 'lines' && !isUnpacked(source) && !pass.failure;
      if (change === 'none' || (resumable && !pass.progress.done)) return;

      const version = await versionOf(path);
      const isSettled = resumable && this.rows.length >= RECORDS_DESCRIBED;
      const described = isSettled
        ? source
        : await this.threads.quick.run('describeGrowingFile', path, source.options).catch((error: Error) => error);
      if (pass !== this.pass) return;
      if (described instanceof Error) this.restart(source, version, described.message);
      else if (resumable && isDeepStrictEqual(described, source)) void pass.readTo(version);
      else this.restart(described, version);
    }));
  }

  private restart(source: Source, version: FileVersion, failure?: string): void {
    if (this.closed) return;
    this.pass.stop();
    this.pass = this.begin(source, version, failure);
    this.emit({ kind: 'reset' });
  }

  private begin(source: Source, version: FileVersion, failure?: string): FilePass {
    const pass: FilePass = new FilePass(source, version, this.threads, this.waitsForEstimates, (change) => {
      if (pass === this.pass) this.emit(change);
    });
    if (failure) pass.failure = failure;
    else void pass.readTo(version);
    return pass;
  }

  /** Resolves when the condition holds or there is nothing more to read. */
  private until(condition: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const test = (): void => {
        if (!condition() && !this.pass.progress.done) return;
        this.listeners.delete(test);
        resolve();
      };
      this.listeners.add(test);
      test();
    });
  }

  private emit(change: Change): void {
    for (const listener of [...this.listeners]) listener(change);
  }
}
