import type { JSX } from 'preact';
import { nameOf, placeName, type TraceRow } from '../../src/report/dataset';
import { formatName, OUTCOME_LABELS } from '../../src/report/format';
import type { Summary } from '../../src/report/summary';
import type { Outcome } from '../../src/trace/analysis';
import { Icon } from '../controls/icon-button';
import type { Browser } from '../state/use-browser';

/** What the headings of these measures mean. */
export const HINTS = {
  wasted: 'The share of the text that is in redundant and repeated steps, in loops, and in reasoning after the answer',
  afterAnswer: 'The share of the text that comes after the final answer was first reached',
  tokens: '~ marks an estimate',
};

const ICONS: Record<Outcome, string> = {
  correct: 'check',
  wrong: 'close',
  'no-answer': 'dash',
  truncated: 'ellipsis',
  error: 'debug-disconnect',
  ungraded: 'question',
};

/** What says more of a trace than its outcome does. */
const TWISTS = [
  { trait: 'lucky', icon: 'sparkle', label: 'Lucky', hint: 'Correct despite an error' },
  {
    trait: 'unproved',
    icon: 'question',
    label: 'Taken as wrong',
    hint: 'Taken as wrong: the answer could not be compared with the expected one',
  },
  { trait: 'lost', icon: 'discard', label: 'Lost', hint: 'Lost: it had the right answer, and ended without it' },
  {
    trait: 'neverStopped',
    icon: 'debug-continue',
    label: 'Never stopped',
    hint: 'Never stopped: it had the right answer, and was cut off',
  },
] as const;

export function OutcomeCell({ trace }: { trace: Summary }): JSX.Element {
  const twist = TWISTS.find(({ trait }) => trace[trait]);
  const plain = trace.attempted
    ? { icon: ICONS[trace.outcome], label: OUTCOME_LABELS[trace.outcome] }
    : { icon: 'circle-large-outline', label: 'Not run' };
  const { icon, label } = twist ?? plain;
  return (
    <span
      class={`outcome is-${trace.lucky ? 'lucky' : trace.unproved ? 'unproved' : trace.outcome}`}
      title={twist?.hint ?? label}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </span>
  );
}

export function shortNameOf(row: TraceRow, { dataset: { fileNames }, shortId }: Browser): string {
  if (row.summary.id !== null) return formatName(shortId(row));
  const file = fileNames[row.file] ?? '';
  const isOfRun = fileNames.length > 1 && file !== row.series.fileName;
  return placeName(row.index, isOfRun ? file : undefined);
}

const NO_TEXT = 'Its text is not in this report';

export function NameCell({ row, browser }: { row: TraceRow; browser: Browser }): JSX.Element {
  const { summary } = row;
  const { fileNames } = browser.dataset;
  const name = nameOf(row);
  const conflict = summary.goldConflict
    ? "The file's gold answer contradicts its problem"
    : summary.verdictConflict && "The file's own verdict differs";
  const lacksText = browser.host.texts?.has(row) === false;
  return (
    <span
      class={lacksText ? 'id muted' : 'id'}
      dir="ltr"
      title={[name, fileNames.length > 1 && fileNames[row.file], conflict, lacksText && NO_TEXT]
        .filter(Boolean)
        .join('\n')}
    >
      {conflict && <Icon name="warning" />}
      {shortNameOf(row, browser)}
      {lacksText && <span class="codicon codicon-eye-closed" role="img" aria-label={NO_TEXT} />}
    </span>
  );
}
