import type { Span } from '../../problem/graph';
import { filterPacked, joined, mapPacked } from '../../problem/lists';
import type { Analysis, ReachedAnswer, Shares, Step, Timeline } from '../analysis';
import type { Findings } from '../judgement/findings';
import type { PartText } from '../parts';
import { disjoint, inWhole, lengthOf } from '../spans';
import { passagesOf } from './passages';

export function timelineOf(
  texts: PartText[],
  { parts, answers, steps }: Findings,
  outcome: Analysis['outcome'],
): Timeline {
  const indexOf = (found: number) => (found < 0 ? null : found);
  const firstRight = indexOf(answers.findIndex(({ right }) => right));
  const firstFinal = indexOf(answers.findIndex(({ final }) => final));
  // Checking starts where the trace first has its final answer or, if it ends on none, the right one.
  const settled = answerAt(answers, firstFinal ?? firstRight);
  const byPart = mapPacked(texts, (text, at) => {
    const { name } = text;
    // A response after reasoning is the write-up, however often the answer was reached before.
    const reached = at === 0 && settled?.part === name ? settled.end : Infinity;
    const progress = filterPacked(
      steps,
      ({ part, parameter, role }) => part === name && parameter !== null && role === 'necessary',
    );
    return passagesOf(
      text,
      parts[at]!.stretches,
      reached,
      mapPacked(progress, ({ end }) => end),
    );
  });
  const passages = joined(byPart);
  return {
    answers,
    firstRight,
    firstFinal,
    passages,
    // One that is wrong only for being unreduced still ends on the right answer.
    lost: answerAt(answers, firstRight)?.final === false && (outcome === 'wrong' || outcome === 'no-answer'),
    neverStopped: firstRight !== null && outcome === 'truncated',
    loop: passages.some(({ kind }) => kind === 'loop'),
  };
}

/** The shares of the text that follow from the timeline and the steps' roles. */
export function timelineShares(texts: PartText[], timeline: Timeline, steps: Step[]): Omit<Shares, 'unread'> {
  const { answers, passages, firstRight, firstFinal } = timeline;
  const length = lengthOf(texts);
  const after = (answer: ReachedAnswer | undefined) => (answer ? 1 - inWhole(texts, answer).end / length : null);
  const final = answerAt(answers, firstFinal);
  const right = answerAt(answers, firstRight);
  // We cannot pick an expression or a word out of the working, so finding it only at the end says little.
  const reached =
    final && typeof final.value === 'string' && final === answers.at(-1) && texts[0]!.name === 'reasoning'
      ? undefined
      : final;

  const wasted: Span[] = [];
  for (const step of steps) if (step.role === 'repeat' || step.role === 'redundant') wasted.push(inWhole(texts, step));
  for (const { part, start, end, kind } of passages) {
    const isLate = reached?.part === part && end > reached.end && (part === 'reasoning' || kind !== 'work');
    if (kind === 'loop' || isLate)
      wasted.push(inWhole(texts, { part, start: kind === 'loop' ? start : Math.max(start, reached!.end), end }));
  }
  const size = disjoint(wasted).reduce((sum, { start, end }) => sum + end - start, 0);
  const isKnown = reached !== undefined || timeline.loop || steps.some(({ role }) => role !== null);
  return {
    wasted: isKnown ? size / length : null,
    afterAnswer: after(reached),
    afterRight: after(right === final ? reached : right),
  };
}

function answerAt(answers: ReachedAnswer[], index: number | null): ReachedAnswer | undefined {
  return index === null ? undefined : answers[index];
}
