import type { TraceRecord } from '../../trace/record';

/** Where one record's bytes are. */
export interface Entry {
  start: number;
  end: number;
  /** From 1. In an archive, the sample's place in order. */
  line: number;
  /** What the object around the record says of it. */
  series?: Pick<TraceRecord, 'model' | 'setting'>;
  /** In an archive, where the bytes start with a ZIP header: how the data after it is compressed, and its true size. */
  packed?: { method: number; compressedSize: number; size: number };
}

export interface Position {
  offset: number;
  line: number;
}

/** Finds records in a file's bytes, which it is given in order, without parsing them. */
export interface Splitter {
  readonly line: number;
  /** The entries that end in this chunk, which starts at `offset` in the file. */
  push(chunk: Buffer, offset: number): Entry[];
  /** The entry that the end of the file cuts off, if any. */
  end(offset: number): Entry[];
}

export function sizeOf(entry: Entry): number {
  return Math.max(entry.end - entry.start, entry.packed?.size ?? 0);
}
