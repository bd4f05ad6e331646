import { unwatchFile, watchFile } from 'node:fs';
import type { Summary } from '../report/summary';
import { exportRows } from './export-rows';
import { changeSince } from './file-version';
import type { FieldPreview } from './formats/preview';
import { Reading, type Change, type Threads } from './reading';
import type { ReadOptions, Source, UnreadableLine } from './source';
import type { Trace } from './trace';

export type { FieldPreview } from './formats/preview';
export type { Change } from './reading';
export type { LineTrace, Trace } from './trace';

/** Polling, unlike change events, also works on network drives and when a file is replaced. */
const POLL_MS = 300;

/** An open results file: a small summary of each trace in memory, and the traces themselves on demand. */
export class ResultsFile {
  /** Why reading stopped, if it did: the file was deleted, or rewritten as something that we cannot read. */
  failure: string | null = null;
  private reading: Reading;
  private options: ReadOptions;
  private readonly listeners = new Set<(change: Change) => void>();
  private read: Promise<void> = Promise.resolve();
  private estimated: Promise<void> = Promise.resolve();
  private checked: Promise<void> = Promise.resolve();
  private estimatesTokens = false;
  private closed = false;

  /** Resolves once the format is known, while rows are still arriving. Rejects with an `UnreadableFile`. */
  static async open(path: string, options: ReadOptions, threads: Threads): Promise<ResultsFile> {
    return new ResultsFile(await threads.quick.run('describeFile', path, options), threads);
  }

  private constructor(
    source: Source,
    private readonly threads: Threads,
  ) {
    this.options = source.options;
    this.reading = this.begin(source);
    this.readOn();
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

  /** Token estimates are made only once this has been called, and only after the rows have been read. */
  async whenEstimated(): Promise<void> {
    this.estimatesTokens = true;
    await this.whenRead();
    this.estimate();
    await this.estimated;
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
    const matches = await this.ofEachRow(
      (entries) => this.threads.bulk.run('matches', this.source, entries, text),
      signal,
    );
    return [...matches.keys()].filter((row) => matches[row]);
  }

  previewFields(): Promise<FieldPreview[]> {
    return this.threads.quick.run('previewFields', this.path);
  }

  /** Each row's value at a path from `previewFields`. */
  fieldValues(path: string, signal?: AbortSignal): Promise<(string | number | null)[]> {
    return this.ofEachRow((entries) => this.threads.bulk.run('fieldValues', this.source, entries, path), signal);
  }

  exportRows(rows: readonly number[], destination: string): Promise<void> {
    return exportRows(this.reading, this.threads.bulk, rows, destination);
  }

  /** Keeps up with appends and rewrites until the file is closed. */
  follow(): void {
    watchFile(this.path, { interval: POLL_MS, persistent: false }, this.onPoll);
  }

  /** Reads what was appended, or everything again if the file was rewritten. */
  async refresh(): Promise<void> {
    await this.read;
    await this.check();
    await this.whenRead();
  }

  /** Rejects, and changes nothing, if the file cannot be read with these options. */
  async reconfigure(options: ReadOptions): Promise<void> {
    const source = await this.threads.quick.run('describeFile', this.path, options);
    this.options = options;
    this.restart(source);
  }

  close(): void {
    this.closed = true;
    unwatchFile(this.path, this.onPoll);
    this.reading.stop();
    this.threads.bulk.close();
  }

  private readonly onPoll = (): void => void this.check().then(() => this.refresh());

  /** Starts whatever reading a change on disk calls for. Checks take turns, so that no byte is read twice. */
  private check(): Promise<void> {
    return (this.checked = this.checked.then(async () => {
      const { reading } = this;
      const change = reading.version
        ? await changeSince(reading.version, this.path)
        : this.failure
          ? 'rewritten'
          : 'none';
      if (change === 'none' || reading !== this.reading || this.closed) return;
      const resumable = change === 'appended' && !this.failure && this.source.layout.kind === 'lines';
      if (!resumable || (reading.progress.done && this.rows.length === 0)) await this.describeAgain();
      else if (reading.progress.done) this.readOn();
    }));
  }

  private async describeAgain(): Promise<void> {
    try {
      await this.reconfigure(this.options);
    } catch (error) {
      if (this.failure !== (error as Error).message) this.restart(this.source, (error as Error).message);
    }
  }

  private restart(source: Source, failure: string | null = null): void {
    if (this.closed) return;
    this.reading.stop();
    this.reading = this.begin(source);
    this.failure = failure;
    if (failure) this.reading.progress.done = true;
    else this.readOn();
    this.emit({ kind: 'reset' });
  }

  private begin(source: Source): Reading {
    const reading: Reading = new Reading(source, this.threads, (change) => {
      if (reading === this.reading) this.emit(change);
    });
    return reading;
  }

  private readOn(): void {
    const { reading } = this;
    reading.progress.done = false;
    this.read = this.guard(reading, reading.readOn()).then(() => {
      reading.progress.done = true;
      if (reading !== this.reading) return;
      if (this.estimatesTokens) this.estimate();
      this.emit({ kind: 'added', from: this.rows.length });
    });
  }

  private estimate(): void {
    const { reading } = this;
    this.estimated = this.estimated.then(() => this.guard(reading, reading.estimateTokens()));
  }

  /** Work on a version that has since been replaced is meant to fail, so only the current one's failure counts. */
  private guard(reading: Reading, work: Promise<void>): Promise<void> {
    return work.catch((error: Error) => {
      if (reading === this.reading && !this.closed) this.failure = error.message;
    });
  }

  private async ofEachRow<Value>(
    task: Parameters<typeof this.reading.mapRows<Value>>[1],
    signal?: AbortSignal,
  ): Promise<Value[]> {
    const values: Value[] = [];
    for await (const batch of this.reading.mapRows(this.rows.keys(), task, signal)) {
      for (const [, value] of batch) values.push(value);
    }
    return values;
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
