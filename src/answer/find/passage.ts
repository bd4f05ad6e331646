import type { Span } from '../../problem/graph';
import type { Question } from '../answer';

/** A short stretch of text that should hold the answer. */
export interface Passage {
  text: string;
  /** The kind of marker that it follows. With none, it is the end of the text. */
  after: 'label' | 'phrase' | null;
  /** The text that comes just before it. */
  working: string;
  question: Question;
}

export interface Found extends Span {
  text: string;
  /** A marker points straight at it, so there was nothing to choose between. */
  direct: boolean;
}

/** A stretch of a passage. */
export interface Line {
  start: number;
  text: string;
}

/** The first line that says something, without the colon, stars or bullet that are left over from a marker. */
export function openingLine(text: string): Line {
  const start = /^[\s:：]*(?:\*\*[\s:]+|[-•] )?/.exec(text)![0].length;
  return { start, text: text.slice(start).split('\n', 1)[0]!.trimEnd() };
}

/** The last few lines that are not blank. */
export function closingLines(text: string, count: number): Line {
  const start = [...text.matchAll(/^.*\S/gm)].slice(-count)[0]?.index ?? 0;
  return { start, text: text.slice(start).trimEnd() };
}

export function foundAt(start: number, text: string, direct: boolean): Found {
  return { start, end: start + text.length, text, direct };
}
