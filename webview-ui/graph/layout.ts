import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';
import { MARKS } from '../../src/document/legend';
import type { GraphNode } from '../../src/report/graph-picture';

export interface PlacedNode {
  node: GraphNode;
  lines: string[];
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  nodes: PlacedNode[];
  edges: { to: GraphNode; path: string }[];
}

const NODE_HEIGHT = 36;
const LONGEST_LINE = 24;
/** In pixels: about the widest that a character of the nodes' font is on average. */
const CHARACTER_WIDTH = 6.3;

/** What went amiss has the symbol that it has in the trace's text. */
export function symbolOf({ state }: GraphNode): string | undefined {
  return state === 'necessary' || state === 'redundant' || state === 'unused' ? undefined : MARKS[state].symbol;
}

/** Places the nodes so that values flow down or to the right, towards the question. */
export function layOut(nodes: readonly GraphNode[], rankdir: 'TB' | 'LR'): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir, nodesep: 12, edgesep: 8, ranksep: rankdir === 'TB' ? 22 : 30, marginx: 6, marginy: 6 });
  const boxes = nodes.map((node) => {
    const lines = linesOf(node);
    const box = {
      x: 0,
      y: 0,
      width: Math.max(...lines.map(widthOf)),
      height: NODE_HEIGHT,
    };
    graph.setNode(String(node.id), box);
    return { node, lines, box };
  });
  const links = nodes.flatMap((to) =>
    to.inputs
      .filter((from) => graph.hasNode(String(from)))
      .map((from) => {
        const label: EdgeLabel = {};
        graph.setEdge(String(from), String(to.id), label);
        return { to, label };
      }),
  );
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: boxes.map(({ node, lines, box }) => ({ node, lines, ...box })),
    edges: links.map(({ to, label }) => ({ to, path: curveThrough(label.points ?? []) })),
  };
}

/** The width of a box around a line of text. */
export function widthOf(line: string): number {
  return 22 + CHARACTER_WIDTH * line.length;
}

export function shorten(text: string): string {
  return text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE - 1)}…` : text;
}

function linesOf(node: GraphNode): string[] {
  const { owner, item, name, value, written } = node;
  const equals =
    written !== null
      ? ` = ${shorten(written)}, not ${shorten(value ?? '?')}`
      : value !== null
        ? ` = ${shorten(value)}`
        : '';
  const symbol = symbolOf(node)?.concat(' ') ?? '';
  return owner ? [`${symbol}${shorten(owner)}'s`, shorten(item) + equals] : [symbol + shorten(name) + equals];
}

/** Rounds each corner by using it as the control point of a curve between its neighbouring midpoints. */
function curveThrough(points: Point[]): string {
  const segments = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x} ${y}`;
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  });
  return segments.join('');
}
