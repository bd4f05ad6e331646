import type { Summary } from '../report/summary';
import { versionOf, type FileVersion } from './file-version';
import type { Entry, Position } from './layout/entry';
import { scan } from './layout/scan';
import type { EntryResult } from './read-records';
import { RowIndex } from './row-index';
import type { Source } from './source';
import { inOrder, type Workers } from './workers/workers';

export type Change =
  /** Rows from `from` on are new. Also sent when only the progress or the unreadable lines changed. */
  | { kind: 'added'; from: number }
  /** These rows have their token estimates. */
  | { kind: 'updated'; rows: number[] }
  /** The file was rewritten or its options changed: the rows start again from none. */
  | { kind: 'reset' };

export interface Threads {
  /** For work on the whole file. The file owns them, and stops them when it closes. */
  bulk: Workers;
  /** For what the user is waiting on, which must not queue behind that. */
  quick: Workers;
}

/** The start of a file goes to the quick thread, which is already running. Most files end within it. */
const QUICK_BYTES = 256 * 1024;

/** One pass over one version of a file, which goes on when lines are appended. */
export class Reading {
  readonly index = new RowIndex();
  readonly progress = { bytesRead: 0, bytes: 0, done: false };
  /** The state of the file that has been read, or is being read. */
  version: FileVersion | undefined;
  private readonly stopped = new AbortController();
  private resumeAt: Position | undefined;
  private estimatedRows = 0;

  constructor(
    readonly source: Source,
    private readonly threads: Threads,
    private readonly notify: (change: Change) => void,
  ) {}

  /** Reads from where it stopped to the file's present end. */
  async readOn(): Promise<void> {
    const { source, index, threads, progress } = this;
    this.version = await versionOf(source.path);
    Object.assign(progress, { bytes: this.version.size, done: false });
    // A half-written last line gets another chance.
    if (this.resumeAt && index.unreadable.at(-1)?.line === this.resumeAt.line) index.unreadable.pop();

    const start = this.resumeAt?.offset ?? 0;
    const batches = scan(source.path, source.layout, { from: this.resumeAt, to: progress.bytes });
    const summarized = inOrder(batches, threads.bulk, async ({ entries, reached }) => {
      const workers = reached.offset - start <= QUICK_BYTES ? threads.quick : threads.bulk;
      return {
        entries,
        reached,
        json: entries.length > 0 ? await workers.run('summariesAsJson', source, entries) : '[]',
      };
    });
    for await (const { entries, reached, json } of summarized) {
      this.stopped.signal.throwIfAborted();
      const from = index.rows.length;
      const results = JSON.parse(json) as EntryResult<Summary>[];
      results.forEach((result, at) => index.add(entries[at] as Entry, result));
      const last = entries.at(-1);
      const halfWritten = last?.end === progress.bytes && index.unreadable.at(-1)?.line === last.line;
      this.resumeAt = halfWritten ? { offset: last.start, line: last.line } : reached;
      progress.bytesRead = reached.offset;
      this.notify({ kind: 'added', from });
    }
    progress.bytesRead = progress.bytes;
  }

  /** Fills in the tokens of the rows whose records have no usage. */
  async estimateTokens(): Promise<void> {
    const { rows } = this.index;
    const lacking: number[] = [];
    for (; this.estimatedRows < rows.length; this.estimatedRows++) {
      const row = rows[this.estimatedRows];
      if (row?.tokens === null && row.attempted && row.outcome !== 'error') lacking.push(this.estimatedRows);
    }
    const task = (entries: Entry[]) => this.threads.bulk.run('tokenEstimates', this.source, entries);
    for await (const estimates of this.mapRows(lacking, task)) {
      for (const [row, tokens] of estimates) Object.assign(rows[row] ?? {}, { tokens, tokensEstimated: true });
      this.notify({ kind: 'updated', rows: estimates.map(([row]) => row) });
    }
  }

  /** Runs a task on the records of some rows, and yields each row's value, in batches and in the order given. */
  mapRows<Value>(
    rows: Iterable<number>,
    task: (entries: Entry[]) => Promise<EntryResult<Value>[]>,
    signal?: AbortSignal,
  ): AsyncGenerator<[row: number, value: Value][]> {
    return inOrder(this.index.batches(rows), this.threads.bulk, async (batch) => {
      signal?.throwIfAborted();
      this.stopped.signal.throwIfAborted();
      const results = await task(batch.entries);
      return batch.rows.map(({ row, entry, sample }): [number, Value] => {
        const result = results[entry];
        if (result && 'values' in result && sample in result.values) return [row, result.values[sample] as Value];
        throw new Error('The file changed while it was being read.');
      });
    });
  }

  stop(): void {
    this.stopped.abort(new Error('The file changed or was closed while it was being read.'));
  }
}
