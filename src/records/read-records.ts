import { createHash } from 'node:crypto';
import { formatNamed } from './formats/formats';
import { valueAt } from './fields/path';
import { rowReader } from './row-reader';
import type { RowTrace } from './fields/row-traces';
import type { Entry } from './containers/entry';
import { parseEntries } from './containers/entry-reader';
import { scan } from './containers/scan';
import type { Row } from './containers/parse-row';
import { joiner } from './formats/sibling';
import type { Source, UnreadableLine } from './source';

/** What became of one entry: a value for each of its traces, or why it has none. */
export type EntryResult<Value> = { values: Value[]; identity?: string } | { reason: string };

export interface FileTrace extends RowTrace {
  line: number;
  /** The whole record as the file has it, parsed and as text. */
  row: Row;
  text: string;
}

/** Every trace of a file in order, read on the calling thread. */
export async function* readRecords(source: Source): AsyncGenerator<FileTrace | UnreadableLine> {
  const seen = new Set<string>();
  for await (const { entries } of scan(source.path, source.layout)) {
    const results = await mapTraces(source, entries, (trace) => trace);
    for (const [index, result] of results.entries()) {
      if ('reason' in result) yield { line: entries[index]?.line ?? 0, reason: result.reason };
      else if (isFirst(result, seen)) yield* result.values;
    }
  }
}

/** Notes the record's identity, and tells whether it is new. */
export function isFirst({ identity }: { identity?: string }, seen: Set<string>): boolean {
  return identity === undefined || seen.size < seen.add(identity).size;
}

/** Applies a function to each trace of some entries. Only its results are kept, so memory holds one record at a time. */
export async function mapTraces<Value>(
  source: Source,
  entries: Entry[],
  apply: (trace: FileTrace) => Value,
): Promise<EntryResult<Value>[]> {
  const read = rowReader(source);
  const join = await joiner(source);
  const { identity } = formatNamed(source.format);

  function map(line: number, row: Row, text: string): EntryResult<Value> {
    const reading = read(join(row), text);
    if ('reason' in reading) return reading;
    const values = reading.traces.map(({ record, sample, paths }) => apply({ record, sample, paths, line, row, text }));
    return identity ? { values, identity: digest(identity.map((path) => valueAt(row, path))) } : { values };
  }

  return Array.from(parseEntries(source.path, entries), ([{ line }, parsed]) => {
    if (!parsed || 'reason' in parsed) return parsed ?? { values: [] };
    try {
      return map(line, parsed.row, parsed.text);
    } catch (error) {
      // A fault of ours on one record must not cost the user the rest of the file.
      return { reason: `CoT Lens failed on the record: ${(error as Error).message}` };
    }
  });
}

function digest(values: unknown[]): string {
  return createHash('sha1').update(JSON.stringify(values)).digest('base64');
}
