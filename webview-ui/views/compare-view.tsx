import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { differenceChart } from '../../src/report/charts/difference';
import type { Comparison, PairedTest } from '../../src/report/comparison';
import type { Series } from '../../src/report/dataset';
import { formatCount, formatInterval, formatP, formatValue, plural } from '../../src/report/format';
import { groupLabel, isGrouped } from '../../src/report/grouping';
import { ChartCard } from '../charts/chart-card';
import { IconButton } from '../controls/icon-button';
import { Message } from '../controls/message';
import { Select, type Choice } from '../controls/select';
import type { Browser } from '../state/use-browser';
import type { Compared } from '../state/use-comparison';
import { GroupingSelect } from './grouping-select';

export function CompareView({ browser, compared }: { browser: Browser; compared: Compared }): JSX.Element {
  const { report, update } = browser;
  const { a, b, comparison } = compared;
  const chart = useMemo(() => differenceChart(comparison, a.label, b.label), [compared]);
  const choices = report.series.map(({ series }): Choice<string> => [series.key, series.shortLabel]);
  const swap = () => update({ seriesA: b.key, seriesB: a.key });
  const picker = (name: string, own: Series, other: Series, choose: (key: string) => void) => (
    <label class="side-picker">
      <b>{name}</b>
      <Select
        label={`Series ${name}`}
        value={own.key}
        choices={choices}
        onChange={(key) => (key === other.key ? swap() : choose(key))}
      />
    </label>
  );

  return (
    <>
      <div class="toolbar">
        {picker('A', a, b, (key) => update({ seriesA: key, seriesB: b.key }))}
        <IconButton icon="arrow-swap" label="Swap A and B" onClick={swap} />
        {picker('B', b, a, (key) => update({ seriesA: a.key, seriesB: key }))}
        <GroupingSelect browser={browser} />
      </div>
      {comparison.overall ? (
        <>
          <Verdict test={comparison.overall} unpaired={comparison.unpaired} />
          <div class="charts halves">
            <ChartCard browser={browser} chart={chart} />
            <TestTable browser={browser} comparison={comparison} />
          </div>
        </>
      ) : (
        <Message>
          These two have no graded problem in common. Problems are paired by their text, so run both on the same
          problems.
        </Message>
      )}
    </>
  );
}

function Verdict({ test: { difference, interval, p, pairs }, unpaired }: { test: PairedTest; unpaired: number }) {
  const lead = `${difference > 0 ? 'B' : 'A'} leads by ${Math.abs(100 * difference).toFixed(1)} points`;
  return (
    <p class="verdict">
      <b>{difference === 0 ? 'A and B are level' : lead}</b> on {plural(pairs, 'shared problem')}
      {p < 0.05 || difference === 0 ? '.' : ', which chance could explain.'}{' '}
      <span class="muted">
        B − A: {formatInterval(interval, 'difference')} at 95%; p {p < 0.001 ? '' : '= '}
        {formatP(p)}, exact paired test.
        {unpaired > 0 && ` ${plural(unpaired, 'problem')} graded in only one left out.`}
      </span>
    </p>
  );
}

function TestTable({ browser: { axis, update }, comparison }: { browser: Browser; comparison: Comparison }) {
  return (
    <table class="numbers" aria-label="Paired tests">
      <thead>
        <tr>
          {[
            isGrouped([...comparison.groups.keys()]) ? axis : '',
            'Problems',
            'A',
            'B',
            'B − A',
            'A better',
            'B better',
          ].map((title) => (
            <th>{title}</th>
          ))}
          <th title="Exact sign test, which is McNemar's with one sample a problem. Not corrected for the number of rows.">
            p
          </th>
        </tr>
      </thead>
      <tbody>
        {[...comparison.groups].map(([group, test]) => (
          <tr>
            <th scope="row">
              <button class="link" title="List these problems" onClick={() => update({ filter: { group } })}>
                {groupLabel(group, comparison.groups.size)}
              </button>
            </th>
            <td>{formatCount(test.pairs)}</td>
            <td>{formatValue(test.accuracyA, 'share')}</td>
            <td>{formatValue(test.accuracyB, 'share')}</td>
            <td>{formatValue(test.difference, 'difference')}</td>
            <td>{formatCount(test.betterA)}</td>
            <td>{formatCount(test.betterB)}</td>
            <td>{test.p < 0.05 ? <b>{formatP(test.p)}</b> : formatP(test.p)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
