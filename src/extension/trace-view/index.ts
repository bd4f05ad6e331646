import * as vscode from 'vscode';
import type { Library } from '../library/library';
import { toAddress, traceTabs } from './address';
import { registerFileSystem } from './file-system';
import { registerFollowMoves } from './follow-moves';
import { registerFollowStream } from './follow-stream';
import { registerHighlights } from './highlights';
import { registerLanguage } from './language';
import { registerListStatus } from './list-status';
import { registerNavigation } from './navigation';
import { registerOpenTraces } from './open-traces';
import { Pages } from './pages';
import type { Painter } from './painter';
import { Tabs } from './tabs';
import type { TraceViews } from './trace-views';
import { Viewer } from './viewer';

export function register(library: Library, painter: Painter): vscode.Disposable & { views: TraceViews } {
  closeRestoredLiveTabs();
  const pages = new Pages(library);
  const tabs = new Tabs(pages);
  const views = new Viewer(pages, tabs, library);
  const all = vscode.Disposable.from(
    registerFileSystem(pages),
    registerHighlights(pages, painter),
    registerLanguage(pages, library),
    registerOpenTraces(views, library),
    registerNavigation(pages, tabs, library),
    registerListStatus(tabs),
    registerFollowMoves(pages, tabs),
    registerFollowStream(pages),
    views,
    tabs,
    pages,
  );
  return Object.assign(all, { views });
}

/** A live trace is in memory only, so after a reload its tab has nothing to show. */
function closeRestoredLiveTabs(): void {
  const live = traceTabs().filter(({ uri }) => typeof toAddress(uri)?.source !== 'object');
  if (live.length > 0) void vscode.window.tabGroups.close(live.map(({ tab }) => tab));
}
