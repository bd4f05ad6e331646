import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { trendCharts, type Measures } from '../../src/report/charts/trends';
import { ChartCard } from '../charts/chart-card';
import { Message } from '../controls/message';
import { choicesOf } from '../controls/select';
import { Switch } from '../controls/switch';
import type { Browser } from '../state/use-browser';
import { GroupingSelect } from './grouping-select';
import { SeriesTable } from './series-table';

const MEASURES = choicesOf<Measures>({ ours: 'Our measures', thinking: 'Thinking', paper: "The study's" });

export function TrendsView({ browser }: { browser: Browser }): JSX.Element {
  const { report, state, update } = browser;
  const { measures, hidden } = state;
  const charts = useMemo(() => trendCharts(report, measures, hidden), [report, measures, hidden]);
  return (
    <>
      <div class="toolbar">
        <Switch label="Measures" value={measures} choices={MEASURES} onChange={(measures) => update({ measures })} />
        <GroupingSelect browser={browser} />
      </div>
      <SeriesTable browser={browser} />
      <div class="charts">
        {charts.map((chart) => (
          <ChartCard key={chart.id} browser={browser} chart={chart} />
        ))}
      </div>
      {charts.length === 0 && <Message>The series that are ticked have nothing to chart.</Message>}
    </>
  );
}
