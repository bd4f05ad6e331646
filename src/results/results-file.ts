import type { Summary } from '../report/summary';
import type { Analysis } from '../trace/analysis';
import type { TraceRecord } from '../trace/record';
import type { ReadOptions, Source, UnreadableLine } from './source';

export interface Trace {
  record: TraceRecord;
  analysis: Analysis;
  /** Null where there is no text to count. */
  tokens: { count: number; estimated: boolean } | null;
}

export type Change =
  /** Rows from `from` on are new. Also sent when only the progress or the unreadable lines changed. */
  | { kind: 'added'; from: number }
  /** These rows were replaced, by a retry of a failed request or by a token estimate. */
  | { kind: 'updated'; rows: number[] }
  /** The file was rewritten or its options changed: the rows start again from none. */
  | { kind: 'reset' };

export interface FieldPreview {
  path: string;
  /** The start of a value, on one line. */
  preview: string;
  /** Short values, so fit to group by. */
  short: boolean;
}

/** An open results file: a small summary of each trace in memory, and the traces themselves on demand. */
export interface ResultsFile {
  readonly path: string;
  readonly source: Source;
  /** A row a trace, in file order. It grows while the file is read. */
  readonly rows: readonly Summary[];
  readonly unreadable: readonly UnreadableLine[];
  readonly progress: { bytesRead: number; bytes: number; done: boolean };
  /** Why reading stopped, if it did: the file was deleted, or rewritten as something that we cannot read. */
  readonly failure: string | null;
  onChange(listener: (change: Change) => void): { dispose(): void };
  /** True as soon as the row exists; false once the file is read and it does not. */
  hasRow(row: number): Promise<boolean>;
  whenRead(): Promise<void>;
  /** Token estimates come after everything else. */
  whenEstimated(): Promise<void>;
  /** Waits for the row if need be, and rejects if there is none. */
  trace(row: number): Promise<Trace>;
  /** From 1. */
  lineOf(row: number): number | undefined;
  /** The row of a line's nth trace, once reading has come that far. */
  rowAt(line: number, sample?: number): Promise<number | undefined>;
  /** The rows whose id, problem, reasoning or response holds the text, in any letter case. */
  search(text: string, signal?: AbortSignal): Promise<number[]>;
  previewFields(): Promise<FieldPreview[]>;
  /** Each row's value at a path from `previewFields`. */
  fieldValues(path: string, signal?: AbortSignal): Promise<(string | number | null)[]>;
  /** Writes the rows as JSONL that opens to the same traces. */
  exportRows(rows: readonly number[], destination: string): Promise<void>;
  /** Reads what was appended, or everything again if the file was rewritten. */
  refresh(): Promise<void>;
  reconfigure(options: ReadOptions): Promise<void>;
  close(): void;
}

/** A trace in one line of JSONL. */
export interface LineTrace {
  record: TraceRecord;
  analysis: Analysis;
  /**
   * Where in the line's JSON each text is, for jsonc-parser's `findNodeAtLocation`. The record's text starts with
   * that string. Absent where the text came from elsewhere or was put together from parts.
   */
  paths: Partial<Record<'problem' | 'solution' | 'reasoning' | 'response', (string | number)[]>>;
}
