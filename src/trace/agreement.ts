import type { Analysis } from './analysis';

/** Whether the response gives the answer that the reasoning reached last. Null unless we read one in each. */
export function answersAgree({ timeline, answerSpan }: Analysis): boolean | null {
  if (answerSpan?.part !== 'response') return null;
  return timeline.answers.findLast(({ part }) => part === 'reasoning')?.final ?? null;
}
