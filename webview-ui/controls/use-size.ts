import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

export interface Size {
  width: number;
  height: number;
}

/** An element's size, its scroll bars included, so that what is drawn to fit it cannot change it. Zero at first. */
export function useSize(element: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.target.getBoundingClientRect()));
    if (element.current) observer.observe(element.current, { box: 'border-box' });
    return () => observer.disconnect();
  }, []);
  return size;
}
