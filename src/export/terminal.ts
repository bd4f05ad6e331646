import colors from 'picocolors';
import type { SpanKind, TraceDocument } from '../document/document';
import { MARKS, type MarkKind } from '../document/legend';
import { type Run, toRuns } from '../document/runs';
import { renderDocument } from '../document/render-document';
import type { Entry } from '../records/containers/entry';
import { mapTraces, type EntryResult, type FileTrace } from '../records/read-records';
import type { Source } from '../records/source';
import { formatName } from '../report/format';
import { analyzeSelected, type JsonOptions, type Printed } from './json-lines';

export interface TerminalOptions extends JsonOptions {
  color: boolean;
  /** Nothing has been printed yet, so the next trace brings the legend. */
  isFirst: boolean;
}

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

/** The selected traces of some entries, as `cotlens analyze` shows them. */
export function terminalTraces(
  source: Source,
  entries: Entry[],
  options: TerminalOptions,
): Promise<EntryResult<Printed | null>[]> {
  return mapTraces(source, entries, terminalPrinter(options));
}

/** Shows one trace after another, the first of them with the legend. */
export function terminalPrinter(options: TerminalOptions): (found: FileTrace) => Printed | null {
  let { isFirst } = options;
  return (found) => {
    const trace = analyzeSelected(found, options);
    if (!trace) return null;
    const { record, analysis, tokens } = trace;
    const estimatedTokens = tokens?.estimated ? tokens.count : undefined;
    const document = renderDocument(record, analysis, { legend: isFirst, estimatedTokens, abridged: true });
    const place = options.file === undefined ? '' : `── ${formatName(options.file)}:${found.line} `;
    const rule = isFirst && !place ? '' : `${place.padEnd(80, '─')}\n`;
    isFirst = false;
    return { text: rule + renderTerminal(document, options), modulusUnknown: analysis.graph?.modulusUnknown ?? false };
  };
}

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
