import * as vscode from 'vscode';
import type { HostApi, HostMessage, ViewMessage } from '../../report/messages';
import type { Tab } from '../../report/view-state';
import type { Library } from '../library/library';
import { reportError } from '../log';
import type { ShownTrace, TraceViews } from '../trace-view/trace-views';
import { followRun } from './follow-run';
import { createHostApi } from './host-api';
import { OpenFiles } from './open-files';
import { loadPage } from './page';

export interface Services {
  library: Library;
  traceViews: TraceViews;
  bundleFolder: vscode.Uri;
}

/** The browser shows these methods' failures in place. The rest become notifications. */
const QUESTIONS: (keyof HostApi)[] = ['graph', 'search', 'fields', 'fieldValues'];

/** Runs a results browser in a panel until the panel closes. `selected` is a trace that it should start on. */
export function runBrowser(
  panel: vscode.WebviewPanel,
  subject: { uris: readonly vscode.Uri[]; tab?: Tab } | { folder: vscode.Uri },
  services: Services,
  selected?: ShownTrace,
): void {
  const { library, traceViews, bundleFolder } = services;
  const { webview } = panel;
  const closing = new AbortController();
  const post = async (message: HostMessage) => closing.signal.aborted || webview.postMessage(message);
  const files =
    'uris' in subject
      ? new OpenFiles([...subject.uris], library, post)
      : new OpenFiles([], library, post, subject.folder);
  if ('folder' in subject) followRun(subject.folder, library, closing.signal, files).catch(reportError);
  const api = createHostApi(files, traceViews, bundleFolder, closing.signal);

  // The trace view echoes the browser's own requests late, which would pull the selection back under a held key.
  let showing = 0;

  function follow(shown: ShownTrace | undefined): void {
    if (!shown?.source || showing > 0) return;
    const { file: uri, row: index, identity } = shown.source;
    const file = files.indexOf(uri);
    if (file >= 0) void post({ type: 'shown', at: { file, index, identity } });
  }

  async function receive(message: ViewMessage): Promise<void> {
    if (message.type === 'ready') {
      files.feedAll();
      return follow(selected);
    }
    const { id, method, args } = message;
    const shows = method === 'show' || method === 'showPair';
    if (shows) showing++;
    try {
      await post({
        type: 'reply',
        id,
        result: await (api[method] as (...args: unknown[]) => Promise<unknown>)(...args),
      });
    } catch (error) {
      if (QUESTIONS.includes(method)) return void post({ type: 'reply', id, error: (error as Error).message });
      reportError(error);
      await post({ type: 'reply', id });
    } finally {
      if (shows) showing--;
    }
  }

  const subscriptions = vscode.Disposable.from(
    files,
    webview.onDidReceiveMessage(receive),
    traceViews.onDidShow((shown) => follow((selected = shown))),
    library.choices.onDidChange((uri) => {
      if (files.indexOf(uri) >= 0) files.reopen(files.indexOf(uri)).catch(reportError);
    }),
  );
  panel.onDidDispose(() => {
    closing.abort();
    subscriptions.dispose();
  });
  // The file's text may be open in the next tab, under the same name.
  panel.iconPath = vscode.Uri.joinPath(bundleFolder, '..', 'media', 'icon.png');
  loadPage(webview, bundleFolder, 'uris' in subject ? subject.tab : undefined);
}
