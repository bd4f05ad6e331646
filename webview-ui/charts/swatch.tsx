import type { JSX } from 'preact';
import type { Layer } from '../../src/report/charts/chart';
import { cssColour, shapeOf } from './palette';

const OUTLINES = {
  circle: 'M5 1a4 4 0 1 0 0 8a4 4 0 1 0 0-8',
  rect: 'M1.5 1.5h7v7h-7z',
  triangle: 'M5 .5L9.5 9h-9z',
  rectRot: 'M5 0l5 5l-5 5l-5-5z',
  crossRot: 'M2 .5l3 3l3-3L9.5 2l-3 3l3 3L8 9.5l-3-3l-3 3L.5 8l3-3l-3-3z',
};

/** The mark that a series or a slice has in the charts. */
export function Swatch({ colour, square }: { colour: Layer['colour']; square?: boolean }): JSX.Element {
  return (
    <svg class="swatch" viewBox="0 0 10 10" aria-hidden="true" style={{ fill: cssColour(colour) }}>
      <path d={OUTLINES[square ? 'rect' : shapeOf(colour)]} />
    </svg>
  );
}
