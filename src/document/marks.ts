import type { Graph } from '../problem/graph';
import type { Analysis, Step } from '../trace/analysis';
import { answersOnTheWay, markOfAnswer } from './course';
import { type FieldSpan, toFieldSpan } from './fields';
import { gapsOf } from './gaps';
import { CAUSE_PHRASES, type MarkKind } from './legend';
import { listSome } from './phrases';

/** The most missing names that are noted at one place. Each gets a line. */
const MOST_NOTES = 3;
/** The share of the text that must follow the first right answer for it to be worth a note. */
const EARLY = 0.1;

/** Something to draw. An empty mark is only a place for its note. */
export interface Mark extends FieldSpan {
  kind: MarkKind;
  /** A few words that follow the mark. */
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
    ...passageMarks(analysis),
    ...analysis.steps.flatMap((step, index) => stepMarks(analysis, step, index)),
    ...(answerSpan ? [{ ...toFieldSpan(analysis, answerSpan), kind: 'answer' } as const] : []),
    ...answerMarks(analysis),
    ...missingMarks(analysis),
  ];
}

function passageMarks(analysis: Analysis): Mark[] {
  return analysis.timeline.passages.flatMap(({ kind, ...span }) =>
    kind === 'work' ? [] : { ...toFieldSpan(analysis, span), kind },
  );
}

function answerMarks(analysis: Analysis): Mark[] {
  const { answers, firstRight } = analysis.timeline;
  const early = (analysis.shares.afterRight ?? 0) >= EARLY ? answers[firstRight ?? -1] : undefined;
  return answersOnTheWay(analysis).map((answer) => ({
    ...toFieldSpan(analysis, answer),
    kind: markOfAnswer(answer),
    ...(answer === early && { note: 'first right answer' }),
  }));
}

/** A step with no role and no fault has no mark. */
function stepMarks(analysis: Analysis, step: Step, index: number): Mark[] {
  const mark = { ...toFieldSpan(analysis, step), step: index };
  if (step.check === 'wrong') {
    const cause = step.cause ? CAUSE_PHRASES[step.cause] : 'wrong';
    const isFirst = analysis.firstError?.step === index;
    const note = isFirst ? `first error: ${cause}` : step.role === 'redundant' ? `${cause}, not needed` : cause;
    return [{ ...mark, kind: 'wrong', note }];
  }
  if (step.suspects && step.role !== 'redundant') {
    const names = step.suspects.map(({ name }) => name);
    return [{ ...mark, kind: 'suspect', note: `wrong here or in ${listSome(names, 2)}` }];
  }
  if (analysis.departure?.step === index && !analysis.firstError)
    return [{ ...mark, kind: 'departure', note: 'leaves the worked solution' }];
  const kind = step.check === 'inherited' && step.role !== 'redundant' ? 'inherited' : step.role;
  return kind ? [{ ...mark, kind }] : [];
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
  for (const { missing, span, isOrigin, label } of gapsOf(analysis)) {
    const mark: Mark = {
      ...span,
      start: isOrigin ? span.start : span.end,
      kind: missing.mentioned ? 'mentioned' : 'missing',
    };
    const key = [mark.field, mark.start, mark.end, label].join();
    const group = groups.get(key) ?? { mark, label, names: [] };
    groups.set(key, group);
    group.names.push(missing.name);
  }
  return [...groups.values()].flatMap(({ mark, label, names }) => {
    if (names.length > MOST_NOTES) names.splice(MOST_NOTES - 1, Infinity, `${names.length - MOST_NOTES + 1} more`);
    return names.map((name, index) => ({
      ...mark,
      start: index === 0 ? mark.start : mark.end,
      // In a worked solution the marked text is the name.
      note: mark.field === 'solution' ? label : `${label}: ${name}`,
    }));
  });
}
