import { NEWLINE } from './bytes';
import type { Entry, Position, Splitter } from './entry';

export class LineSplitter implements Splitter {
  line: number;
  private start: number;

  constructor({ offset, line }: Position) {
    this.start = offset;
    this.line = line;
  }

  push(chunk: Buffer, offset: number): Entry[] {
    const entries: Entry[] = [];
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
      if (offset + at > this.start) entries.push({ start: this.start, end: offset + at, line: this.line });
      this.start = offset + at + 1;
      this.line++;
    }
    return entries;
  }

  end(offset: number): Entry[] {
    return offset > this.start ? [{ start: this.start, end: offset, line: this.line }] : [];
  }
}
