import { findAnswer } from '../answer/find/find-answer';
import { congruent } from '../problem/value';
import type { Analysis } from './analysis';

/** In characters: how near to its end reasoning states its answer. */
const CLOSING = 400;

/** Whether the response gives the answer that the reasoning reached last. Null unless we read one in each. */
export function answersAgree({ graph, parts, timeline, answer, answerSpan }: Analysis): boolean | null {
  const [reasoning] = parts;
  if (reasoning?.name !== 'reasoning' || answerSpan?.part !== 'response') return null;
  const last = timeline.answers.findLast(({ part }) => part === 'reasoning');
  // On a graph the reasoning's answers are its steps, and it may still close by stating another.
  const closing = graph && findAnswer(reasoning.text.slice(last?.end).slice(-CLOSING), { onGraph: true });
  if (!closing?.stated || typeof closing.value === 'string') return last?.final ?? null;
  return answer !== null && typeof answer !== 'string' && congruent(closing.value, answer, graph!.modulus);
}
