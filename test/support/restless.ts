import type { TraceRecord } from '../../src/trace/record';

/** Paragraphs from which to put together a long chain of thought. */
export const BEADS = {
  problem: 'Ida has 12 bags of 15 beads, and gives 24 beads away. How many beads are left?',
  answer: '156',
};
export const WORK = 'The bags hold 12 * 15 = 180 beads. So the beads that are left come to 180 - 24 = 156.';
export const CHECK =
  'Wait, let me check that. Ten bags hold 10 * 15 = 150 beads, and two more bags hold 2 * 15 = 30 beads, which makes ' +
  '150 + 30 = 180 in all. Giving some away must leave fewer than that, and it does, so nothing looks out of place.';
export const OTHER_WAY =
  'Alternatively, she could take the gift evenly from the bags, which is 24 / 12 = 2 from each of them. Every bag ' +
  'then holds 15 - 2 = 13 beads, and twelve such bags hold 12 * 13 = 156 beads between them, just as before.';
export const CHANGE = 'Hmm, but perhaps the gift came from somewhere else. Then the answer is 180.';
export const STUCK = 'Wait, maybe the gift came from the bags. But maybe it did not. I should read the problem again.';

export function restless(paragraphs: string[], response: string): TraceRecord {
  return { ...BEADS, reasoning: paragraphs.join('\n\n'), response };
}

export const LOST = restless(
  [WORK, CHECK, OTHER_WAY, CHECK.replace('Ten', 'Those ten'), OTHER_WAY.replace('she', 'Ida'), `${CHECK} ${CHANGE}`],
  'The answer is 180.',
);
