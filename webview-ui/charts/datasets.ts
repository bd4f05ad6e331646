import type { ChartDataset } from 'chart.js';
import type { ChartDescription } from '../../src/report/charts/chart';
import { shapeOf, type Palette } from './palette';
import type { XAxis } from './x-axis';

const DASHES = { solid: [], dotted: [2, 3], guide: [6, 4] };

export function lineDatasets({ layers, groups }: ChartDescription, axis: XAxis, palette: Palette): ChartDataset[] {
  const withIntervals = layers.filter(({ points }) => points.some((point) => point?.interval));
  const spread = axis.continuous
    ? layers.filter((layer) => withIntervals.includes(layer))
    : layers.filter((layer) => layer.filter);
  return layers.map((layer) => {
    const colour = palette.colour(layer.colour);
    const guide = layer.style === 'guide';
    // Series stand a little apart where their intervals, or points with no line to follow, would hide one another.
    const rank = spread.indexOf(layer);
    const shift = rank < 0 ? 0 : (rank - (spread.length - 1) / 2) * axis.gap * Math.min(0.13, 0.6 / spread.length);
    const loneGuide = guide && !axis.continuous;
    return {
      type: 'lineWithErrorBars',
      label: layer.label,
      data: layer.points.map((point, index) => ({
        x: (axis.positions[index] ?? 0) + shift,
        y: point?.value ?? NaN,
        ...(point?.interval && { yMin: point.interval[0], yMax: point.interval[1] }),
      })),
      showLine: axis.continuous,
      spanGaps: true,
      clip: false,
      segment: { borderColor: ({ p1DataIndex }) => (groups[p1DataIndex] === null ? 'transparent' : undefined) },
      borderColor: colour,
      borderWidth: guide ? 1.25 : 1.75,
      borderDash: DASHES[layer.style],
      backgroundColor: layer.style === 'solid' ? colour : palette.colour('background'),
      pointStyle: guide ? 'line' : shapeOf(layer.colour),
      pointBorderWidth: guide && !loneGuide ? 0 : 1.5,
      pointRadius: loneGuide ? 16 : guide ? 0 : groups.length > 30 ? 1.5 : 3,
      pointHoverRadius: loneGuide ? 16 : guide ? 0 : 5,
      errorBarColor: fade(colour),
      errorBarLineWidth: 1,
      errorBarWhiskerColor: fade(colour),
      errorBarWhiskerLineWidth: 1,
      errorBarWhiskerSize: 4,
    } as ChartDataset<'lineWithErrorBars'>;
  });
}

export function stackDatasets({ layers }: ChartDescription, axis: XAxis, palette: Palette): ChartDataset[] {
  return layers.map((layer) => ({
    type: 'bar',
    label: layer.label,
    data: layer.points.map((point, index) => ({ x: axis.positions[index] ?? 0, y: point?.value ?? 0 })),
    backgroundColor: palette.colour(layer.colour),
    // A hairline between slices keeps neighbours apart for readers who cannot tell their colours.
    borderColor: palette.colour('background'),
    borderWidth: { top: 1 },
    maxBarThickness: 48,
    categoryPercentage: 0.85,
    pointStyle: 'rect',
  }));
}

function fade(colour: string): string {
  return `color-mix(in srgb, ${colour} 55%, transparent)`;
}
