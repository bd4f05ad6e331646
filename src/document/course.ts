import type { Analysis, PartSpan, Passage, PassageKind, ReachedAnswer } from '../trace/analysis';
import { inWhole, lengthOf } from '../trace/spans';
import { MARKS, type MarkKind } from './legend';
import { capitalize, percent } from './phrases';

/** A run of cells in the map of a trace. Work has no mark. */
export interface MapRun {
  text: string;
  kind: MarkKind | null;
}

/** In cells: what fits on a line where two traces are compared beside the browser. */
const MAP_WIDTH = 30;
/** In characters. A shorter trace is taken in at a glance. */
const SHORTEST_MAPPED = 1000;
const WORK_CELL = '▁';

/** "Right answer at 31%, then checked 4 times and changed". Empty for a short trace that stops at its answer. */
export function courseOf(analysis: Analysis): string {
  const { answers, firstRight, firstFinal, passages, lost, neverStopped } = analysis.timeline;
  const first = answers[firstRight ?? firstFinal ?? -1];
  const later = passages.filter((passage) => !first || endOf(analysis, passage) > endOf(analysis, first));
  const count = (kind: PassageKind) => later.filter((passage) => passage.kind === kind).length;
  const looped = later.reduce((sum, { kind, start, end }) => sum + (kind === 'loop' ? end - start : 0), 0);
  const loop = looped > 0 && `looped for ${percent(looped / lengthOf(analysis.parts))} of the text`;
  if (!first) return loop ? capitalize(loop) : '';

  const events = [
    count('check') > 0 && `checked ${times(count('check'))}`,
    count('detour') > 0 && `tried another way ${times(count('detour'))}`,
    loop,
    lost && (analysis.answer === null ? 'gave no answer' : 'changed'),
    neverStopped && 'never stopped',
  ].filter((event) => typeof event === 'string');
  if (events.length === 0 && mapOf(analysis).length === 0) return '';
  const last = events.pop();
  const sequel = last ? `, then ${events.join(', ')}${events.length > 0 ? ' and ' : ''}${last}` : '';
  const place = percent(endOf(analysis, first) / lengthOf(analysis.parts));
  return `${firstRight === null ? 'Final' : 'Right'} answer at ${place}${first.inferred ? ' (inferred)' : ''}${sequel}`;
}

/** The trace in one line: a cell shows an answer that lies in it, or else the passage at its middle. */
export function mapOf(analysis: Analysis): MapRun[] {
  const { passages, answers, firstRight } = analysis.timeline;
  const length = lengthOf(analysis.parts);
  if (length < SHORTEST_MAPPED || (passages.every(({ kind }) => kind === 'work') && answers.length < 2)) return [];
  let at = 0;
  const cells = Array.from({ length: MAP_WIDTH }, (_, cell): MarkKind | null => {
    while (at < passages.length - 1 && endOf(analysis, passages[at]!) < ((cell + 0.5) * length) / MAP_WIDTH) at++;
    const { kind } = passages[at]!;
    return kind === 'work' ? null : kind;
  });
  // An answer that is only said again would hide the passages around it.
  const news = answers.filter(
    (answer, index) => index === answers.length - 1 || answer.value !== answers[index - 1]?.value,
  );
  for (const answer of [...news, ...answers.slice(firstRight ?? Infinity).slice(0, 1)])
    cells[Math.min(MAP_WIDTH - 1, Math.floor((endOf(analysis, answer) * MAP_WIDTH) / length))] = markOfAnswer(answer);

  const runs: MapRun[] = [];
  for (const kind of cells) {
    if (runs.length === 0 || runs.at(-1)!.kind !== kind) runs.push({ text: '', kind });
    runs.at(-1)!.text += kind ? MARKS[kind].symbol : WORK_CELL;
  }
  return runs;
}

/** The answers that get a mark. On a graph they are steps, and a trace that goes straight to its answer needs none. */
export function answersOnTheWay({ graph, answerSpan, timeline: { answers, passages } }: Analysis): ReachedAnswer[] {
  const isStraight = passages.every(({ kind }) => kind === 'work') && answers.every(({ final }) => final);
  return graph || isStraight
    ? []
    : answers.filter(({ part, start }) => part !== answerSpan?.part || start !== answerSpan.start);
}

export function markOfAnswer({ right }: ReachedAnswer): MarkKind {
  return right === null ? 'proposal' : right ? 'rightAnswer' : 'wrongAnswer';
}

/** "Check · 1,240 characters · 6% of the trace" */
export function describePassage(analysis: Analysis, { kind, start, end }: Passage): string {
  const size = end - start;
  return `${capitalize(kind)} · ${size.toLocaleString('en-US')} characters · ${percent(size / lengthOf(analysis.parts))} of the trace`;
}

function times(count: number): string {
  return count === 1 ? 'once' : count === 2 ? 'twice' : `${count} times`;
}

function endOf({ parts }: Analysis, span: PartSpan): number {
  return inWhole(parts, span).end;
}
