import { useEffect, useState } from 'preact/hooks';
import { Dataset, type RowKey, type TraceRow } from '../../src/report/dataset';
import type { FileStatus } from '../../src/report/messages';
import { unpackRows } from '../../src/report/packed-rows';
import type { Host } from '../host/host';

/** What the host has sent so far. */
export interface Files {
  dataset: Dataset;
  rows: readonly TraceRow[];
  /** Undefined for a file that is not open yet. */
  statuses: (FileStatus | undefined)[];
  reading: boolean;
}

export function useFiles(host: Host, onShown: (at: RowKey) => void): Files {
  const [files, setFiles] = useState<Files>({ dataset: new Dataset([], false), rows: [], statuses: [], reading: true });

  useEffect(() => {
    let { dataset, statuses } = files;
    let timer: number | undefined;
    let pause = 0;

    const publish = () => {
      const rows = dataset.rows();
      setFiles({ dataset, rows, statuses, reading: statuses.some((status) => status?.progress !== null) });
      timer = undefined;
      // A redraw costs more as rows pile up, so redraws thin out and leave the page free for the user.
      pause = rows.length === 0 ? 0 : 200 + rows.length / 200;
    };

    host.listen((update) => {
      switch (update.type) {
        case 'shown':
          return onShown(update.at);
        case 'files':
          dataset = new Dataset(update.names, update.byFile);
          statuses = update.names.map(() => undefined);
          break;
        case 'file':
          dataset.addFile(update.name);
          statuses = [...statuses, undefined];
          break;
        case 'status':
          statuses = statuses.with(update.file, update.status);
          break;
        case 'rows':
          dataset.put(update.file, update.start, unpackRows(update.rows));
          break;
        case 'reset':
          dataset.clear(update.file);
          break;
      }
      timer ??= window.setTimeout(publish, pause);
    });
  }, [host]);

  return files;
}
