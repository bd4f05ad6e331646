import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { LineTrace } from '../../results/results-file';
import { type Field, type FieldOffset, FIELDS } from '../../document/fields';
import { type Mark, marksOf } from '../../document/marks';

/** For each field, the column of each of its UTF-16 units in the line, and then that of its closing quote. */
type Columns = Map<Field, Uint32Array>;

/** A trace with its marks moved from the record's decoded text to the columns of its JSON line. */
export interface PlacedTrace extends LineTrace {
  marks: Mark[];
  columns: Columns;
}

/** Parsing a longer line for positions would hold up the extension host. It still gets its CodeLens. */
const LONGEST_MARKED_LINE = 500_000;

export function placeTraces(line: string, traces: LineTrace[]): PlacedTrace[] {
  const tree = traces.length > 0 && line.length <= LONGEST_MARKED_LINE ? parseTree(line) : undefined;
  return traces.map((trace, sample) => {
    const columns: Columns = new Map();
    for (const field of FIELDS) {
      const path = trace.paths[field];
      // Samples share one problem and one solution, where their marks would contradict each other.
      if (sample > 0 && String(path) === String(traces[0]?.paths[field])) continue;
      const node = tree && path && findNodeAtLocation(tree, path);
      const text: unknown = node?.value;
      if (node && typeof text === 'string' && trace.record[field]?.startsWith(text)) {
        columns.set(field, columnsOf(line, node.offset + 1, text.length));
      }
    }
    const marks = marksOf(trace.analysis).flatMap((mark) => {
      const [start, end] = [mark.start, mark.end].map((offset) => columns.get(mark.field)?.[offset]);
      return start === undefined || end === undefined ? [] : [{ ...mark, start, end }];
    });
    return { ...trace, marks, columns };
  });
}

export function fieldAt({ columns }: PlacedTrace, column: number): FieldOffset | undefined {
  for (const [field, starts] of columns) {
    const offset = starts.findLastIndex((start) => start <= column);
    if (offset >= 0 && offset < starts.length - 1) return { field, offset };
  }
  return undefined;
}

/** Every JSON escape decodes to exactly one UTF-16 unit. */
function columnsOf(line: string, start: number, length: number): Uint32Array {
  const columns = new Uint32Array(length + 1);
  for (let offset = 0, column = start; offset <= length; offset++) {
    columns[offset] = column;
    column += line[column] !== '\\' ? 1 : line[column + 1] === 'u' ? 6 : 2;
  }
  return columns;
}
