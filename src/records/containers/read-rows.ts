import { stat } from 'node:fs/promises';
import { sizeOf } from './entry';
import { parseEntries } from './entry-reader';
import { scan, type ScanRange } from './scan';
import { LARGEST_RECORD, PROBES } from '../limits';
import type { Row } from './parse-row';
import type { Layout, UnreadableLine } from '../source';

export interface FirstRows {
  rows: { row: Row; text: string; line: number }[];
  unreadable: UnreadableLine[];
}

/** Reads records from the start of a file until it has `count` of them, or too many that are large or unreadable. */
export async function firstRows(path: string, layout: Layout, count: number, range?: ScanRange): Promise<FirstRows> {
  const first: FirstRows = { rows: [], unreadable: [] };
  let bytes = 0;
  for await (const { entries } of scan(path, layout, range)) {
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

/** A few records from each of several places, evenly spread. Only a file of lines can be entered in its middle. */
export async function rowsThroughout(path: string, layout: Layout): Promise<FirstRows['rows']> {
  if (layout.kind !== 'lines') return [];
  const stride = Math.floor((await stat(path)).size / PROBES.places);
  const probes = Array.from({ length: PROBES.places - 1 }, (_, place) => {
    const offset = (place + 1) * stride;
    const range = { from: { offset, line: 0 }, to: offset + Math.min(stride, PROBES.bytes) };
    return firstRows(path, layout, PROBES.records, range);
  });
  return (await Promise.all(probes)).flatMap(({ rows }) => rows);
}
