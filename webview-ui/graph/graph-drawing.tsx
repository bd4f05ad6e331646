import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { GraphNode } from '../../src/report/graph-picture';
import { Canvas } from './canvas';
import { layOut } from './layout';
import { ParameterMark } from './parameter-mark';

export interface DrawingProps {
  nodes: readonly GraphNode[];
  fit: boolean;
  onReveal: (step: number) => void;
}

export function GraphDrawing({ nodes, fit, onReveal }: DrawingProps): JSX.Element {
  const layouts = useMemo(() => [layOut(nodes, 'TB'), layOut(nodes, 'LR')] as const, [nodes]);
  return (
    <Canvas label="Dependency graph" layouts={layouts} fit={fit}>
      {(layout) => (
        <>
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
          {layout.nodes.map(({ node, lines, x, y, width, height }) => (
            <ParameterMark key={node.id} node={node} shape="node" onReveal={onReveal}>
              <rect
                x={x - width / 2}
                y={y - height / 2}
                width={width}
                height={height}
                rx={node.total ? height / 2 : 3}
              />
              {lines.map((line, index) => (
                <text x={x} y={y + 13 * (index - (lines.length - 1) / 2)}>
                  {line}
                </text>
              ))}
            </ParameterMark>
          ))}
        </>
      )}
    </Canvas>
  );
}
