import type { DocumentSpan, SpanKind, TraceDocument } from './document';

/** A stretch of a document with one look. */
export interface Run {
  text: string;
  /** Outermost first. */
  kinds: SpanKind[];
  /** Those of `kinds` whose span starts with this run, and those whose span ends with it. */
  opens: SpanKind[];
  closes: SpanKind[];
  /** Ghost text, which is not in the document's own text. */
  isNote: boolean;
  /** It is part of a map of the trace. */
  isCell?: boolean;
  /** An index into `Analysis.steps`. */
  step?: number;
}

/** Flattens overlapping spans and notes, for media that are written from left to right. */
export function toRuns({ text, spans, notes }: TraceDocument): Run[] {
  const noteAt = new Map(notes.map((note) => [note.offset, note]));
  const edges = new Set([0, text.length, ...noteAt.keys(), ...spans.flatMap(({ start, end }) => [start, end])]);
  const offsets = [...edges].sort((a, b) => a - b);
  const kindsOf = (some: DocumentSpan[]): SpanKind[] => some.map(({ kind }) => kind);

  const runs: Run[] = [];
  let open: DocumentSpan[] = [];
  let next = 0;
  offsets.forEach((start, index) => {
    const note = noteAt.get(start);
    if (note) runs.push({ text: note.text, kinds: [note.kind], opens: [], closes: [], isNote: true });
    const end = offsets[index + 1];
    if (end === undefined) return;
    open = open.filter((span) => span.end > start);
    for (let span = spans[next]; span?.start === start; span = spans[++next]) open.push(span);
    runs.push({
      text: text.slice(start, end),
      kinds: kindsOf(open),
      opens: kindsOf(open.filter((span) => span.start === start && span.sample !== 'map')),
      closes: kindsOf(open.filter((span) => span.end === end && span.sample !== 'map')),
      isNote: false,
      isCell: open.some(({ sample }) => sample === 'map'),
      step: open.find(({ step }) => step !== undefined)?.step,
    });
  });
  return runs;
}
