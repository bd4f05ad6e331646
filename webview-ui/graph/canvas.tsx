import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useSize, type Size } from '../controls/use-size';

/** Below this scale the names cannot be read, so the drawing scrolls instead. */
const SMALLEST_SCALE = 0.72;

/** The drawing scrolls to the first of these that it has. */
const OF_INTEREST = ['.wrong', '.suspect', '.missing', '.mentioned', '.asked'];

interface Props<Layout> {
  label: string;
  /** The same drawing laid out downwards and across. The one that fits better is shown. */
  layouts: readonly [Layout, Layout];
  /** Shrinks the drawing until all of it shows, however small that is. */
  fit: boolean;
  children: (layout: Layout) => ComponentChildren;
}

/** A drawing scaled to its room, and scrolled to what went wrong. */
export function Canvas<Layout extends Size>({ label, layouts, fit, children }: Props<Layout>): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const room = useSize(frame);

  const [down, across] = layouts;
  const scaleOf = ({ width, height }: Size) => Math.min(1, (room.width - 2) / width, (room.height - 2) / height);
  const layout = scaleOf(across) > scaleOf(down) ? across : down;
  const scale = Math.max(fit ? 0 : SMALLEST_SCALE, scaleOf(layout));

  useLayoutEffect(() => {
    const ofInterest = OF_INTEREST.map((selector) => frame.current?.querySelector(selector));
    const [node, view] = [ofInterest.find(Boolean), frame.current].map((element) => element?.getBoundingClientRect());
    // Not scrollIntoView, which would also scroll the editor's frames around this page.
    if (node && view)
      frame.current?.scrollBy(
        node.x - view.x + (node.width - view.width) / 2,
        node.y - view.y + (node.height - view.height) / 2,
      );
  }, [layout, scale]);

  return (
    <figure class="graph" aria-label={label}>
      <figcaption>{label}</figcaption>
      <div ref={frame}>
        <svg
          viewBox={`0 0 ${layout.width} ${layout.height}`}
          width={layout.width * scale}
          height={layout.height * scale}
        >
          {children(layout)}
        </svg>
      </div>
    </figure>
  );
}
