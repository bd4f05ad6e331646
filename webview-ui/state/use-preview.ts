import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Address } from '../../src/report/dataset';
import type { ShowRequest } from '../../src/report/messages';
import type { Browser } from './use-browser';

export interface Preview {
  /** Where the selected trace is in the list, or -1. */
  position: number;
  show: (at: Address, options?: Pick<ShowRequest, 'focus' | 'step'>) => void;
}

/** Keeps the trace beside the browser in step with the list. */
export function usePreview({ host, state, update, rows, listed, searching }: Browser): Preview {
  const { selected, filter, sort, query, tab } = state;
  const position = useMemo(
    () => listed.findIndex(({ file, index }) => index === selected?.index && file === selected.file),
    [listed, selected],
  );

  // The order can run to megabytes, so it goes only when it has changed.
  const sent = useRef<{ listed: unknown; file: number }>(null);
  const show: Preview['show'] = ({ file, index }, options) => {
    const request: ShowRequest = { at: { file, index }, ...options };
    if (sent.current?.listed !== listed || sent.current.file !== file) {
      const whole = listed.length === rows.length && sort.by === 'position' && !sort.descending;
      request.order = whole ? null : listed.filter((row) => row.file === file).map((row) => row.index);
      sent.current = { listed, file };
    }
    update({ selected: request.at });
    void host.call('show', request);
  };

  // A new filter or order shows a trace, so one click on a chart leads to one. A restored view stays put.
  const choice = JSON.stringify([filter, sort, query]);
  const followed = useRef(host.savedState?.selected ? choice : null);
  const first = listed[0];
  useEffect(() => {
    if (followed.current === choice || searching || !first || tab === 'compare') return;
    const opening = followed.current === null;
    followed.current = choice;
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
