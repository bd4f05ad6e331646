import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { TraceLocation } from './trace-views';

export const SCHEME = 'cotlens';

/** All that a trace's URI says. It holds the whole of it, so that the view survives a window reload. */
export interface Address {
  /** A row of a file, or the id of a live trace. */
  source: TraceLocation | string;
  necessaryOnly: boolean;
}

export function toUri({ source, necessaryOnly }: Address, liveTitle = 'Trace'): vscode.Uri {
  const isLive = typeof source === 'string';
  const query = new URLSearchParams(isLive ? { live: source } : { file: source.file.fsPath, row: String(source.row) });
  if (necessaryOnly) query.set('only', 'necessary');
  const title = isLive ? liveTitle.replace(/[\\/#]/g, ' ') : `${basename(source.file.fsPath)} #${source.row + 1}`;
  return vscode.Uri.from({ scheme: SCHEME, path: `/${title}.cot`, query: query.toString() });
}

export function toAddress(uri: vscode.Uri): Address | undefined {
  if (uri.scheme !== SCHEME) return undefined;
  const query = new URLSearchParams(uri.query);
  const file = query.get('file');
  const source = file === null ? query.get('live') : { file: vscode.Uri.file(file), row: Number(query.get('row')) };
  return source === null ? undefined : { source, necessaryOnly: query.has('only') };
}

/**
 * The results file that a command should act on: that of the resource which a menu passed, else that of the active
 * tab. Tabs name their file even where it is too large to be a text document.
 */
export function resultsFileOf(resource?: unknown): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const isFileTab = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  const uri = resource instanceof vscode.Uri ? resource : isFileTab ? input.uri : undefined;
  if (!uri) return undefined;
  // A desktop editor gives the files in an extension's own storage a scheme of their own.
  if (uri.scheme === 'file' || uri.scheme === 'vscode-userdata') return vscode.Uri.file(uri.fsPath);
  const source = toAddress(uri)?.source;
  return typeof source === 'object' ? source.file : undefined;
}

/** Every tab that shows a trace. */
export function traceTabs(): { tab: vscode.Tab; uri: vscode.Uri }[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) =>
      tab.input instanceof vscode.TabInputText && tab.input.uri.scheme === SCHEME ? [{ tab, uri: tab.input.uri }] : [],
    );
}
