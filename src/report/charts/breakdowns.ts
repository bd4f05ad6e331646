import type { Cause, Outcome } from '../../trace/analysis';
import type { Estimate, Figures } from '../figures';
import type { Filter } from '../filter';
import { CAUSE_LABELS, OUTCOME_LABELS, type Unit } from '../format';
import type { Report } from '../tally';
import type { ChartDescription, Layer } from './chart';

interface Breakdown {
  title: string;
  note: string;
  unit: Unit;
  slices: { label: string; colour: Layer['colour']; filter: Filter; read: (figures: Figures) => Estimate | null }[];
}

export const BREAKDOWNS = {
  outcomes: {
    title: 'Outcomes',
    note: 'How each trace ended.',
    unit: 'share',
    slices: (Object.keys(OUTCOME_LABELS) as Outcome[]).map((outcome) => ({
      label: OUTCOME_LABELS[outcome],
      colour: `outcome-${outcome}`,
      filter: { outcome },
      read: (figures) => share(figures.outcomes[outcome], figures.traces),
    })),
  },
  roles: {
    title: 'Steps',
    note: 'Mean steps in a trace, by role.',
    unit: 'count',
    slices: [
      { label: 'Necessary', colour: 'necessary', filter: {}, read: (figures) => figures.mean('necessary') },
      { label: 'Repeat', colour: 'repeat', filter: { trait: 'repeat' }, read: (figures) => figures.mean('repeat') },
      {
        label: 'Redundant',
        colour: 'faint',
        filter: { trait: 'redundant' },
        read: (figures) => figures.mean('redundant'),
      },
    ],
  },
  missing: {
    title: 'Missing',
    note: 'Mean needed parameters for which no value was read.',
    unit: 'count',
    slices: [
      {
        label: 'Stated',
        colour: 0,
        filter: { trait: 'missingStated' },
        read: (figures) => figures.mean('missingStated'),
      },
      {
        label: 'Totals',
        colour: 1,
        filter: { trait: 'missingTotals' },
        read: (figures) => figures.mean('missingTotals'),
      },
    ],
  },
  causes: {
    title: 'First errors',
    note: 'Traces by the cause of their first error.',
    unit: 'share',
    slices: (Object.keys(CAUSE_LABELS) as Cause[]).map((cause, colour) => ({
      label: CAUSE_LABELS[cause],
      colour,
      filter: { cause },
      read: (figures) => share(figures.causes[cause], figures.traces - figures.outcomes.error),
    })),
  },
} satisfies Record<string, Breakdown>;

export type BreakdownName = keyof typeof BREAKDOWNS;

/** A stacked chart for each series that is not `hidden`, all on one scale. Empty where every slice is zero. */
export function breakdownCharts(
  report: Report,
  name: BreakdownName,
  hidden: readonly string[] = [],
): ChartDescription[] {
  const { note, unit, slices }: Breakdown = BREAKDOWNS[name];
  const { groups } = report;
  const shown = report.series.filter(({ series }) => !hidden.includes(series.key));
  const used = slices.filter(({ read }) => shown.some(({ overall }) => read(overall)?.value));
  if (used.length === 0) return [];

  const heightOf = (figures: Figures) => used.reduce((sum, { read }) => sum + (read(figures)?.value ?? 0), 0);
  const ceiling = shown.flatMap((one) => [...one.groups.values()].map(heightOf)).reduce((a, b) => Math.max(a, b));
  return shown.map((one) => ({
    id: `${name}-${report.series.indexOf(one) + 1}`,
    title: one.series.label,
    note,
    kind: 'stacks',
    unit,
    groups,
    ceiling,
    layers: used.map(({ label, colour, filter, read }) => ({
      label,
      colour,
      style: 'solid',
      filter: { ...filter, series: one.series.key },
      points: groups.map((group) => {
        const figures = one.groups.get(group);
        return figures ? read(figures) : null;
      }),
    })),
  }));
}

function share(count: number, n: number): Estimate | null {
  return n === 0 ? null : { value: count / n, n };
}
