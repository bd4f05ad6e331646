import { useMemo } from 'preact/hooks';
import { compareSeries, type Comparison } from '../../src/report/comparison';
import type { Series } from '../../src/report/dataset';
import type { Browser } from './use-browser';

export interface Compared {
  a: Series;
  b: Series;
  comparison: Comparison;
}

/** The two chosen series, else the first two. Null with fewer than two, and while another tab is open. */
export function useComparison({ report, rows, groupOf, state }: Browser): Compared | null {
  const all = state.tab === 'compare' ? report.series.map(({ series }) => series) : [];
  const a = all.find(({ key }) => key === state.seriesA) ?? all[0];
  const others = all.filter((series) => series !== a);
  const b = others.find(({ key }) => key === state.seriesB) ?? others[0];
  return useMemo(
    () => (a && b ? { a, b, comparison: compareSeries(rows, a, b, groupOf) } : null),
    [rows, a, b, groupOf],
  );
}
