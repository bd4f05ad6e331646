import type { ChartDescription } from '../../src/report/charts/chart';
import { isContinuous } from '../../src/report/grouping';

export interface XAxis {
  /** Where each group lies. Numbers keep their true spacing. */
  positions: number[];
  /** The least distance between two groups. */
  gap: number;
  continuous: boolean;
  /** The index of the group with no value, which no line leads to; or -1. */
  detached: number;
}

export function placeGroups({ groups, ownAxis }: ChartDescription): XAxis {
  const detached = groups.indexOf(null);
  const numbers = groups.filter((group) => typeof group === 'number');
  if (ownAxis || !isContinuous(groups)) {
    return { positions: groups.map((_, index) => index), gap: 1, continuous: isContinuous(groups), detached };
  }
  const gap = Math.min(...numbers.slice(1).map((number, index) => number - (numbers[index] ?? 0)));
  const beyond = Math.max(...numbers) + 2 * gap;
  return {
    positions: groups.map((group) => (typeof group === 'number' ? group : beyond)),
    gap,
    continuous: true,
    detached,
  };
}
