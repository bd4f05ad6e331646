import assert from 'node:assert/strict';
import { breakdownCharts } from '../../../src/report/charts/breakdowns';
import { captionOf, filterOf, layerName, type ChartDescription } from '../../../src/report/charts/chart';
import { differenceChart } from '../../../src/report/charts/difference';
import { trendCharts } from '../../../src/report/charts/trends';
import { compareSeries } from '../../../src/report/comparison';
import { filterRows } from '../../../src/report/filter';
import { Tally } from '../../../src/report/tally';
import { byOp, datasetOf, reportOf, times } from './summaries';

function values(charts: ChartDescription[], id: string) {
  const layers = charts.find((chart) => chart.id === id)?.layers;
  return (
    layers &&
    Object.fromEntries(layers.map((layer) => [layerName(layer), layer.points.map((point) => point?.value ?? null)]))
  );
}

describe('charts', () => {
  it('draws a line a series, with gaps, over the chance line', () => {
    const report = reportOf([{}, { op: 4, outcome: 'wrong' }, { model: 'n', op: 4 }]);
    assert.deepEqual(values(trendCharts(report, 'ours'), 'accuracy'), { m: [1, 0], n: [null, 1], Chance: [0.1, 0.1] });
  });

  it('has no chance line without a modulus, and no chart without data', () => {
    const charts = trendCharts(reportOf([{ modulus: null, tokens: null }]), 'ours');
    assert.deepEqual(values(charts, 'accuracy'), { m: [1] });
    assert.equal(values(charts, 'tokens'), undefined);
  });

  it('keeps reasoning and response apart, in our measures and in the study’s', () => {
    const report = reportOf([{ responseSteps: 2, reasoningSteps: 7, paperSteps: 3, paperReasoningSteps: 11 }]);
    assert.deepEqual(values(trendCharts(report, 'ours'), 'steps'), {
      'm (response)': [2],
      'm (reasoning)': [7],
      'Necessary steps': [2],
    });
    assert.deepEqual(values(trendCharts(report, 'paper'), 'study-steps'), {
      'm (response)': [3],
      'm (reasoning)': [11],
      'Necessary steps': [2],
    });
  });

  it('keeps a series’ colour when another is hidden', () => {
    const report = reportOf([{}, { model: 'n' }]);
    const [line] = trendCharts(report, 'ours', [report.series[0]!.series.key])[0]!.layers;
    assert.deepEqual([line?.label, line?.colour], ['n', 1]);
  });

  it('says that tokens are estimated, and how many traces a point has', () => {
    const chart = trendCharts(reportOf([{ tokensEstimated: true }, {}]), 'ours').find(({ id }) => id === 'tokens')!;
    assert.equal(chart.title, 'Tokens (estimated)');
    assert.match(captionOf(chart), /n\s=\s2\.$/);
  });

  it('counts one problem in the singular', () => {
    const [accuracy] = trendCharts(reportOf([{ problem: 1 }, { problem: 1 }]), 'ours');
    assert.match(captionOf(accuracy!), /n\s=\s2, on 1 problem\.$/);
  });

  it('splits missing parameters into stated ones and totals', () => {
    const charts = breakdownCharts(reportOf([{ missing: 3, missingTotals: 2 }, {}]), 'missing');
    assert.deepEqual(values(charts, 'missing-1'), { Stated: [0.5], Totals: [1] });
  });

  it('stands ungrouped series side by side in one breakdown, whose bars list their traces', () => {
    const traces = [{ model: 'a' }, { model: 'b' }, { model: 'b', outcome: 'wrong' }] as const;
    const dataset = datasetOf(traces.map((trace) => ({ ...trace, op: null })));
    const charts = breakdownCharts(new Tally(dataset, byOp).report(), 'outcomes');
    assert.deepEqual(
      charts.map(({ groups }) => groups),
      [['a', 'b']],
    );
    assert.deepEqual(values(charts, 'breakdown-outcomes'), { Correct: [1, 0.5], Wrong: [0, 0.5] });
    const behind = filterRows(dataset.rows(), filterOf(charts[0]!, charts[0]!.layers[0]!, 'b'), byOp);
    assert.deepEqual(
      behind.map(({ index }) => index),
      [1],
    );
  });

  it('says what k is, and does not rule out luck where there is no graph', () => {
    const charts = trendCharts(reportOf(times(4, { problem: 0, basis: 'trace' })), 'ours');
    assert.match(captionOf(charts.find(({ id }) => id === 'pass-at-k')!), /k\s=\s4 samples/);
    assert.equal(values(charts, 'accuracy-without-lucky'), undefined);
  });

  it('counts under a chart of samples only the problems that it is a mean of', () => {
    const charts = trendCharts(reportOf([0, 0, 0, 1, 1, 1, 2, 2, 3].map((problem) => ({ problem }))), 'ours');
    const counted = (id: string) => charts.find((chart) => chart.id === id)!.layers[0]!.points[0]!.n;
    assert.deepEqual(['pass-at-k', 'all-right', 'majority'].map(counted), [2, 3, 4]);
  });

  it('has a difference for each group that a problem comes in, and pairs one whose groups disagree', () => {
    const differences = (traces: Parameters<typeof datasetOf>[0]) => {
      const dataset = datasetOf(traces.map((trace) => ({ ...trace, problem: 0 })));
      const [a, b] = dataset.series();
      const { groups, layers } = differenceChart(compareSeries(dataset.rows(), a!, b!, byOp), 'm', 'n');
      return groups.map((group, index) => [group, layers[0]!.points[index]!.value]);
    };
    const ofA = [{ op: 1, outcome: 'wrong' }, { op: 2 }, { op: 3 }] as const;
    const ofB = [
      { model: 'n', op: 1 },
      { model: 'n', op: 2, outcome: 'wrong' },
    ] as const;
    assert.deepEqual(differences([...ofA, ...ofB]), [
      [1, 1],
      [2, -1],
    ]);
    assert.deepEqual(differences([ofA[2], ofB[1]]), [[3, -1]]);
  });

  it('filters to exactly the traces that a bar counts', () => {
    const dataset = datasetOf([
      {},
      { outcome: 'wrong', cause: 'total' },
      { op: 4, cause: 'misread' },
      { model: 'n', outcome: 'truncated' },
    ]);
    const report = new Tally(dataset, byOp).report();
    for (const { layers, groups } of [...breakdownCharts(report, 'outcomes'), ...breakdownCharts(report, 'causes')]) {
      for (const { filter, points } of layers) {
        const listed = groups.map((group) => filterRows(dataset.rows(), { ...filter, group }, byOp).length);
        assert.deepEqual(
          listed,
          points.map((point) => (point ? point.value * point.n : 0)),
        );
      }
    }
  });
});
