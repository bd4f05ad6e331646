import {
  BarController,
  BarElement,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  SubTitle,
  Title,
  Tooltip,
} from 'chart.js';
import type { ChartOptions, ScaleOptions } from 'chart.js';
import {
  BarWithErrorBar,
  BarWithErrorBarsController,
  LineWithErrorBarsController,
  PointWithErrorBar,
} from 'chartjs-chart-error-bars';
import type { ChartDescription } from '../../src/report/charts/chart';
import { describeEstimate, formatCount } from '../../src/report/format';
import { describeGroup, groupLabel, isGrouped } from '../../src/report/grouping';
import { datasetsOf } from './datasets';
import type { Palette } from './palette';
import { placeGroups, type XAxis } from './x-axis';

Chart.register(BarController, BarElement, BarWithErrorBarsController, BarWithErrorBar);
Chart.register(LineController, LineWithErrorBarsController, LineElement, PointElement, PointWithErrorBar);
Chart.register(LinearScale, Legend, Title, SubTitle, Tooltip);

const LONGEST_TICK = 16;

export function createChart(canvas: HTMLCanvasElement, options: ChartOptions = {}): Chart {
  return new Chart(canvas, {
    type: 'bar',
    data: { datasets: [] },
    options: { animation: false, maintainAspectRatio: false, ...options },
  });
}

/** Makes `chart` show a description. `extra` adds what only the screen or only an exported image has. */
export function draw(
  chart: Chart,
  description: ChartDescription,
  axisName: string,
  palette: Palette,
  extra: ChartOptions,
): void {
  const { kind, groups, layers, unit } = description;
  const axis = placeGroups(description);
  Chart.defaults.font.family = palette.font;
  chart.data.datasets = datasetsOf(description, axis, palette);
  chart.options = {
    animation: false,
    maintainAspectRatio: false,

    interaction: {
      mode: 'nearest',
      intersect: kind === 'stacks',
      axis: kind === 'series' && !axis.continuous ? 'x' : 'xy',
    },
    scales: { x: xScale(description, axis, axisName, palette), y: yScale(description, palette) },
    ...extra,
    // Automatic padding would make room all round for a guide's rule, which is a very wide point.
    layout: { autoPadding: false, padding: { top: 8, right: 6 }, ...extra.layout },
    plugins: {
      legend: { display: false },
      tooltip: {
        backgroundColor: palette.colour('hover-background'),
        borderColor: palette.colour('control-border'),
        borderWidth: 1,
        titleColor: palette.colour('foreground'),
        bodyColor: palette.colour('foreground'),
        cornerRadius: 4,
        usePointStyle: true,
        boxPadding: 4,
        callbacks: {
          title: ([item]) => (isGrouped(groups) ? describeGroup(axisName, groups[item?.dataIndex ?? 0] ?? null) : ''),
          label: ({ datasetIndex, dataIndex }) => {
            const layer = layers[datasetIndex];
            const point = layer?.points[dataIndex];
            return point ? [layer.label, ...describeEstimate(point, unit)] : [];
          },
        },
      },
      ...extra.plugins,
    },
  };
  chart.update();
}

function xScale(
  { groups, kind }: ChartDescription,
  { positions, gap }: XAxis,
  name: string,
  palette: Palette,
): ScaleOptions<'linear'> {
  const color = palette.colour('muted');
  const labelAt = (position: number) => {
    const label = groupLabel(groups[positions.indexOf(position)] ?? null, groups.length);
    return label.length > LONGEST_TICK ? `${label.slice(0, LONGEST_TICK - 1)}…` : label;
  };
  return {
    type: 'linear',
    stacked: kind === 'stacks',
    offset: false,
    min: Math.min(...positions) - gap / 2,
    max: Math.max(...positions) + gap / 2,
    afterBuildTicks: (scale) => (scale.ticks = positions.map((value) => ({ value }))),
    ticks: {
      color,
      font: { size: 11 },
      maxRotation: groups.some((group) => typeof group === 'string') ? 40 : 0,
      autoSkipPadding: 6,
      callback: (position) => labelAt(Number(position)),
    },
    title: { display: isGrouped(groups), text: name, color, font: { size: 11 }, padding: 0 },
    grid: { offset: false, drawOnChartArea: false, tickLength: 4, tickColor: palette.colour('grid') },
    border: { color: palette.colour('grid') },
  };
}

function yScale({ kind, unit, ceiling, layers }: ChartDescription, palette: Palette): ScaleOptions<'linear'> {
  const highest =
    ceiling ??
    Math.max(...layers.flatMap(({ points }) => points.map((point) => point?.interval?.[1] ?? point?.value ?? 0)));
  const label = (value: number) =>
    unit === 'count' || unit === 'reward'
      ? formatCount(value)
      : `${formatCount(100 * value)}${unit === 'share' ? '%' : ''}`;
  return {
    type: 'linear',
    stacked: kind === 'stacks',
    beginAtZero: true,
    suggestedMax: ceiling ?? (unit === 'count' ? 1 : 0.1),
    max: unit === 'share' && highest > 0.6 ? 1 : undefined,
    ticks: {
      color: palette.colour('muted'),
      font: { size: 11 },
      maxTicksLimit: 6,
      padding: 6,
      callback: (value) => label(Number(value)),
    },
    grid: {
      drawTicks: false,
      color: ({ tick }) => palette.colour(unit === 'difference' && tick.value === 0 ? 'guide' : 'grid'),
    },
    border: { display: false },
  };
}
