import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';

interface Props {
  /** The upper pane's share of the height. */
  share: number;
  upper: ComponentChildren;
  lower: ComponentChildren;
  onChange: (share: number) => void;
}

const KEY_STEPS: Record<string, number> = { ArrowUp: -0.05, ArrowDown: 0.05 };

/** Two panes with a sash between them, which moves by pointer or arrow keys. */
export function Split({ share, upper, lower, onChange }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const move = (to: number) => onChange(Math.min(0.9, Math.max(0.05, to)));
  return (
    <div class="split" ref={frame} style={{ gridTemplateRows: `${share}fr auto ${1 - share}fr` }}>
      <div class="upper">{upper}</div>
      <div
        class="sash"
        role="separator"
        aria-label="Resize the list"
        aria-valuenow={Math.round(100 * share)}
        tabIndex={0}
        onKeyDown={({ key }) => move(share + (KEY_STEPS[key] ?? 0))}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={({ currentTarget, pointerId, clientY }) => {
          if (!frame.current || !currentTarget.hasPointerCapture(pointerId)) return;
          const { top, height } = frame.current.getBoundingClientRect();
          move((clientY - top) / height);
        }}
      />
      <div class="lower">{lower}</div>
    </div>
  );
}
