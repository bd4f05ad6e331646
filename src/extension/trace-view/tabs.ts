import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { type TraceTab, traceTabs } from './address';
import type { Pages } from './pages';
import { editorOf } from './reveal';
import type { TraceList } from './trace-list';

type OpenOptions = vscode.TextDocumentShowOptions & { background?: boolean };

/** Opens traces in tabs, and puts one in the place of another. */
export class Tabs implements vscode.Disposable {
  /** The tabs that the next preview may take over, from left to right. */
  private previewed: string[] = [];
  private readonly lists = new Map<string, TraceList>();
  private readonly listChanged = new vscode.EventEmitter<void>();
  private readonly listeners: vscode.Disposable;
  private readonly inTurn = pLimit(1);

  readonly onDidChangeList = this.listChanged.event;

  constructor(private readonly pages: Pages) {
    this.listeners = vscode.Disposable.from(
      this.listChanged,
      pages.onDidDrop((uri) => this.lists.delete(uri.toString())),
    );
  }

  /** The page is read while the editor makes its tab, which takes longer. If it fails, the caller gets its error. */
  async open(uri: vscode.Uri, options: OpenOptions): Promise<void> {
    await this.pages.whileOpening(() => Promise.all([this.pages.get(uri), openEditor(uri, options)]));
  }

  /** Shows a trace in place of the one that was previewed last at this index. */
  async preview(uri: vscode.Uri, index: number, viewColumn: vscode.ViewColumn, preserveFocus?: boolean): Promise<void> {
    const old = this.previewedTab(index, viewColumn);
    await this.open(uri, { viewColumn, preserveFocus, preview: true });
    this.previewed[index] = uri.toString();
    if (old) await closeFor(old, uri, viewColumn);
  }

  /** Closes the preview at this index, which the ones before it no longer need. */
  async endPreview(index: number, viewColumn: vscode.ViewColumn): Promise<void> {
    const spare = this.previewedTab(index, viewColumn);
    this.previewed.length = index;
    if (spare) await vscode.window.tabGroups.close(spare.tab, true);
  }

  /** The new tab is as the old one was: a preview, pinned or behind another, and following the same list. */
  replace(old: TraceTab, uri: vscode.Uri, preserveFocus = false): Promise<void> {
    const { isActive, isPinned, isPreview, group } = old.tab;
    const options = { viewColumn: group.viewColumn, preview: isPreview, preserveFocus, background: !isActive };
    return this.pages.whileOpening(async () => {
      this.setList(uri, this.listOf(old.uri));
      await this.open(uri, options);
      if (isPinned) await vscode.commands.executeCommand('workbench.action.pinEditor', uri);
      this.previewed = this.previewed.map((key) => (key === old.uri.toString() ? uri.toString() : key));
      await closeFor(old, uri, options.viewColumn);
    });
  }

  /** Gives tabs new addresses for the same traces, and moves neither the focus nor the text in view. */
  move(destinationOf: (uri: vscode.Uri) => vscode.Uri | undefined): Promise<void> {
    return this.inTurn(async () => {
      for (const old of traceTabs()) {
        const destination = destinationOf(old.uri);
        if (!destination) continue;
        const { visibleRanges: [inView] = [], selections } = editorOf(old.uri) ?? {};
        await this.replace(old, destination, true);
        const editor = editorOf(destination);
        if (editor && selections) editor.selections = selections;
        if (inView) editor?.revealRange(inView, vscode.TextEditorRevealType.AtTop);
      }
    });
  }

  /** The list that a tab was opened from. */
  listOf(uri: vscode.Uri): TraceList | undefined {
    return this.lists.get(uri.toString());
  }

  setList(uri: vscode.Uri, list: TraceList | undefined): void {
    if (list) this.lists.set(uri.toString(), list);
    else this.lists.delete(uri.toString());
    this.listChanged.fire();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** Undefined once the user has chosen to keep the tab open. */
  private previewedTab(index: number, column: vscode.ViewColumn): TraceTab | undefined {
    const usesPreviewTabs = vscode.workspace.getConfiguration('workbench.editor').get('enablePreview', true);
    const found = tabOf(this.previewed[index], column);
    return found && !found.tab.isPinned && (found.tab.isPreview || !usesPreviewTabs) ? found : undefined;
  }
}

/** The first group that shows a trace, else the active one if it is empty, else the one after it. */
export function besideColumn(): vscode.ViewColumn {
  const columns = traceTabs().flatMap(({ tab }) => (tab.isActive ? [tab.group.viewColumn] : []));
  const { viewColumn, tabs } = vscode.window.tabGroups.activeTabGroup;
  return columns.length > 0 ? Math.min(...columns) : viewColumn + (tabs.length > 0 ? 1 : 0);
}

async function openEditor(uri: vscode.Uri, options: OpenOptions): Promise<void> {
  // The command is quicker, but it makes a visible tab's group active even where the focus is to stay.
  if (options.background || !options.preserveFocus) return vscode.commands.executeCommand('vscode.open', uri, options);
  await vscode.window.showTextDocument(uri, options).then(undefined, () => {
    // The user opened or closed another editor meanwhile.
    throw new vscode.CancellationError();
  });
}

/** Opening an editor may renew the objects of all tabs, so the old one is looked for again. */
async function closeFor(old: TraceTab, successor: vscode.Uri, column: vscode.ViewColumn): Promise<void> {
  const [left, opened] = [old.uri, successor].map((uri) => tabOf(uri.toString(), column)?.tab);
  if (left && opened && left !== opened) await vscode.window.tabGroups.close(left, true);
}

function tabOf(key: string | undefined, column: vscode.ViewColumn): TraceTab | undefined {
  return traceTabs().find(({ tab, uri }) => uri.toString() === key && tab.group.viewColumn === column);
}
