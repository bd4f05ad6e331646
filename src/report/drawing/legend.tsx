import type { JSX } from 'preact';
import { capitalize } from '../../document/phrases';
import type { ChartDescription, Layer } from '../charts/chart';
import { grid, paragraph, shifted, type Block } from './blocks';
import { FONT_SIZE, formOf } from './layout';
import { Line, Shapes, Slices } from './marks';
import { across, rectangle } from './shapes';
import { LINE_HEIGHT, textWidth, wrap } from './text';

type Entry = Pick<Layer, 'label' | 'colour' | 'style'>;

const SIZE = FONT_SIZE.paper;
const MIDDLE = (LINE_HEIGHT * SIZE) / 2;
const KEY_WIDTH = 26;
const INDENT = KEY_WIDTH + 6;
const COLUMN_GAP = 14;

/** Names each series once and in full, and then what the styles of line mean. It takes the height that it needs. */
export function legend(charts: ChartDescription[], width: number): Block {
  const layers = charts.flatMap(({ layers }) => layers);
  const form = formOf(charts[0]!);
  const series = layers
    .filter(({ style }) => style !== 'guide')
    .map(({ label, colour }): Entry => ({ label, colour, style: 'solid' }));
  const variants = layers.flatMap(({ variant, style }): Entry[] =>
    variant ? [{ label: capitalize(variant), colour: 'neutral', style }] : [],
  );
  const styles = [...variants, ...layers.filter(({ style }) => style === 'guide')];

  const keyOf = (layer: Entry, index: number): JSX.Element => {
    const look = { layer, medium: 'paper' } as const;
    if (form === 'stacks') return <Slices {...look} index={index} path={rectangle(0, KEY_WIDTH, 2, 2 * MIDDLE - 1)} />;
    return (
      <>
        {(form === 'lines' || layer.style === 'guide') && <Line {...look} path={across(0, KEY_WIDTH, MIDDLE)} />}
        {layer.style !== 'guide' && <Shapes {...look} at={[[KEY_WIDTH / 2, MIDDLE]]} />}
      </>
    );
  };
  const table = (entries: Entry[]): Block => {
    const blocks = entries.map((entry, index) => {
      const { height, content } = paragraph(wrap(entry.label, width - INDENT, SIZE), SIZE);
      return {
        height,
        content: (
          <g class="legend-entry">
            {keyOf(entry, index)}
            {shifted(INDENT, 0, content)}
          </g>
        ),
      };
    });
    const pitch = INDENT + Math.max(...entries.map(({ label }) => textWidth(label, SIZE))) + COLUMN_GAP;
    return grid(blocks, { columns: Math.max(1, Math.floor((width + COLUMN_GAP) / pitch)), pitch, gap: 2 });
  };
  const tables = [series, styles].filter(({ length }) => length > 0).map((entries) => table(distinct(entries)));
  return grid(tables, { gap: 6 });
}

function distinct(entries: Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [`${entry.colour} ${entry.label}`, entry])).values()];
}
