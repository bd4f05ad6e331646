import type { Graph, Span } from '../../problem/graph';
import type { Analysis, Missing, PartSpan, Step } from '../analysis';
import { CAUSE_LABELS, type MarkKind, MARKS } from './legend';
import { printable } from './printable';

export const FIELDS = ['problem', 'reasoning', 'response', 'solution'] as const;

export type Field = (typeof FIELDS)[number];

/** The most missing names that are noted at one place. A note cannot wrap, so each gets its own. */
const MOST_NOTES = 3;

/** Offsets into one text field of the record. */
export interface FieldSpan extends Span {
  field: Field;
}

/** Something to draw. An empty mark is only a place for its note. */
export interface Mark extends FieldSpan {
  kind: MarkKind;
  /** Ghost text that follows the mark. */
  note?: string;
  /** An index into `Analysis.steps`. */
  step?: number;
}

/** Every highlight of a trace. The trace view, the JSONL editor, the terminal and the HTML report all draw these. */
export function marksOf(analysis: Analysis): Mark[] {
  const { graph, problemFault, answerSpan } = analysis;
  return [
    ...(graph ? unneededSentences(graph) : []),
    ...(problemFault ? [{ field: 'problem', ...problemFault.sentence, kind: 'fault' } as const] : []),
    ...analysis.steps.map((step, index) => stepMark(analysis, step, index)),
    ...(answerSpan ? [{ ...toFieldSpan(analysis, answerSpan), kind: 'answer' } as const] : []),
    ...missingMarks(analysis),
  ];
}

export function noteText({ kind, note = '' }: Mark): string {
  return printable(`${MARKS[kind].symbol} ${note.replace(/\s+/g, ' ')}`);
}

export function toFieldSpan(analysis: Analysis, { part: name, start, end }: PartSpan): FieldSpan {
  const { field, offset } = analysis.parts.find((part) => part.name === name) ?? { field: name, offset: 0 };
  return { field, start: offset + start, end: offset + end };
}

/** Where the problem defines a missing quantity, or the reference computes it. */
export function originOf({ parameter, solutionSpan }: Missing): FieldSpan | null {
  if (parameter) return { field: 'problem', ...parameter.sentence };
  return solutionSpan && { field: 'solution', ...solutionSpan };
}

/** What the whole trace lacks. A problem that has not been run lacks nothing. */
export function missingOf(analysis: Analysis): Missing[] {
  return analysis.parts.length > 0 ? analysis.missing : [];
}

/** What a part skips although the other part has it. */
export function skippedIn(analysis: Analysis, part: Analysis['parts'][number]): Missing[] {
  const missingEverywhere = new Set(analysis.missing.map(({ name }) => name));
  return part.missing.filter(({ name }) => !missingEverywhere.has(name));
}

function stepMark(analysis: Analysis, step: Step, index: number): Mark {
  const mark = { ...toFieldSpan(analysis, step), step: index };
  if (step.check === 'wrong') {
    const cause = step.cause ? CAUSE_LABELS[step.cause] : 'wrong';
    const isFirst = analysis.firstError?.step === index;
    const note = isFirst ? `first error: ${cause}` : step.role === 'redundant' ? `${cause}, not needed` : cause;
    return { ...mark, kind: 'wrong', note };
  }
  return { ...mark, kind: step.check === 'inherited' && step.role !== 'redundant' ? 'inherited' : step.role };
}

/** A sentence that implies a needed total counts as needed. */
function unneededSentences({ parameters, needed, question }: Graph): Mark[] {
  const taken = new Set([question.start, ...needed.map(({ sentence }) => sentence.start)]);
  return parameters.flatMap(({ kind, sentence }): Mark[] => {
    if (kind !== 'stated' || taken.has(sentence.start)) return [];
    taken.add(sentence.start);
    return [{ field: 'problem', ...sentence, kind: 'unneeded' }];
  });
}

function missingMarks(analysis: Analysis): Mark[] {
  const groups = new Map<string, { mark: Mark; label: string; names: string[] }>();
  const add = (span: FieldSpan | null, { name, mentioned }: Missing, label: string): void => {
    if (!span) return;
    const mark: Mark = { ...span, kind: mentioned ? 'mentioned' : 'missing' };
    const key = [span.field, span.start, span.end, mentioned, label].join();
    const group = groups.get(key) ?? { mark, label: mentioned ? 'no value read' : label, names: [] };
    groups.set(key, group);
    group.names.push(name);
  };
  const after = (span: PartSpan | undefined): FieldSpan | null =>
    span ? toFieldSpan(analysis, { ...span, start: span.end }) : null;
  const user = ({ neededAt }: Missing): Step | undefined => (neededAt === null ? undefined : analysis.steps[neededAt]);

  const last = analysis.parts.at(-1);
  const end = last && { part: last.name, start: 0, end: last.text.trimEnd().length };
  for (const missing of missingOf(analysis)) {
    const label = missing.parameter ? 'missing' : 'never computed';
    add(originOf(missing), missing, label);
    add(after(user(missing) ?? end), missing, label);
  }
  for (const part of analysis.parts) {
    for (const skipped of skippedIn(analysis, part)) {
      if (user(skipped)?.part === part.name) add(after(user(skipped)), skipped, `skipped in the ${part.name}`);
    }
  }
  return [...groups.values()].flatMap(({ mark, label, names }) => {
    const shown =
      names.length > MOST_NOTES
        ? names.toSpliced(MOST_NOTES - 1, Infinity, `${names.length - MOST_NOTES + 1} more`)
        : names;
    return shown.map((name, index) => ({
      ...mark,
      start: index === 0 ? mark.start : mark.end,
      note: `${label}: ${name}`,
    }));
  });
}
