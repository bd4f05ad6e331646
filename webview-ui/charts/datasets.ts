import type { ChartDataset, Point, ScriptableContext } from 'chart.js';
import type { IErrorBarXYDataPoint } from 'chartjs-chart-error-bars';
import type { ChartDescription, Layer } from '../../src/report/charts/chart';
import { shapeOf, type Palette } from './palette';
import type { XAxis } from './x-axis';

const DASHES = { solid: [], hollow: [2, 3], guide: [6, 4] };

/** A dataset a layer. Series are lines along a numeric axis, and bars where a line would join unrelated groups. */
export function datasetsOf(chart: ChartDescription, axis: XAxis, palette: Palette): ChartDataset[] {
  const withIntervals = chart.layers.filter(({ points }) => points.some((point) => point?.interval));
  return chart.layers.map((layer) => {
    if (chart.kind === 'stacks') return slice(layer, axis, palette);
    if (layer.style === 'guide') return guide(layer, axis, palette);
    if (!axis.continuous) return bars(layer, axis, palette);
    // Lines stand a little apart where their intervals would hide one another.
    const { length } = withIntervals;
    const place = withIntervals.includes(layer) ? withIntervals.indexOf(layer) - (length - 1) / 2 : 0;
    return line(layer, axis, palette, place * axis.gap * Math.min(0.13, 0.6 / length));
  });
}

function line(layer: Layer, axis: XAxis, palette: Palette, shift: number): ChartDataset<'lineWithErrorBars'> {
  const colour = palette.colour(layer.colour);
  // The plugin's points read these, not the `pointRadius` that its types offer.
  const size = { radius: layer.points.length > 30 ? 1.5 : 3, hoverRadius: 5 };
  return {
    type: 'lineWithErrorBars',
    ...common(layer, axis, palette, shift),
    ...joining(layer, axis),
    ...errorBars(`color-mix(in srgb, ${colour} 55%, transparent)`),
    borderWidth: 1.75,
    pointStyle: shapeOf(layer.colour),
    ...size,
  };
}

/** Among bars, a guide is a short rule across each group. */
function guide(layer: Layer, axis: XAxis, palette: Palette): ChartDataset<'line'> {
  const radius = ({ chart }: ScriptableContext<'line'>) =>
    axis.continuous ? 0 : (0.34 * chart.width) / layer.points.length;
  return {
    type: 'line',
    ...common(layer, axis, palette),
    ...joining(layer, axis),
    showLine: axis.continuous,
    order: -1,
    borderWidth: 1.25,
    pointStyle: 'line',
    pointRadius: radius,
    pointHoverRadius: radius,
  };
}

function bars(layer: Layer, axis: XAxis, palette: Palette): ChartDataset<'barWithErrorBars'> {
  return {
    type: 'barWithErrorBars',
    ...common(layer, axis, palette),
    ...errorBars(palette.colour('foreground')),
    borderWidth: layer.style === 'hollow' ? 1 : 0,
    maxBarThickness: 48,
    pointStyle: 'rect',
  };
}

function slice(layer: Layer, axis: XAxis, palette: Palette): ChartDataset<'bar', Point[]> {
  return {
    type: 'bar',
    ...common(layer, axis, palette),
    // A hairline between slices keeps neighbours apart for readers who cannot tell their colours.
    borderColor: palette.colour('background'),
    borderWidth: { top: 1 },
    maxBarThickness: 48,
    categoryPercentage: 0.85,
    pointStyle: 'rect',
  };
}

function common({ label, colour, style, points }: Layer, { positions }: XAxis, palette: Palette, shift = 0) {
  const data = points.map((point, index) => {
    const [yMin, yMax] = point?.interval ?? [];
    return { x: (positions[index] ?? 0) + shift, y: point?.value ?? NaN, ...(point?.interval && { yMin, yMax }) };
  });
  const backgroundColor = palette.colour(style === 'solid' ? colour : 'background');
  // The plugin draws no bar for a point without bounds, though its types ask for them.
  return { label, data: data as IErrorBarXYDataPoint[], borderColor: palette.colour(colour), backgroundColor };
}

function joining({ style }: Layer, { detached }: XAxis) {
  // Styling by segment restarts the dashes at every point, so it is used only where it is needed.
  const hide = ({ p1DataIndex }: { p1DataIndex: number }) => (p1DataIndex === detached ? 'transparent' : undefined);
  return {
    spanGaps: true,
    clip: false as const,
    borderDash: DASHES[style],
    ...(detached >= 0 && { segment: { borderColor: hide } }),
  };
}

function errorBars(colour: string) {
  return {
    errorBarColor: colour,
    errorBarLineWidth: 1,
    errorBarWhiskerColor: colour,
    errorBarWhiskerLineWidth: 1,
    errorBarWhiskerSize: 4,
  };
}
