import { sizeOf } from './layout/entry';
import { parseEntries } from './layout/entry-reader';
import { scan } from './layout/scan';
import { LARGEST_RECORD } from './limits';
import type { Row } from './parse-row';
import type { Layout, UnreadableLine } from './source';

export interface FirstRows {
  rows: { row: Row; text: string; line: number }[];
  unreadable: UnreadableLine[];
}

/** Reads records from the start of a file until it has `count` of them, or too many that are large or unreadable. */
export async function firstRows(path: string, layout: Layout, count: number): Promise<FirstRows> {
  const first: FirstRows = { rows: [], unreadable: [] };
  let bytes = 0;
  for await (const { entries } of scan(path, layout)) {
    for (const [entry, parsed] of parseEntries(path, entries)) {
      if (!parsed) continue;
      if ('reason' in parsed) {
        first.unreadable.push({ line: entry.line, reason: parsed.reason });
      } else {
        first.rows.push({ ...parsed, line: entry.line });
        bytes += sizeOf(entry);
      }
      if (first.rows.length >= count || first.unreadable.length >= 1000 || bytes > LARGEST_RECORD / 2) return first;
    }
  }
  return first;
}
