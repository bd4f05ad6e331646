import type { Summary } from '../report/summary';
import { sizeOf, type Entry } from '../records/containers/entry';
import { MEGABYTE } from '../records/limits';
import type { EntryResult } from '../records/read-records';
import type { UnreadableLine } from '../records/source';

/** Some rows, and the entries that hold them, small enough for one task. */
export interface RowBatch {
  entries: Entry[];
  rows: { row: number; entry: number; sample: number }[];
}

/** A summary of each trace, and where its bytes are. This is all that stays in memory of a file. */
export class RowIndex {
  readonly rows: Summary[] = [];
  readonly unreadable: UnreadableLine[] = [];
  /** By row. The samples of one record are neighbours and share its entry. */
  private readonly entries: Entry[] = [];
  private readonly rowOfIdentity = new Map<string, number>();
  /** Lines that repeat an earlier record lead to its row. */
  private readonly rowOfRepeat = new Map<number, number>();

  add(entry: Entry, result: EntryResult<Summary>): void {
    if ('reason' in result) return void this.unreadable.push({ line: entry.line, reason: result.reason });
    if (result.identity !== undefined) {
      const original = this.rowOfIdentity.get(result.identity);
      if (original !== undefined) return void this.rowOfRepeat.set(entry.line, original);
      this.rowOfIdentity.set(result.identity, this.rows.length);
    }
    for (const summary of result.values) {
      this.rows.push(summary);
      this.entries.push(entry);
    }
  }

  placeOf(row: number): { entry: Entry; sample: number } | undefined {
    const entry = this.entries[row];
    let first = row;
    while (entry && this.entries[first - 1] === entry) first--;
    return entry && { entry, sample: row - first };
  }

  /** Whether the row's record holds other traces too. */
  sharesRecord(row: number): boolean {
    return this.entries[row - 1] === this.entries[row] || this.entries[row + 1] === this.entries[row];
  }

  rowAt(line: number, sample: number): number | undefined {
    const first = this.rowOfRepeat.get(line) ?? this.entries.findIndex((entry) => entry.line === line);
    return first >= 0 && this.entries[first + sample] === this.entries[first] ? first + sample : undefined;
  }

  *batches(rows: Iterable<number>): Generator<RowBatch> {
    let batch: RowBatch = { entries: [], rows: [] };
    let bytes = 0;
    for (const row of rows) {
      const place = this.placeOf(row);
      if (!place) continue;
      if (batch.entries.at(-1) !== place.entry) {
        if (bytes >= MEGABYTE) {
          yield batch;
          batch = { entries: [], rows: [] };
          bytes = 0;
        }
        batch.entries.push(place.entry);
        bytes += sizeOf(place.entry);
      }
      batch.rows.push({ row, entry: batch.entries.length - 1, sample: place.sample });
    }
    if (batch.rows.length > 0) yield batch;
  }
}
