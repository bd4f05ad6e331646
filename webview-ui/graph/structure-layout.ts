import type { Point } from '@dagrejs/dagre';
import type { StructureLayer } from '../../src/report/structure';
import type { Size } from '../controls/use-size';
import { shorten, widthOf } from './layout';

export interface PlacedItem extends Point, Size {
  text: string;
  /** Where links from its owners end, and where those to its own items start. */
  entry: Point;
  exit: Point;
}

export interface StructureLayout extends Size {
  /** Each is placed by the start of its baseline. */
  headings: (Point & { text: string })[];
  items: Map<string, PlacedItem>;
}

const MARGIN = 6;
const ITEM_HEIGHT = 20;
const ITEM_GAP = 8;
const HEADING_HEIGHT = 16;
/** The room for the links between two layers. */
const LAYER_GAP = 52;

/** A row for each layer, with its name on the left. */
export function layOutDown(layers: readonly StructureLayer[]): StructureLayout {
  const left = MARGIN + Math.max(...layers.map(({ name }) => (name ? widthOf(shorten(name)) - ITEM_GAP : 0)));
  const spanOf = (items: string[]) => items.reduce((sum, item) => sum + widthOf(shorten(item)) + ITEM_GAP, -ITEM_GAP);
  const widest = Math.max(...layers.map(({ items }) => spanOf(items)));
  const layout = emptyLayout(left + widest, MARGIN + layers.length * (ITEM_HEIGHT + LAYER_GAP) - LAYER_GAP);
  layers.forEach(({ name, items }, row) => {
    const y = MARGIN + row * (ITEM_HEIGHT + LAYER_GAP);
    if (name) layout.headings.push({ text: shorten(name), x: MARGIN, y: y + 14 });
    let x = left + (widest - spanOf(items)) / 2;
    for (const item of items) {
      const text = shorten(item);
      const width = widthOf(text);
      const [entry, exit] = [y, y + ITEM_HEIGHT].map((edge) => ({ x: x + width / 2, y: edge })) as [Point, Point];
      layout.items.set(item, { text, x, y, width, height: ITEM_HEIGHT, entry, exit });
      x += width + ITEM_GAP;
    }
  });
  return layout;
}

/** A column for each layer, with its name on top. */
export function layOutAcross(layers: readonly StructureLayer[]): StructureLayout {
  const pitch = ITEM_HEIGHT + 2 * ITEM_GAP;
  const most = Math.max(...layers.map(({ items }) => items.length));
  const widths = layers.map(({ name, items }) => Math.max(...[name ?? '', ...items].map(shorten).map(widthOf)));
  const right = widths.reduce((sum, width) => sum + width + LAYER_GAP, MARGIN - LAYER_GAP);
  const layout = emptyLayout(right, MARGIN + HEADING_HEIGHT + (most - 1) * pitch + ITEM_HEIGHT);
  let x = MARGIN;
  layers.forEach(({ name, items }, column) => {
    const width = widths[column] ?? 0;
    if (name) layout.headings.push({ text: shorten(name), x, y: MARGIN + 10 });
    items.forEach((item, row) => {
      const y = MARGIN + HEADING_HEIGHT + (row + (most - items.length) / 2) * pitch;
      const [entry, exit] = [x, x + width].map((edge) => ({ x: edge, y: y + ITEM_HEIGHT / 2 })) as [Point, Point];
      layout.items.set(item, { text: shorten(item), x, y, width, height: ITEM_HEIGHT, entry, exit });
    });
    x += width + LAYER_GAP;
  });
  return layout;
}

function emptyLayout(right: number, bottom: number): StructureLayout {
  return { width: right + MARGIN, height: bottom + MARGIN, headings: [], items: new Map() };
}
