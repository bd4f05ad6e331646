import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { GraphNode } from '../../src/report/graph-picture';
import type { StructureLayer } from '../../src/report/structure';
import { Canvas } from './canvas';
import type { DrawingProps } from './graph-drawing';
import { symbolOf } from './layout';
import { ParameterMark } from './parameter-mark';
import { layOutAcross, layOutDown, type StructureLayout } from './structure-layout';

/** How far along a link its symbol stands. Links that cross tend to do so in the middle. */
const SYMBOL_AT = 0.68;

/** Items in their layers, and a link for each stated parameter in the colour that it has in the dependency graph. */
export function StructureDrawing(props: DrawingProps & { layers: readonly StructureLayer[] }): JSX.Element {
  const { layers, nodes, fit, onReveal } = props;
  const layouts = useMemo(() => [layOutDown(layers), layOutAcross(layers)] as const, [layers]);
  // The needed links are drawn last, on top.
  const links = nodes.filter(({ total }) => !total).sort((a, b) => Number(isNeeded(a)) - Number(isNeeded(b)));
  return (
    <Canvas label="Structure graph" layouts={layouts} fit={fit}>
      {(layout) => (
        <>
          {layout.headings.map(({ text, x, y }) => (
            <text class="layer-name" x={x} y={y}>
              {text}
            </text>
          ))}
          {links.map((node) => (
            <Link key={node.id} node={node} layout={layout} onReveal={onReveal} />
          ))}
          {[...layout.items].map(([name, { text, x, y, width, height }]) => (
            <g class="item">
              <title>{name}</title>
              <rect x={x} y={y} width={width} height={height} rx={3} />
              <text x={x + width / 2} y={y + height / 2}>
                {text}
              </text>
            </g>
          ))}
        </>
      )}
    </Canvas>
  );
}

function Link({
  node,
  layout,
  onReveal,
}: { node: GraphNode; layout: StructureLayout } & Pick<DrawingProps, 'onReveal'>) {
  const from = layout.items.get(node.owner)?.exit;
  const to = layout.items.get(node.item)?.entry;
  if (!from || !to) return null;
  const path = `M${from.x} ${from.y}L${to.x} ${to.y}`;
  return (
    <ParameterMark node={node} shape="link" onReveal={onReveal}>
      <path class="target" d={path} />
      <path class="line" d={path} />
      <text x={from.x + SYMBOL_AT * (to.x - from.x)} y={from.y + SYMBOL_AT * (to.y - from.y)}>
        {node.state !== 'inherited' && symbolOf(node)}
      </text>
    </ParameterMark>
  );
}

function isNeeded({ state }: GraphNode): boolean {
  return state !== 'unused' && state !== 'redundant';
}
