import type { JSX } from 'preact';
import type { Row } from '../../src/report/dataset';
import { OUTCOME_LABELS } from '../../src/report/format';
import { marksOf, type Mark } from '../../src/report/strip';
import type { Summary } from '../../src/report/summary';
import type { Outcome } from '../../src/trace/analysis';
import { Icon } from '../controls/icon-button';

const ICONS: Record<Outcome, string> = {
  correct: 'check',
  wrong: 'close',
  'no-answer': 'dash',
  truncated: 'ellipsis',
  error: 'debug-disconnect',
  ungraded: 'question',
};

export function OutcomeCell({ trace }: { trace: Summary }): JSX.Element {
  const [icon, label] = !trace.attempted
    ? ['circle-large-outline', 'Not run']
    : trace.lucky
      ? ['sparkle', 'Lucky']
      : [ICONS[trace.outcome], OUTCOME_LABELS[trace.outcome]];
  return (
    <span
      class={`outcome is-${trace.lucky ? 'lucky' : trace.outcome}`}
      title={trace.lucky ? 'Correct despite an error' : label}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </span>
  );
}

export function NameCell({ row: { summary, index } }: { row: Row }): JSX.Element {
  const name = String(summary.id ?? `#${index + 1}`);
  const conflict = summary.goldConflict
    ? "The file's gold answer contradicts its problem"
    : summary.verdictConflict && "The file's own verdict differs";
  return (
    <span class="id" dir="ltr" title={conflict || name}>
      {conflict && <Icon name="warning" />}
      {name}
    </span>
  );
}

/** Out of 14. Height repeats what colour says, for readers who cannot tell red from green. */
const HEIGHTS: Record<Mark, number> = { wrong: 14, inherited: 11, necessary: 8, repeat: 5, redundant: 2.5, unknown: 2 };

/** The trace's steps in order. A long trace is squeezed to the column's width. */
export function StripCell({ trace }: { trace: Summary }): JSX.Element {
  const marks = marksOf(trace.strip);
  const label = `${trace.necessary} necessary, ${trace.repeat} repeated, ${trace.redundant} redundant`;
  return (
    <svg class="strip" viewBox={`0 0 ${4 * Math.max(20, marks.length)} 14`} preserveAspectRatio="none" role="img">
      <title>{label}</title>
      {marks.map((mark, index) => (
        <rect
          x={4 * index}
          y={14 - HEIGHTS[mark]}
          width={3}
          height={HEIGHTS[mark]}
          style={{ fill: `var(--${mark === 'unknown' ? 'muted' : mark})`, opacity: mark === 'inherited' ? 0.6 : 1 }}
        />
      ))}
    </svg>
  );
}
