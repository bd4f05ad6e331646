import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { layerName } from '../../src/report/charts/chart';
import { layOut, spotAt, type Layout, type Spot } from '../../src/report/drawing/layout';
import { Plot } from '../../src/report/drawing/plot';
import { describeEstimate } from '../../src/report/format';
import { describeGroup, isGrouped } from '../../src/report/grouping';
import { useSize } from '../controls/use-size';
import type { ChartProps } from './chart-numbers';
import { Swatch } from './swatch';

/** How far each key moves among the layers, and among the groups. */
const MOVES: Record<string, [layers: number, groups: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** A chart as wide as its room. The pointer or the arrow keys go to a point, and a click or Enter picks it. */
export function ChartPicture({ chart, axis, onPick }: ChartProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const width = Math.floor(useSize(frame).width);

  const layout = useMemo(
    () => (width > 0 ? layOut(chart, 'screen', width, Math.min(220, Math.max(130, Math.round(width / 2)))) : null),
    [chart, width],
  );
  const plot = useMemo(() => layout && <Plot layout={layout} axis={axis} />, [layout, axis]);

  // A spot is looked up again in each layout, since a growing file changes the chart under the pointer.
  const [last, setLast] = useState<Spot>();
  const spot =
    last && layout?.spots.flat().find(({ layer, group }) => group === last.group && isSame(layer, last.layer));

  const under = ({ clientX, clientY }: MouseEvent) => {
    const { x = 0, y = 0 } = frame.current?.getBoundingClientRect() ?? {};
    return layout ? spotAt(layout, clientX - x, clientY - y) : undefined;
  };
  const pick = (picked?: Spot) => picked?.layer.filter && onPick(picked.layer, picked.group);
  const onKeyDown = (event: KeyboardEvent) => {
    const move = MOVES[event.key];
    if (move && layout) setLast(moved(layout, spot, ...move));
    else if (event.key === 'Enter' || event.key === ' ') pick(spot);
    else if (event.key === 'Escape') setLast(undefined);
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={frame}
      class={spot?.layer.filter ? 'chart-picture pickable' : 'chart-picture'}
      role="application"
      aria-label={`Points of ${chart.title}. The arrow keys move, and Enter lists a point's traces.`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerMove={(event) => setLast(under(event))}
      onPointerLeave={() => setLast(undefined)}
      onBlur={() => setLast(undefined)}
      onClick={(event) => pick(under(event))}
    >
      {layout && (
        <svg width={width} height={layout.height} role="img" aria-label={`${chart.title} by ${axis}`}>
          {plot}
          {spot && <circle class="halo" cx={spot.x} cy={middleOf(spot, layout)} r={7} />}
        </svg>
      )}
      <div aria-live="polite">{layout && spot && <Tooltip spot={spot} layout={layout} axis={axis} />}</div>
    </div>
  );
}

function Tooltip({ spot, layout, axis }: { spot: Spot; layout: Layout; axis: string }) {
  const { chart, width, height } = layout;
  const [value, size] = describeEstimate(spot.estimate, chart.unit);
  const y = middleOf(spot, layout);
  // It moves left by as much of its own width as the spot is of the chart's, so it never leaves the chart.
  const beside = { left: `${spot.x}px`, translate: `${(-100 * spot.x) / width}%` };
  const clear = y < height / 2 ? { top: `${y + 12}px` } : { bottom: `${height - y + 12}px` };
  return (
    <div class="chart-tooltip" role="tooltip" style={{ ...beside, ...clear }}>
      {isGrouped(chart.groups) && <b>{describeGroup(axis, spot.group)}</b>}
      <div>
        <Swatch colour={spot.layer.colour} square={chart.kind === 'stacks'} />
        {layerName(spot.layer)}
      </div>
      <div>
        {value} <span class="muted">· {size}</span>
      </div>
    </div>
  );
}

function isSame(one: Spot['layer'], other: Spot['layer']): boolean {
  return one.colour === other.colour && layerName(one) === layerName(other);
}

function middleOf({ y, base }: Spot, { form }: Layout): number {
  return form === 'stacks' ? (y + base) / 2 : y;
}

/** The spot so many layers on in the same group, or so many groups on in the same layer. With none yet, the first. */
function moved({ spots }: Layout, from: Spot | undefined, layers: number, groups: number): Spot | undefined {
  if (!from) return spots.flat()[0];
  const row = spots.flat().filter((spot) => (layers === 0 ? spot.layer === from.layer : spot.group === from.group));
  return row[Math.max(0, Math.min(row.length - 1, row.indexOf(from) + layers + groups))];
}
