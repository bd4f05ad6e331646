import colors from 'picocolors';
import type { SpanKind, TraceDocument } from '../document/document';
import { MARKS, type MarkKind } from '../document/legend';
import { type Run, toRuns } from '../document/runs';

type Style = Exclude<keyof ReturnType<typeof colors.createColors>, 'isColorSupported'>;

const STYLES: Record<SpanKind, Style[]> = {
  necessary: ['green'],
  repeat: ['blue'],
  redundant: ['dim'],
  wrong: ['red', 'bold'],
  inherited: ['red', 'dim'],
  suspect: ['yellow'],
  departure: ['magenta'],
  missing: ['yellow'],
  mentioned: ['yellow', 'dim'],
  answer: ['underline'],
  rightAnswer: ['green', 'underline'],
  wrongAnswer: ['red', 'underline'],
  proposal: ['underline'],
  check: ['cyan'],
  detour: ['magenta'],
  loop: ['gray'],
  unneeded: ['dim'],
  fault: ['yellow', 'underline'],
  title: ['bold'],
  heading: ['bold', 'underline'],
  aside: ['dim'],
  notice: ['yellow'],
};

/** Draws a trace for a terminal. Each mark starts with its symbol, and without colour it is bracketed too. */
export function renderTerminal(document: TraceDocument, { color }: { color: boolean }): string {
  const palette = colors.createColors(color);
  const [open, close] = color ? ['', ''] : ['[', ']'];
  const draw = ({ text, kinds, opens, closes }: Run): string => {
    const before = opens.filter(isMark).map((kind) => `${open}${MARKS[kind].symbol} `);
    const marked = before.join('') + text + close.repeat(closes.filter(isMark).length);
    return kinds.flatMap((kind) => STYLES[kind]).reduce((styled, style) => palette[style](styled), marked);
  };
  return toRuns(document).map(draw).join('');
}

function isMark(kind: SpanKind): kind is MarkKind {
  return kind in MARKS;
}
