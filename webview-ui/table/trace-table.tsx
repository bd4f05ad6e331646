import type { JSX } from 'preact';
import type { TraceRow } from '../../src/report/dataset';
import type { MeanName } from '../../src/report/figures';
import { CAUSE_LABELS, formatCount, formatName, formatValue, plural } from '../../src/report/format';
import { isGrouped } from '../../src/report/grouping';
import { countSteps, hasReply, type Summary } from '../../src/report/summary';
import { sharedStart } from '../../src/report/short-names';
import { Swatch } from '../charts/swatch';
import { Message } from '../controls/message';
import type { Browser } from '../state/use-browser';
import type { Preview } from '../state/use-preview';
import { HINTS, NameCell, OutcomeCell } from './cells';
import { FilterBar } from './filter-bar';
import { StripCell } from './strip-cell';
import { VirtualTable, type Column } from './virtual-table';

export function TraceTable({ browser, preview }: { browser: Browser; preview: Preview }): JSX.Element {
  const { host, listed, state, update } = browser;
  return (
    <>
      <FilterBar browser={browser} />
      {host.texts && state.query !== '' && state.query !== host.savedState?.query && (
        <p class="search-scope muted" role="note">
          Searched every id, and the text of the {plural(host.texts.count, 'trace')} that this report holds.
        </p>
      )}
      {listed.length === 0 ? (
        <Message>No trace matches the filters.</Message>
      ) : (
        <VirtualTable
          label="Traces"
          items={listed}
          columns={browser.report.series.length > 0 ? columnsOf(browser) : problemColumns(browser)}
          position={preview.position}
          revealKey={JSON.stringify([state.selected, state.filter, state.sort, browser.searching])}
          onSelect={(row, focus) => preview.show(row, { focus })}
          sort={state.sort}
          onSort={(sort) => update({ sort })}
        />
      )}
    </>
  );
}

/** For a file whose problems have not been run. */
const problemColumns = (browser: Browser): Column<TraceRow>[] => [
  { title: 'Problem', class: 'name', sortBy: 'position', cell: (row) => <NameCell row={row} browser={browser} /> },
  { title: 'op', class: 'number', cell: ({ summary }) => summary.op },
  { title: 'Needed', class: 'number', cell: ({ summary }) => summary.necessarySteps },
];

const ANSWER_COLUMN: Column<TraceRow> = {
  title: 'Answer',
  class: 'value',
  sortBy: 'answer',
  cell: ({ summary: { answer } }) => answer !== null && formatName(answer),
};

function columnsOf(browser: Browser): Column<TraceRow>[] {
  const { report, axis, groupOf, grouping, state } = browser;
  const series = report.series.map((one) => one.series);
  const shared = sharedStart(series.map(({ shortLabel }) => shortLabel));
  const seriesColumn: Column<TraceRow> = {
    title: 'Model',
    class: 'series',
    characters: Math.max(...series.map(({ shortLabel }) => shortLabel.length)),
    sortBy: 'series',
    // A problem that has not been run may be in none of the series, and so may a row whose group is not known yet.
    cell: (row) =>
      series.includes(row.series) && (
        <span class="series-name" title={row.series.label}>
          <Swatch colour={series.indexOf(row.series)} />
          {shared && <span class="shared">{shared}</span>}
          <span>{row.series.shortLabel.slice(shared.length)}</span>
        </span>
      ),
  };
  const groupColumn: Column<TraceRow> = {
    title: grouping.by === 'steps' ? 'Needed' : axis,
    class: { op: 'number slim', steps: 'number', field: 'value' }[grouping.by],
    sortBy: 'group',
    cell: groupOf,
  };
  // A column that no trace has a value for would only take room from the rest.
  const ifKnown = (mean: MeanName, ...columns: Column<TraceRow>[]) =>
    report.series.some(({ overall }) => overall.mean(mean)) ? columns : [];
  return [
    {
      title: 'Outcome',
      class: 'outcome-column',
      sortBy: 'outcome',
      cell: ({ summary }) => <OutcomeCell trace={summary} />,
    },
    {
      title: 'Trace',
      hint: 'Sorts in file order',
      class: 'name',
      sortBy: 'position',
      cell: (row) => <NameCell row={row} browser={browser} />,
    },
    ...(series.length > 1 ? [seriesColumn] : []),
    ...(isGrouped(report.groups) ? [groupColumn] : []),
    ...(state.filter.problem === undefined ? [] : [ANSWER_COLUMN]),
    ...ifKnown('fileReward', {
      title: 'Reward',
      class: 'number reward',
      sortBy: 'reward',
      cell: ({ summary: { fileReward } }) => fileReward !== null && formatValue(fileReward, 'reward'),
    }),
    {
      title: 'Steps',
      hint: 'The steps of the reasoning or of the response, whichever has more',
      class: 'number steps',
      sortBy: 'steps',
      cell: ({ summary }) => hasReply(summary) && count(countSteps(summary)),
    },
    {
      title: '',
      hint: 'The steps in order, or the passages where steps have no roles',
      class: 'strip-column',
      cell: ({ summary }) => <StripCell trace={summary} />,
    },
    ...ifKnown(
      'repeat',
      { title: 'Repeat', class: 'number roomy', sortBy: 'repeat', cell: ({ summary }) => count(summary.repeat) },
      {
        title: 'Redundant',
        class: 'number broad roomy',
        sortBy: 'redundant',
        cell: ({ summary }) => count(summary.redundant),
      },
    ),
    ...ifKnown('parameterHit', {
      title: 'Missing',
      class: 'number',
      sortBy: 'missing',
      cell: ({ summary }) => hasReply(summary) && missingCount(summary),
    }),
    {
      title: 'Wasted',
      hint: HINTS.wasted,
      class: 'number',
      sortBy: 'wasted',
      cell: ({ summary }) => percent(summary.wasted),
    },
    {
      title: 'After',
      hint: HINTS.afterAnswer,
      class: 'number short',
      sortBy: 'afterAnswer',
      cell: ({ summary }) => percent(summary.afterAnswer),
    },
    {
      title: 'Tokens',
      hint: HINTS.tokens,
      class: 'number tokens',
      sortBy: 'tokens',
      cell: ({ summary: { tokens, tokensEstimated } }) =>
        tokens !== null && (tokensEstimated ? '~' : '') + formatCount(tokens),
    },
    {
      title: 'First error',
      class: 'cause',
      sortBy: 'cause',
      cell: ({ summary: { cause } }) => cause && CAUSE_LABELS[cause],
    },
  ];
}

/** Zeros fade, so that the eye finds the rest. */
function count(value: number | null, unit = '') {
  return value !== null && <span class={value === 0 ? 'zero' : undefined}>{formatCount(value) + unit}</span>;
}

function percent(share: number | null) {
  return count(share && Math.round(100 * share), '%');
}

/** A parameter that the trace names may be our blind spot and not the model's omission, so it shows more quietly. */
function missingCount({ missing, missingMentioned, basis }: Summary) {
  if (basis === 'trace') return null;
  if (missingMentioned === 0) return count(missing);
  const hint = `The trace names ${missingMentioned} of them, but CoT Lens read no value`;
  return (
    <span class="muted" title={hint}>
      {missing}?
    </span>
  );
}
