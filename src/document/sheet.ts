import type { Span } from '../problem/graph';
import type { Analysis, PartSpan, Step } from '../trace/analysis';
import { type DocumentSpan, type Section, toDocument, toField, type TraceDocument } from './document';
import { describeFault, explainAt, type Explanation, parametersAt } from './explain';
import { toFieldSpan } from './fields';
import { MARKS } from './legend';
import { brief } from './phrases';
import { printable } from './printable';

/** An editor lists no more problems for one file. */
const MOST_FAULTS = 1000;
/** In each section. A longer outline would be slow to send, and of no more use. */
const MOST_OUTLINED = 1000;

/** All that an editor draws of a document. However long the trace, it has few objects, so it crosses threads at once. */
export interface Sheet {
  /** The text in UTF-8, as the editor reads it. A long string would take several times as long to receive. */
  bytes: Uint8Array;
  layers: Layer[];
  outline: OutlineSection[];
  faults: Fault[];
  places: Places;
  modulusUnknown: boolean;
}

export type Look = Pick<DocumentSpan, 'kind' | 'sample'> & { isNote?: boolean };

export interface Layer extends Look {
  /** The start and the end of each span with this look. */
  edges: Uint32Array;
}

export interface OutlineSection extends Section {
  passages: Section[];
  steps: (Section & { detail: string })[];
}

export interface Fault extends Span {
  message: string;
  severity: 'Error' | 'Warning' | 'Hint';
}

/** Offsets to go to. */
export interface Places {
  /** By index of `Analysis.steps`, and 0 for a step with no mark. */
  steps: Uint32Array;
  answers: number[];
  firstError?: number;
  firstRightAnswer?: number;
  /** From the heading after the problem to the end of the model's text. */
  reply?: Span;
}

export function sheetOf(document: TraceDocument, analysis: Analysis): Sheet {
  return {
    bytes: new TextEncoder().encode(document.text),
    layers: layersOf(document.spans),
    outline: document.sections.map((section) => outlineOf(section, document, analysis)),
    faults: document.spans.flatMap((span) => faultAt(span, analysis) ?? []).slice(0, MOST_FAULTS),
    places: placesOf(document, analysis),
    modulusUnknown: analysis.graph?.modulusUnknown ?? false,
  };
}

/** For a trace that cannot be had. */
export function sheetOfNotice(notice: string): Sheet {
  return {
    bytes: new TextEncoder().encode(`${printable(notice)}\n`),
    layers: layersOf([{ kind: 'notice', start: 0, end: notice.length }]),
    outline: [],
    faults: [],
    places: { steps: new Uint32Array(), answers: [] },
    modulusUnknown: false,
  };
}

/** The hover for an offset, and the problem's sentences that define what is there. */
export function lookUp(
  document: TraceDocument,
  analysis: Analysis,
  offset: number,
): { explanations: Explanation[]; definitions: Span[] } {
  const at = toField(document, offset);
  if (!at) return { explanations: [], definitions: [] };
  return {
    explanations: explainAt(analysis, at, { faultIsShown: true }),
    definitions: parametersAt(analysis, at).flatMap(
      ({ sentence }) => toDocument(document, { field: 'problem', ...sentence }) ?? [],
    ),
  };
}

function layersOf(spans: DocumentSpan[]): Layer[] {
  const layers = new Map<string, Look & { edges: number[] }>();
  for (const { kind, sample, about, start, end } of spans) {
    const key = `${kind} ${about ? 'note' : sample}`;
    if (!layers.has(key)) layers.set(key, { kind, sample, isNote: !!about, edges: [] });
    layers.get(key)!.edges.push(start, end);
  }
  return [...layers.values()].map((layer) => ({ ...layer, edges: Uint32Array.from(layer.edges) }));
}

function outlineOf(section: Section, { text, spans, passages }: TraceDocument, analysis: Analysis): OutlineSection {
  const isInside = ({ start }: Span): boolean => section.start <= start && start < section.end;
  const marked = spans.filter((span) => span.step !== undefined && isInside(span)).slice(0, MOST_OUTLINED);
  const steps = marked.map(({ start, end, step }) => {
    const { parameter, value, check, role } = analysis.steps[step!]!;
    const title = printable(brief(parameter ? `${parameter.name} = ${value}` : text.slice(start, end)));
    return { start, end, title, detail: check === 'wrong' ? MARKS.wrong.label : (role ?? '') };
  });
  return { ...section, passages: passages.filter(isInside), steps };
}

function faultAt({ kind, start, end, step: index }: DocumentSpan, analysis: Analysis): Fault | undefined {
  const { problemFault, steps } = analysis;
  if (kind === 'fault' && problemFault)
    return { start, end, message: printable(problemFault.message), severity: 'Warning' };
  const step = steps[index ?? -1];
  if (step?.check !== 'wrong' && step?.check !== 'inherited') return undefined;
  return { start, end, message: printable(describeFault(step)), severity: severityOf(step) };
}

function severityOf({ check, role }: Step): Fault['severity'] {
  if (check === 'inherited') return 'Hint';
  return role === 'redundant' ? 'Warning' : 'Error';
}

function placesOf(document: TraceDocument, analysis: Analysis): Places {
  const { timeline, firstError, suspicion, departure } = analysis;
  const startOf = (span?: PartSpan): number | undefined =>
    span && toDocument(document, toFieldSpan(analysis, span))?.start;
  const steps = new Uint32Array(analysis.steps.length);
  for (const { step, start } of document.spans) if (step !== undefined) steps[step] ||= start;
  const heading = document.sections[1];
  const last = document.excerpts.findLast(({ field }) => field === 'reasoning' || field === 'response');
  return {
    steps,
    answers: timeline.answers.flatMap((answer) => startOf(answer) ?? []),
    firstError: startOf(analysis.steps[(firstError ?? suspicion ?? departure)?.step ?? -1]),
    firstRightAnswer: startOf(timeline.answers[timeline.firstRight ?? -1]),
    reply: heading && { start: heading.start, end: last ? last.offset + last.end - last.start : heading.start },
  };
}
