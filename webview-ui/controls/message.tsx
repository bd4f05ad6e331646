import type { ComponentChildren, JSX } from 'preact';

/** Stands in a pane that has nothing to show, and says why. */
export function Message({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="message" role="status">
      {children}
    </div>
  );
}
