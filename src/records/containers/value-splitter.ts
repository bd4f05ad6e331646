import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  NEWLINE,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  SPACE,
} from './bytes';
import type { Entry, Splitter } from './entry';

const NONE = -1;

/**
 * Splits JSON values by counting brackets. So that damage costs one record only, a line break ends a string, and a
 * brace at the indentation of the open record starts a new one.
 */
export class ValueSplitter implements Splitter {
  /** The offset of the bracket that closed the list. Nothing after it is read. */
  closedAt: number | undefined;
  private entries: Entry[] = [];
  private start = NONE;
  private startLine = 0;
  private isObject = false;
  private depth = 0;
  private inString = false;
  private escaped = false;
  /** The column of the latest record that began a line. */
  private indent = NONE;
  /** Keys are not indented, so indentation says nothing about depth. */
  private flat = false;

  constructor(
    public line: number,
    /** Where the line starts, if only white space has come since. */
    private lineStart = NONE,
    private readonly within: 'nothing' | 'array' | 'object' = 'nothing',
  ) {}

  push(chunk: Buffer, offset: number): Entry[] {
    this.entries = [];
    for (let at = 0; at < chunk.length && this.closedAt === undefined; at++) {
      if (this.inString) at = this.skipString(chunk, at);
      const byte = chunk[at];
      if (byte === NEWLINE) this.breakLine(offset + at);
      else if (byte === QUOTE && this.inString) this.inString = false;
      else if (byte !== undefined && byte > SPACE) this.take(byte, offset + at);
    }
    return this.entries;
  }

  end(offset: number): Entry[] {
    this.entries = [];
    this.finish(offset);
    return this.entries;
  }

  /** The index of the closing quote or line break, or the chunk's length. */
  private skipString(chunk: Buffer, from: number): number {
    let escaped = this.escaped;
    let at = from;
    for (; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === NEWLINE || (byte === QUOTE && !escaped)) break;
      escaped = byte === BACKSLASH && !escaped;
    }
    this.escaped = escaped && at === chunk.length;
    return at;
  }

  private breakLine(offset: number): void {
    if (this.depth === 0) this.finish(offset);
    this.inString = false;
    this.lineStart = offset + 1;
    this.line++;
  }

  private take(byte: number, offset: number): void {
    const column = this.lineStart === NONE ? NONE : offset - this.lineStart;
    this.lineStart = NONE;
    if (this.depth > 0 && column !== NONE && column <= this.indent) {
      if (byte === QUOTE) this.flat = true;
      else if (byte === OPEN_BRACE && !this.flat) this.finish(offset);
    }
    if (this.depth === 0 && this.takeSeparator(byte, offset, column)) return;
    if (this.start === NONE) {
      this.start = offset;
      this.startLine = this.line;
      if (byte === OPEN_BRACE && column !== NONE && this.indent === NONE) this.indent = column;
    }
    if (this.depth === 0) this.isObject = byte === OPEN_BRACE;
    if (byte === QUOTE) this.inString = true;
    else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) this.depth++;
    else if ((byte === CLOSE_BRACE || byte === CLOSE_BRACKET) && --this.depth === 0) this.finish(offset + 1);
  }

  /** Handles what stands between records. False where the byte is part of one. */
  private takeSeparator(byte: number, offset: number, column: number): boolean {
    if (byte === COLON && this.within === 'object') {
      this.start = NONE;
    } else if (byte === COMMA || byte === CLOSE_BRACKET || byte === CLOSE_BRACE) {
      this.finish(offset);
      const closer = { nothing: NONE, array: CLOSE_BRACKET, object: CLOSE_BRACE }[this.within];
      const insideDamagedRecord = this.indent !== NONE && column > this.indent;
      if (byte === closer && !insideDamagedRecord) this.closedAt = offset;
    } else {
      // Arrays at the top level only hold records, and there may be several in a row.
      return byte === OPEN_BRACKET && this.within === 'nothing' && this.start === NONE;
    }
    return true;
  }

  private finish(end: number): void {
    // An object of records may have other members, such as a count.
    const isRecord = this.isObject || this.within !== 'object';
    if (this.start !== NONE && isRecord) this.entries.push({ start: this.start, end, line: this.startLine });
    this.start = NONE;
    this.depth = 0;
  }
}
