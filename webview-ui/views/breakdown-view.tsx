import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { breakdownCharts, BREAKDOWNS, type BreakdownName } from '../../src/report/charts/breakdowns';
import { ChartCard } from '../charts/chart-card';
import { Swatch } from '../charts/swatch';
import { Message } from '../controls/message';
import { Switch } from '../controls/switch';
import type { Browser } from '../state/use-browser';
import { GroupingSelect } from './grouping-select';

const NAMES = Object.keys(BREAKDOWNS) as BreakdownName[];

export function BreakdownView({ browser }: { browser: Browser }): JSX.Element {
  const { report, state, update } = browser;
  const { breakdown, hidden } = state;
  const charts = useMemo(() => breakdownCharts(report, breakdown, hidden), [report, breakdown, hidden]);
  return (
    <>
      <div class="toolbar">
        <Switch
          label="Breakdown"
          value={breakdown}
          choices={NAMES.map((name) => [name, BREAKDOWNS[name].title])}
          onChange={(breakdown) => update({ breakdown })}
        />
        <GroupingSelect browser={browser} />
      </div>
      <ul class="legend" aria-label="Legend">
        {charts[0]?.layers.map(({ label, colour }) => (
          <li>
            <Swatch colour={colour} square />
            {label}
          </li>
        ))}
      </ul>
      <div class="charts">
        {charts.map((chart) => (
          <ChartCard key={chart.id} browser={browser} chart={chart} />
        ))}
      </div>
      {charts.length === 0 && <Message>There are none in the series that are ticked under Trends.</Message>}
    </>
  );
}
