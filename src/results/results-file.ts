import { isDeepStrictEqual } from 'node:util';
import type { Summary } from '../report/summary';
import { exportRows } from './export-rows';
import { changeSince, versionOf, type FileVersion } from './file-version';
import type { FieldPreview } from '../records/fields/preview';
import type { Entry } from '../records/containers/entry';
import { RECORDS_DESCRIBED } from '../records/limits';
import { Reading, type Change, type Threads } from './file-pass';
import type { ReadOptions, Source, UnreadableLine } from '../records/source';
import type { Trace } from './trace';

export type { FieldPreview } from '../records/fields/preview';
export type { Change } from './file-pass';
export type { LineTrace, Trace } from './trace';

/** Polling, unlike change events, also works on network drives and when a file is replaced. */
const POLL_MS = 300;

/** An open results file: a small summary of each trace in memory, and the traces themselves on demand. */
export class ResultsFile {
  private reading: Reading;
  private readonly listeners = new Set<(change: Change) => void>();
  private checked = Promise.resolve();
  private poll: NodeJS.Timeout | undefined;
  private closed = false;

  /** Resolves once the format is known, while rows are still arriving. Rejects with an `UnreadableFile`. */
  static async open(path: string, options: ReadOptions, threads: Threads): Promise<ResultsFile> {
    // The version comes first, so that whatever happens to the file from here on is seen as a change.
    const version = await versionOf(path);
    return new ResultsFile(await threads.quick.run('describeFile', path, options), version, threads);
  }

  private constructor(
    source: Source,
    version: FileVersion,
    private readonly threads: Threads,
  ) {
    this.reading = this.begin(source, version);
  }

  /** Why reading stopped, if it did: the file was deleted, or rewritten as something that we cannot read. */
  get failure(): string | null {
    return this.reading.failure;
  }

  get path(): string {
    return this.source.path;
  }

  get source(): Source {
    return this.reading.source;
  }

  /** A row a trace, in file order. It grows while the file is read. */
  get rows(): readonly Summary[] {
    return this.reading.index.rows;
  }

  get unreadable(): readonly UnreadableLine[] {
    return this.reading.index.unreadable;
  }

  get progress(): { bytesRead: number; bytes: number; done: boolean } {
    return { ...this.reading.progress };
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
    await this.reading.estimateTokens();
  }

  /** Waits for the row if need be, and rejects if there is none. */
  async trace(row: number): Promise<Trace> {
    // Offsets into a file that was rewritten a moment ago would give another record.
    await this.check();
    const place = (await this.hasRow(row)) && this.reading.index.placeOf(row);
    const trace = place && (await this.threads.quick.run('trace', this.source, place.entry, place.sample));
    if (!trace) throw new Error(this.failure ?? `The file has no trace ${row + 1}.`);
    const count = this.rows[row]?.tokens ?? null;
    return trace.tokens || count === null ? trace : { ...trace, tokens: { count, estimated: true } };
  }

  /** From 1. */
  lineOf(row: number): number | undefined {
    return this.reading.index.placeOf(row)?.entry.line;
  }

  /** The row of a line's nth trace, once reading has come that far. */
  async rowAt(line: number, sample = 0): Promise<number | undefined> {
    await this.check();
    await this.until(() => (this.lineOf(this.rows.length - 1) ?? 0) >= line);
    return this.reading.index.rowAt(line, sample);
  }

  /** The rows whose id, problem, reasoning or response holds the text, in any letter case. */
  async search(text: string, signal?: AbortSignal): Promise<number[]> {
    const task = (entries: Entry[]) => this.threads.bulk.run('matches', this.source, entries, text);
    const matches = await this.reading.ofEachRow(task, signal);
    return [...matches.keys()].filter((row) => matches[row]);
  }

  previewFields(): Promise<FieldPreview[]> {
    return this.threads.quick.run('previewFields', this.path);
  }

  /** Each row's value at a path from `previewFields`. */
  fieldValues(path: string, signal?: AbortSignal): Promise<(string | number | null)[]> {
    return this.reading.ofEachRow(
      (entries) => this.threads.bulk.run('fieldValues', this.source, entries, path),
      signal,
    );
  }

  exportRows(rows: readonly number[], destination: string): Promise<void> {
    return exportRows(this.reading, this.threads.bulk, rows, destination);
  }

  /** Keeps the rows and their token estimates up to date until the file is closed. */
  follow(): void {
    this.poll ??= setInterval(() => void this.check(), POLL_MS).unref();
    this.onChange(({ kind }) => {
      if (kind === 'added' && this.progress.done) void this.reading.estimateTokens();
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
    this.reading.stop();
    this.threads.bulk.close();
  }

  /** Starts whatever reading a change on disk calls for. Checks take turns, so that no byte is read twice. */
  private check(retry = false): Promise<void> {
    return (this.checked = this.checked.then(async () => {
      const { reading, path, source } = this;
      const change = retry ? 'rewritten' : await changeSince(reading.version, path);
      const resumable = change === 'appended' && source.layout.kind === 'lines' && !reading.failure;
      if (change === 'none' || (resumable && !reading.progress.done)) return;

      const version = await versionOf(path);
      const isSettled = resumable && this.rows.length >= RECORDS_DESCRIBED;
      const described = isSettled
        ? source
        : await this.threads.quick.run('describeFile', path, source.options).catch((error: Error) => error);
      if (reading !== this.reading) return;
      if (described instanceof Error) this.restart(source, version, described.message);
      else if (resumable && isDeepStrictEqual(described, source)) void reading.readTo(version);
      else this.restart(described, version);
    }));
  }

  private restart(source: Source, version: FileVersion, failure?: string): void {
    if (this.closed) return;
    this.reading.stop();
    this.reading = this.begin(source, version, failure);
    this.emit({ kind: 'reset' });
  }

  private begin(source: Source, version: FileVersion, failure?: string): Reading {
    const reading: Reading = new Reading(source, version, this.threads, (change) => {
      if (reading === this.reading) this.emit(change);
    });
    if (failure) reading.failure = failure;
    else void reading.readTo(version);
    return reading;
  }

  /** Resolves when the condition holds or there is nothing more to read. */
  private until(condition: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const test = (): void => {
        if (!condition() && !this.reading.progress.done) return;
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
