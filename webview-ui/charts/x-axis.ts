import type { Group } from '../../src/report/grouping';

export interface XAxis {
  /** Where each group lies. Numbers keep their true spacing. */
  positions: number[];
  /** The least distance between two groups. */
  gap: number;
  /** Whether a line from one group to the next means anything. */
  continuous: boolean;
}

export function placeGroups(groups: readonly Group[]): XAxis {
  const numbers = groups.filter((group) => typeof group === 'number');
  if (numbers.length < 2 || groups.some((group) => typeof group === 'string')) {
    return { positions: groups.map((_, index) => index), gap: 1, continuous: false };
  }
  const gap = Math.min(...numbers.slice(1).map((number, index) => number - (numbers[index] ?? 0)));
  const beyond = Math.max(...numbers) + 2 * gap;
  return { positions: groups.map((group) => (typeof group === 'number' ? group : beyond)), gap, continuous: true };
}
