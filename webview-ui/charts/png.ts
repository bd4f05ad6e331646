import { captionOf, type ChartDescription } from '../../src/report/charts/chart';
import { createChart, draw } from './draw';
import { readPalette } from './palette';

/** The chart as base64 PNG: on white whatever the theme, with its title and legend, at a resolution fit for print. */
export function toPng(description: ChartDescription, axis: string): string {
  const palette = readPalette('print');
  const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 400 });
  const fixed = { responsive: false, devicePixelRatio: 3 };
  const chart = createChart(canvas, fixed);
  const color = palette.colour('foreground');
  draw(chart, description, axis, palette, {
    ...fixed,
    layout: { padding: 16 },
    plugins: {
      title: { display: true, text: description.title, color, align: 'start', font: { size: 15 }, padding: 0 },
      subtitle: {
        display: true,
        text: captionOf(description),
        color: palette.colour('muted'),
        align: 'start',
        padding: { top: 2, bottom: 14 },
      },
      legend: { display: true, position: 'bottom', labels: { color, usePointStyle: true, boxHeight: 7, padding: 14 } },
    },
  });
  chart.ctx.globalCompositeOperation = 'destination-over';
  chart.ctx.fillStyle = palette.colour('background');
  chart.ctx.fillRect(0, 0, canvas.width, canvas.height);
  const url = chart.toBase64Image();
  chart.destroy();
  return url.slice(url.indexOf(',') + 1);
}
