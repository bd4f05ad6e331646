import type * as vscode from 'vscode';
import type { RowKey } from '../../report/dataset';
import { pictureOf } from '../../report/graph-picture';
import type { HostApi } from '../../report/messages';
import type { TraceLocation, TraceViews } from '../trace-view/trace-views';
import { act } from './actions';
import { createExports } from './exports';
import type { OpenFiles } from './open-files';

/** Answers what a browser asks. `closed` ends any pass over the files that is still running. */
export function createHostApi(
  files: OpenFiles,
  traceViews: TraceViews,
  bundleFolder: vscode.Uri,
  closed: AbortSignal,
): HostApi {
  const locate = ({ file, index }: RowKey): TraceLocation => ({ file: files.uriOf(file), row: index });
  const [nextSearch, nextGrouping] = [supersede(closed), supersede(closed)];
  const setOrder = (rows: Uint32Array[] | null) =>
    files.uris.forEach((uri, file) => traceViews.setOrder(uri, rows?.[file]));
  // Next Trace must not go on following a filter that nobody can see.
  closed.addEventListener('abort', () => setOrder(null));

  return {
    ...createExports(files, bundleFolder),
    show: ({ at, focus, step }) => traceViews.show(locate(at), { beside: true, preserveFocus: !focus, step }),
    setOrder: (rows) => Promise.resolve(setOrder(rows)),
    showPair: (a, b) => traceViews.compare(locate(a), locate(b)),
    graph: async ({ file, index }) => pictureOf(await (await files.at(file)).trace(index)),
    search(text) {
      const signal = nextSearch();
      return files.map((results) => results.search(text, signal));
    },
    async fields() {
      const previews = await files.map((results) => results.previewFields());
      return [...new Set(previews.flat().flatMap(({ path, short }) => (short ? path : [])))];
    },
    fieldValues(field) {
      const signal = nextGrouping();
      return files.map((results) => results.fieldValues(field, signal));
    },
    act: (action, file) => act(action, file, files),
  };
}

/** Gives a new signal each time, and aborts the one before. */
function supersede(closed: AbortSignal): () => AbortSignal {
  let current = new AbortController();
  return () => {
    current.abort();
    current = new AbortController();
    return AbortSignal.any([closed, current.signal]);
  };
}
