import { useEffect, useState } from 'preact/hooks';
import type { Layer } from '../../src/report/charts/chart';

/** How many `--series-N` colours the theme defines. */
const COLOURS = 7;

/** A series also has a shape, so colour is never its only mark. With five shapes a pair recurs after 35 series. */
const SHAPES = ['circle', 'rect', 'triangle', 'rectRot', 'crossRot'] as const;

export function shapeOf(colour: Layer['colour']): (typeof SHAPES)[number] {
  return (typeof colour === 'number' && SHAPES[colour % SHAPES.length]) || 'circle';
}

export function cssColour(colour: Layer['colour']): string {
  return typeof colour === 'number' ? `var(--series-${colour % COLOURS})` : `var(--${colour})`;
}

export interface Palette {
  font: string;
  colour: (colour: Layer['colour']) => string;
}

/** A canvas cannot use CSS variables, so we resolve them on an element. `className` may select another theme. */
export function readPalette(className = ''): Palette {
  const resolve = (property: 'color' | 'fontFamily', value: string) => {
    const probe = document.body.appendChild(Object.assign(document.createElement('i'), { className, hidden: true }));
    probe.style[property] = value;
    const resolved = getComputedStyle(probe)[property];
    probe.remove();
    return resolved;
  };
  const known = new Map<Layer['colour'], string>();
  return {
    font: resolve('fontFamily', 'inherit'),
    colour(colour) {
      const resolved = known.get(colour) ?? resolve('color', cssColour(colour));
      known.set(colour, resolved);
      return resolved;
    },
  };
}

/** The current theme's palette, read again when the editor's or the system's theme changes. */
export function usePalette(): Palette {
  const [palette, setPalette] = useState(() => readPalette());
  useEffect(() => {
    const refresh = () => setPalette(readPalette());
    const observer = new MutationObserver(refresh);
    observer.observe(document.body, { attributes: true });
    observer.observe(document.documentElement, { attributeFilter: ['style'] });
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    scheme.addEventListener('change', refresh);
    return () => {
      observer.disconnect();
      scheme.removeEventListener('change', refresh);
    };
  }, []);
  return palette;
}
