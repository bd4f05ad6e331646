import type { Estimate, Figures } from './figures';
import { formatCount, formatInterval, formatValue, plural, type Unit } from './format';
import { describeGroup, groupLabel } from './grouping';
import { CONFLICTS, type Conflict } from './summary';
import { fallsBelowHalf, type SeriesFigures } from './tally';

const show = (estimate: Estimate | null, unit: Unit) => (estimate ? formatValue(estimate.value, unit) : '–');

const COLUMNS: Record<string, (figures: Figures) => string> = {
  traces: ({ traces }) => formatCount(traces),
  accuracy: ({ accuracy }) => show(accuracy, 'share'),
  '95% interval': ({ accuracy }) => (accuracy?.interval ? formatInterval(accuracy.interval, 'share') : '–'),
  'not lucky': ({ accuracyWithoutLucky }) => show(accuracyWithoutLucky, 'share'),
  hit: (figures) => show(figures.mean('parameterHit'), 'share'),
  steps: (figures) => show(figures.mean('steps'), 'count'),
  needed: (figures) => show(figures.mean('necessarySteps'), 'count'),
  wasted: (figures) => show(figures.mean('wasted'), 'share'),
  tokens: (figures) => (figures.tokensEstimated ? '~' : '') + show(figures.mean('tokens'), 'count'),
};

/** One series as lines of aligned text: a heading row, a row for each group, and notes. */
export function textTable(series: SeriesFigures, axis: string): string[] {
  const { groups, overall } = series;
  const rowOf = (label: string, figures: Figures) => [label, ...Object.values(COLUMNS).map((cell) => cell(figures))];
  const heading = [axis, ...Object.keys(COLUMNS)];
  const rows = [heading, ...[...groups].map(([group, figures]) => rowOf(groupLabel(group, groups.size), figures))];
  if (groups.size > 1) rows.push(rowOf('all', overall));
  const widths = heading.map((_, column) => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0));
  const lines = rows.map((row) => row.map((cell, column) => cell.padStart(widths[column] ?? 0)).join('  '));

  const fall = fallsBelowHalf(series, 'accuracy');
  if (fall !== null) lines.push(`Accuracy is first below 50% at ${describeGroup(axis, fall)}.`);
  if (overall.leftOut > 0) lines.push(describeLeftOut(overall));
  for (const conflict of CONFLICTS)
    if (overall.conflicts[conflict] > 0) lines.push(describeConflicts(conflict, overall.conflicts[conflict]));
  if (overall.tokensEstimated) lines.push('~ marks token counts that are estimated.');
  return lines;
}

export function describeLeftOut({ outcomes }: Figures): string {
  const kinds = [
    outcomes.error > 0 && plural(outcomes.error, 'failed request'),
    outcomes.ungraded > 0 && plural(outcomes.ungraded, 'ungraded trace'),
  ];
  return `Accuracy leaves out ${kinds.filter(Boolean).join(' and ')}.`;
}

export function describeConflicts(conflict: Conflict, count: number): string {
  const traces = plural(count, 'trace');
  return conflict === 'verdictConflict'
    ? `The file's own verdict differs from ours on ${traces}.`
    : `The file's gold answer contradicts the problem text on ${traces}, so the text decides.`;
}
