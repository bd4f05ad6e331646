import type { Answer, Question } from '../answer';
import { findAnswer } from './find-answer';
import { markersFromEnd } from './markers';

/** In characters: how much of the text around a marker is read for its answer. */
const BEFORE = 16;
const AFTER = 180;
/** Bounds the work on a text that repeats its answer without end. The earliest are kept. */
const MOST_MARKERS = 200;

/** Every answer that a text marks as one in the sentences before `end`, in order, be it a thought on the way. */
export function statedAnswers(text: string, question: Question, end: number): Answer[] {
  const answers: Answer[] = [];
  for (const marker of [...markersFromEnd(text.slice(0, end))].reverse().slice(0, MOST_MARKERS)) {
    const from = Math.max(marker.start - BEFORE, answers.at(-1)?.end ?? 0);
    if (marker.start < from) continue;
    const rest = marker.kind === 'box' ? '' : text.slice(marker.end, marker.end + AFTER);
    const reach = /^\s*[^\n]*?(?:[.?!](?= |$)|$)/m.exec(rest)![0].length;
    if (marker.end + reach > end) continue;
    const answer = findAnswer(text.slice(from, marker.end + reach), { question, cutOff: true });
    if (answer) answers.push(Object.assign(answer, { start: from + answer.start, end: from + answer.end }));
  }
  return answers;
}
