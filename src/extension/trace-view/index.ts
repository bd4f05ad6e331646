import * as vscode from 'vscode';
import type { Library } from '../library/library';
import { toAddress, traceTabs } from './address';
import { registerFileSystem } from './file-system';
import { registerFollowStream } from './follow-stream';
import { registerHighlights } from './highlights';
import { registerLanguage } from './language';
import { registerNavigation } from './navigation';
import { Pages } from './pages';
import type { Painter } from './painter';
import type { TraceViews } from './trace-views';
import { Viewer } from './viewer';

export function register(library: Library, painter: Painter): vscode.Disposable & { views: TraceViews } {
  closeRestoredLiveTabs();
  const pages = new Pages(library);
  const views = new Viewer(pages, library);
  const all = vscode.Disposable.from(
    registerFileSystem(pages),
    registerHighlights(pages, painter),
    registerLanguage(pages),
    registerNavigation(pages, views),
    registerFollowStream(pages),
    views,
    pages,
  );
  return Object.assign(all, { views });
}

/** A live trace is in memory only, so after a reload its tab has nothing to show. */
function closeRestoredLiveTabs(): void {
  const live = traceTabs().filter(({ uri }) => typeof toAddress(uri)?.source === 'string');
  if (live.length > 0) void vscode.window.tabGroups.close(live.map(({ tab }) => tab));
}
