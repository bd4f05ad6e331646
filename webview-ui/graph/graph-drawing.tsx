import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { GraphNode, NodeState } from '../../src/report/graph-picture';
import { layOut, type Layout, type PlacedNode } from './layout';

export const STATE_LABELS: Record<NodeState, string> = {
  necessary: 'Needed',
  wrong: 'Wrong',
  inherited: 'Inherited',
  missing: 'Missing',
  redundant: 'Redundant',
  unused: 'Unused',
};

/** Below this scale the names cannot be read, so the drawing scrolls instead. */
const SMALLEST_SCALE = 0.72;

interface Props {
  nodes: readonly GraphNode[];
  /** Shrinks the drawing until all of it shows, however small that is. */
  fit: boolean;
  onReveal: (step: number) => void;
}

export function GraphDrawing({ nodes, fit, onReveal }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 1, height: 1 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setRoom(entry.target.getBoundingClientRect()));
    if (frame.current) observer.observe(frame.current, { box: 'border-box' });
    return () => observer.disconnect();
  }, []);

  const [down, across] = useMemo(() => [layOut(nodes, 'TB'), layOut(nodes, 'LR')], [nodes]);
  const scaleOf = ({ width, height }: Layout) => Math.min(1, (room.width - 2) / width, (room.height - 2) / height);
  const layout = scaleOf(across) > scaleOf(down) ? across : down;
  const scale = Math.max(fit ? 0 : SMALLEST_SCALE, scaleOf(layout));

  useLayoutEffect(() => {
    const ofInterest = ['.wrong', '.missing', '.asked'].map((selector) => frame.current?.querySelector(selector));
    const [node, view] = [ofInterest.find(Boolean), frame.current].map((element) => element?.getBoundingClientRect());
    // Not scrollIntoView, which would also scroll the editor's frames around this page.
    if (node && view)
      frame.current?.scrollBy(
        node.x - view.x + (node.width - view.width) / 2,
        node.y - view.y + (node.height - view.height) / 2,
      );
  }, [layout, scale]);

  return (
    <div class="graph" ref={frame}>
      <svg
        role="group"
        aria-label="Dependency graph"
        viewBox={`0 0 ${layout.width} ${layout.height}`}
        width={layout.width * scale}
        height={layout.height * scale}
      >
        <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {layout.edges.map(({ to, path }) => (
          <path
            class={to.state === 'redundant' || to.state === 'unused' ? 'edge faint' : 'edge'}
            d={path}
            marker-end="url(#arrow)"
          />
        ))}
        {layout.nodes.map((placed) => (
          <Node key={placed.node.id} {...placed} onReveal={onReveal} />
        ))}
      </svg>
    </div>
  );
}

function Node({ node, lines, x, y, width, height, onReveal }: PlacedNode & Pick<Props, 'onReveal'>) {
  const { name, state, total, asked, explanation, step } = node;
  const facts = [STATE_LABELS[state].toLowerCase(), total && 'a total', asked && 'asked for']
    .filter(Boolean)
    .join(', ');
  const reveal = () => step !== null && onReveal(step);
  return (
    <g
      class={`node ${state}${asked ? ' asked' : ''}`}
      transform={`translate(${x} ${y})`}
      role={step === null ? 'img' : 'button'}
      tabindex={step === null ? undefined : 0}
      aria-label={`${name}: ${facts}`}
      onClick={reveal}
      onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && reveal()}
    >
      <title>{[`${name}: ${facts}`, explanation].filter(Boolean).join('\n')}</title>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={total ? height / 2 : 3} />
      {lines.map((line, index) => (
        <text y={13 * (index - (lines.length - 1) / 2)}>{line}</text>
      ))}
    </g>
  );
}
