import { useEffect, useMemo, useRef } from 'preact/hooks';
import { indexesByFile, type RowKey } from '../../src/report/dataset';
import type { ShowRequest } from '../../src/report/messages';
import type { Browser } from './use-browser';

export interface Preview {
  /** Where the selected trace is in the list, or -1. */
  position: number;
  show: (at: RowKey, options?: Pick<ShowRequest, 'focus' | 'step'>) => void;
}

/** Keeps the trace beside the browser in step with the list. */
export function usePreview({ host, state, update, dataset, rows, listed, searching }: Browser): Preview {
  const { selected, filter, sort, query, tab } = state;
  const position = useMemo(
    () => listed.findIndex(({ file, index }) => index === selected?.index && file === selected.file),
    [listed, selected],
  );

  const show: Preview['show'] = ({ file, index }, options) => {
    update({ selected: { file, index } });
    void host.call('show', { at: { file, index }, ...options });
  };

  const isFileOrder = listed.length === rows.length && sort.by === 'position' && !sort.descending;
  const ordered = isFileOrder ? null : listed;
  useEffect(() => void host.call('setOrder', ordered && indexesByFile(ordered, dataset.fileNames.length)), [ordered]);

  // A new filter or order shows a trace, so one click on a chart leads to one. A restored view stays put.
  const choice = JSON.stringify([filter, sort, query]);
  const followed = useRef(host.savedState?.selected ? choice : null);
  const first = listed[0];
  useEffect(() => {
    if (followed.current === choice || searching || !first) return;
    const opening = followed.current === null;
    followed.current = choice;
    if (tab === 'compare') return;
    // Whoever picks one op wants to know what went wrong there.
    const faulty =
      filter.group !== undefined &&
      sort.by === 'position' &&
      listed.find(({ summary }) => summary.cause && !summary.lucky);
    if (opening) show(selected ?? first);
    else if (faulty) show(faulty, { step: faulty.summary.errorStep ?? undefined });
    else show(first);
  }, [choice, searching, first]);

  return { position, show };
}
