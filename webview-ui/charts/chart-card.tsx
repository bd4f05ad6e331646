import type { ActiveElement, Chart } from 'chart.js';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { captionOf, type ChartDescription } from '../../src/report/charts/chart';
import type { Filter } from '../../src/report/filter';
import { IconButton } from '../controls/icon-button';
import type { Browser } from '../state/use-browser';
import { ChartNumbers, type ChartProps } from './chart-numbers';
import { createChart, draw } from './draw';
import { usePalette } from './palette';
import { toPng } from './png';
import { useInView } from './use-in-view';

export function ChartCard({ browser, chart }: { browser: Browser; chart: ChartDescription }): JSX.Element {
  const { host, update } = browser;
  const axis = chart.ownAxis ?? browser.axis;
  const [asNumbers, setAsNumbers] = useState(false);
  const pick = (filter: Filter) => update({ filter, query: '' });
  const save = () => void host.call('saveImage', chart.id, toPng(chart, axis));
  const View = asNumbers ? ChartNumbers : ChartCanvas;
  return (
    <figure class={chart.ownAxis ? 'chart wide' : 'chart'} aria-label={chart.title}>
      <header>
        <h3 title={chart.title}>{chart.title}</h3>
        <IconButton
          icon="table"
          label="Show the numbers"
          pressed={asNumbers}
          onClick={() => setAsNumbers(!asNumbers)}
        />
        <IconButton icon="save" label="Save as PNG" onClick={save} />
      </header>
      <View chart={chart} axis={axis} onPick={pick} />
      <figcaption>{captionOf(chart)}</figcaption>
    </figure>
  );
}

function ChartCanvas({ chart: description, axis, onPick }: ChartProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart>(null);
  const palette = usePalette();
  // Most charts are scrolled away, and all of them change with each batch of rows.
  const inView = useInView(canvas);

  useEffect(() => {
    if (!canvas.current || !inView) return;
    const filterAt = (elements: ActiveElement[]): Filter | undefined => {
      const picked = elements.find(({ datasetIndex }) => description.layers[datasetIndex]?.filter);
      return picked && { ...description.layers[picked.datasetIndex]?.filter, group: description.groups[picked.index] };
    };
    draw((chart.current ??= createChart(canvas.current)), description, axis, palette, {
      onHover: (_, elements, { canvas }) => canvas.classList.toggle('pickable', filterAt(elements) !== undefined),
      onClick: (_, elements) => {
        const filter = filterAt(elements);
        if (filter) onPick(filter);
      },
    });
  }, [description, axis, palette, inView]);
  useEffect(() => () => chart.current?.destroy(), []);

  return (
    <div class="chart-canvas">
      <canvas ref={canvas} role="img" aria-label={`${description.title} by ${axis}`} />
    </div>
  );
}
