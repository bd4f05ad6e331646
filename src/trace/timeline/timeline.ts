import { mapPacked } from '../../problem/map-packed';
import type { Analysis, PartSpan, ReachedAnswer, Shares, Step, Timeline } from '../analysis';
import type { Findings } from '../judgement/findings';
import type { PartText } from '../parts';
import { passagesOf } from './passages';

export function timelineOf(
  texts: PartText[],
  { parts, answers, steps }: Findings,
  outcome: Analysis['outcome'],
): Timeline {
  const indexOf = (found: number) => (found < 0 ? null : found);
  const firstRight = indexOf(answers.findIndex(({ right }) => right));
  const firstFinal = indexOf(answers.findIndex(({ final }) => final));
  // A trace that was cut off has no final answer, and goes on from the last one that it proposed.
  const settled = answers[firstFinal ?? firstRight ?? -1];
  const passages = mapPacked(texts, ({ name, text }, at) => {
    // A response after reasoning is the write-up, however often the answer was reached before.
    const reached = at === 0 && settled?.part === name ? settled.end : Infinity;
    const progress = steps.filter(({ part, parameter, role }) => part === name && parameter && role === 'necessary');
    return passagesOf(
      name,
      text.length,
      parts[at]!.stretches,
      reached,
      mapPacked(progress, ({ end }) => end),
    );
  }).flat();
  return {
    answers,
    firstRight,
    firstFinal,
    passages,
    lost: firstRight !== null && (outcome === 'wrong' || outcome === 'no-answer'),
    neverStopped: firstRight !== null && outcome === 'truncated',
    loop: passages.some(({ kind }) => kind === 'loop'),
  };
}

/** The shares of the text that follow from the timeline and the steps' roles. */
export function timelineShares(texts: PartText[], timeline: Timeline, steps: Step[]): Omit<Shares, 'unread'> {
  const { answers, passages, firstRight, firstFinal } = timeline;
  const length = texts.reduce((sum, { text }) => sum + text.length, 0);
  const offsetOf = ({ part }: PartSpan) => (part === texts[0]!.name ? 0 : texts[0]!.text.length);
  const after = (answer: ReachedAnswer | undefined) => (answer ? 1 - (offsetOf(answer) + answer.end) / length : null);
  const final = answers[firstFinal ?? -1];
  // We cannot pick an expression or a word out of the working, so finding it only at the end says little.
  const reached =
    final && typeof final.value === 'string' && final === answers.at(-1) && texts[0]!.name === 'reasoning'
      ? undefined
      : final;

  const wasted: PartSpan[] = steps.filter(({ role }) => role === 'repeat' || role === 'redundant');
  for (const { part, start, end, kind } of passages) {
    const isLate = reached?.part === part && end > reached.end && (part === 'reasoning' || kind !== 'work');
    if (kind === 'loop' || isLate)
      wasted.push({ part, start: kind === 'loop' ? start : Math.max(start, reached!.end), end });
  }
  let [covered, size] = [0, 0];
  for (const [start, end] of wasted
    .map((span) => [offsetOf(span) + span.start, offsetOf(span) + span.end] as const)
    .sort((a, b) => a[0] - b[0])) {
    size += Math.max(0, end - Math.max(start, covered));
    covered = Math.max(covered, end);
  }
  const isKnown = reached !== undefined || timeline.loop || steps.some(({ role }) => role !== null);
  return {
    wasted: isKnown ? size / length : null,
    afterAnswer: after(reached),
    afterRight: after(answers[firstRight ?? -1] === final ? reached : answers[firstRight ?? -1]),
  };
}
