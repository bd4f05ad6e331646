import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { capitalize } from '../../src/document/phrases';
import type { TraceRow } from '../../src/report/dataset';
import { plural } from '../../src/report/format';
import type { FileAction, FileStatus } from '../../src/report/messages';
import { CONFLICTS, type Conflict } from '../../src/report/summary';
import { describeConflicts } from '../../src/report/table';
import { Icon } from '../controls/icon-button';
import type { Browser } from '../state/use-browser';

type Remedy = Exclude<FileAction, 'compare'>;

interface Notice {
  kind: 'info' | 'warning' | 'error';
  text: string;
  actions: Remedy[];
  /** The conflict whose traces a click lists. */
  lists?: Conflict;
  /** How many later files have the same notice. */
  repeats?: number;
}

const ACTION_LABELS: Record<Remedy, string> = {
  evaluate: 'Run an evaluation',
  setModulus: 'Set the modulus',
  chooseFields: 'Choose fields',
  showUnreadable: 'List them',
  retry: 'Try again',
};

/** What is amiss with each file, and the next step to take. */
export function Notices({ browser }: { browser: Browser }): JSX.Element {
  const { host, dataset, statuses, rows, report, complaint, state, update } = browser;
  const byFile = useMemo(
    () => withoutRepeats(statuses.map((status, file) => (status ? noticesOf(status, dataset.rowsOf(file)) : []))),
    [statuses, rows],
  );
  const conflicts = CONFLICTS.flatMap((conflict): Notice[] => {
    const count = report.series.reduce((sum, { overall }) => sum + overall.conflicts[conflict], 0);
    return count > 0 ? [{ kind: 'info', text: describeConflicts(conflict, count), actions: [], lists: conflict }] : [];
  });
  // The comparison shows pairs in place of the list of traces.
  const list = (trait: Conflict) =>
    update({ filter: { trait }, query: '', tab: state.tab === 'compare' ? 'trends' : state.tab });
  const draw = ({ kind, text, actions, lists, repeats }: Notice, file?: number) => (
    <p class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'note'}>
      <Icon name={kind} />
      <span>
        <span>
          {file !== undefined &&
            statuses.length > 1 &&
            `${dataset.fileNames[file]}${repeats ? ` and ${repeats} more` : ''}: `}
          {text}
        </span>
        {lists && (
          <button class="link" onClick={() => list(lists)}>
            List these traces
          </button>
        )}
        {host.kind === 'editor' &&
          actions.map((action) => (
            <button class="link" onClick={() => void host.call('act', action, file ?? 0)}>
              {ACTION_LABELS[action]}
            </button>
          ))}
      </span>
    </p>
  );
  return (
    <div class="notices">
      {byFile.flatMap((notices, file) => notices.map((notice) => draw(notice, file)))}
      {conflicts.map((notice) => draw(notice))}
      {complaint && draw({ kind: 'warning', text: complaint, actions: [] })}
    </div>
  );
}

/** The hundreds of files of a run tend to have the same thing amiss. */
function withoutRepeats(byFile: Notice[][]): Notice[][] {
  const firsts = new Map<string, Notice>();
  return byFile.map((notices) =>
    notices.filter((notice) => {
      const first = firsts.get(notice.text);
      if (first) first.repeats = (first.repeats ?? 0) + 1;
      else firsts.set(notice.text, notice);
      return !first;
    }),
  );
}

function noticesOf(status: FileStatus, rows: readonly TraceRow[]): Notice[] {
  const { failure, unreadable, firstUnreadable, progress } = status;
  if (failure) return [{ kind: 'error', text: failure, actions: [status.needsFields ? 'chooseFields' : 'retry'] }];
  const notices = status.notices.map((text): Notice => ({ kind: 'info', text, actions: [] }));
  if (firstUnreadable) {
    const { unit, line, reason } = firstUnreadable;
    const text = `${plural(unreadable, unit)} could not be read. ${capitalize(unit)} ${line}: ${reason}`;
    notices.push({ kind: 'warning', text, actions: ['showUnreadable'] });
  }
  if (progress === null && rows.length === 0) {
    notices.push({
      kind: 'info',
      text: 'The file holds no traces yet. They appear here as they are written.',
      actions: ['evaluate'],
    });
  } else if (progress === null && !rows.some(({ summary }) => summary.attempted)) {
    notices.push({
      kind: 'info',
      text: `The file holds ${plural(rows.length, 'problem')} and no responses.`,
      actions: ['evaluate', 'chooseFields'],
    });
  }
  if (rows.some(({ summary }) => summary.modulusUnknown)) {
    notices.push({
      kind: 'warning',
      text: 'The modulus is unknown, so values that depend on it are not checked.',
      actions: ['setModulus'],
    });
  }
  return notices;
}
