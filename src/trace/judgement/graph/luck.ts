import type { Missing } from '../../analysis';
import type { Findings } from '../findings';

/**
 * Whether a right answer on a graph would be luck: it follows a first error, or the trace goes wrong elsewhere and
 * never touches what the answer rests on. An answer with no working at all may have been worked out unseen.
 */
export function isUnearned({ firstError, steps, necessarySteps }: Findings, missing: Missing[]): boolean {
  if (firstError) return true;
  const skipsAll = missing.length > 0 && missing.length === necessarySteps! - 1;
  return skipsAll && missing.every(({ mentioned }) => !mentioned) && steps.some(({ check }) => check === 'wrong');
}
