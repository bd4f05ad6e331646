import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { TraceRecord } from '../../trace/record';
import type { Library } from '../library/library';
import { log } from '../log';
import { SCHEME, toAddress, toUri, traceTabs } from './address';
import { feedLiveTrace } from './live-trace';
import type { Page } from './page';
import type { Pages } from './pages';
import { editorOf, revealReply, revealStep } from './reveal';
import type { LiveTrace, ShownTrace, ShowOptions, TraceLocation, TraceViews } from './trace-views';

type Placement = vscode.TextDocumentShowOptions & { replacing?: vscode.Tab };

/** Decides where each trace opens, and which tab it replaces. */
export class Viewer implements TraceViews, vscode.Disposable {
  active: ShownTrace | undefined;
  private readonly shown = new vscode.EventEmitter<ShownTrace>();
  readonly onDidShow = this.shown.event;

  private readonly orders = new Map<string, ArrayLike<number> | undefined>();
  private readonly listeners: vscode.Disposable;
  /** The tabs of the last `show` or `compare`, from left to right. */
  private previewed: string[] = [];
  private requests = 0;

  constructor(
    private readonly pages: Pages,
    private readonly library: Library,
  ) {
    const track = (announce: boolean): void =>
      void this.trackActive(announce).catch((error: Error) => log.error(error));
    this.listeners = vscode.Disposable.from(
      this.shown,
      vscode.window.onDidChangeActiveTextEditor(() => track(true)),
      pages.onDidChange(() => track(false)),
    );
    track(false);
  }

  show(location: TraceLocation, { beside, preserveFocus, step }: ShowOptions = {}): Promise<void> {
    const viewColumn = beside ? besideColumn() : vscode.window.tabGroups.activeTabGroup.viewColumn;
    return this.preview([location], viewColumn, preserveFocus, (uri, page) => {
      if (step !== undefined) revealStep(uri, page.document, step);
      if (preserveFocus) this.shown.fire(toShown(page));
    });
  }

  compare(left: TraceLocation, right: TraceLocation): Promise<void> {
    return this.preview([left, right], besideColumn(), true, (uri, { document }) => revealReply(uri, document));
  }

  showLive(title: string, record: TraceRecord): Promise<LiveTrace> {
    return this.pages.whileOpening(async () => {
      const id = randomUUID();
      this.pages.setLive(id, await this.library.analyze(record), false);
      const uri = toUri({ source: id, necessaryOnly: false }, title);
      await this.open(uri, { viewColumn: besideColumn(), preview: false });
      return { ...feedLiveTrace(id, this.pages, this.library), tieTo: (file, line) => this.tie(id, file, line) };
    });
  }

  setOrder(file: vscode.Uri, order: ArrayLike<number> | undefined): void {
    this.orders.set(file.toString(), order);
  }

  orderOf(file: vscode.Uri): ArrayLike<number> | undefined {
    return this.orders.get(file.toString());
  }

  open(uri: vscode.Uri, { replacing, ...options }: Placement): Promise<void> {
    return this.pages.whileOpening(async () => {
      // Loading first gives the caller our own error, not the editor's wrapping of it.
      await this.pages.get(uri);
      await vscode.window.showTextDocument(uri, options);
      const old = traceTabs().find(({ tab }) => tab === replacing && !tab.isActive && !tab.isPinned);
      if (old) await vscode.window.tabGroups.close(old.tab, true);
    });
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** Swaps each tab of a live trace for one of its saved row, and moves neither the focus nor the text in view. */
  private tie(id: string, file: vscode.Uri, line: number): Promise<void> {
    return this.pages.whileOpening(async () => {
      const loan = await this.library.open(file);
      try {
        const row = await loan.file.rowAt(line);
        if (row === undefined) return;
        for (const { tab, uri } of liveTabs(id)) {
          const saved = toUri({ ...toAddress(uri)!, source: { file, row } });
          const { viewColumn } = tab.group;
          const inView = editorOf(uri)?.visibleRanges[0];
          const options = { viewColumn, preview: false, preserveFocus: true, background: !tab.isActive };
          await vscode.commands.executeCommand('vscode.open', saved, options);
          if (inView) editorOf(saved)?.revealRange(inView, vscode.TextEditorRevealType.AtTop);
        }
        // Opening an editor may renew the objects of all tabs.
        await vscode.window.tabGroups.close(
          liveTabs(id).map(({ tab }) => tab),
          true,
        );
      } finally {
        loan.dispose();
      }
    });
  }

  /** Shows traces in neighbouring groups, in place of those that were previewed last. */
  private preview(
    locations: TraceLocation[],
    firstColumn: vscode.ViewColumn,
    preserveFocus: boolean | undefined,
    whenShown: (uri: vscode.Uri, page: Page) => void,
  ): Promise<void> {
    const request = ++this.requests;
    const uris = locations.map((source) => toUri({ source, necessaryOnly: false }));
    return this.pages.whileOpening(async () => {
      await Promise.all(uris.map((uri) => this.pages.get(uri)));
      for (const [index, uri] of uris.entries()) {
        // Holding an arrow key in a list asks for traces faster than they open.
        if (request !== this.requests) return;
        const viewColumn = firstColumn + index;
        const replacing = this.previewedTab(index, viewColumn);
        await this.open(uri, { viewColumn, preserveFocus, preview: true, replacing });
        this.previewed[index] = uri.toString();
        whenShown(uri, await this.pages.get(uri));
      }
      const spare = this.previewedTab(uris.length, firstColumn + uris.length);
      this.previewed.length = uris.length;
      if (spare) await vscode.window.tabGroups.close(spare, true);
    });
  }

  /** Undefined once the user has chosen to keep the tab open. */
  private previewedTab(index: number, column: vscode.ViewColumn): vscode.Tab | undefined {
    const usesPreviewTabs = vscode.workspace.getConfiguration('workbench.editor').get('enablePreview', true);
    return traceTabs().find(
      ({ tab, uri }) =>
        uri.toString() === this.previewed[index] &&
        tab.group.viewColumn === column &&
        (tab.isPreview || !usesPreviewTabs),
    )?.tab;
  }

  private async trackActive(announce: boolean): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.uri.scheme !== SCHEME) {
      this.active = undefined;
      return;
    }
    const page = await this.pages.get(editor.document.uri);
    if (editor !== vscode.window.activeTextEditor) return;
    this.active = toShown(page);
    if (announce) this.shown.fire(this.active);
  }
}

function liveTabs(id: string): ReturnType<typeof traceTabs> {
  return traceTabs().filter(({ uri }) => toAddress(uri)?.source === id);
}

function toShown({ address: { source }, record, analysis }: Page): ShownTrace {
  return { location: typeof source === 'string' ? null : source, record, analysis };
}

/** The first group that shows a trace, else the active one if it is empty, else the one after it. */
function besideColumn(): vscode.ViewColumn {
  const columns = traceTabs().flatMap(({ tab }) => (tab.isActive ? [tab.group.viewColumn] : []));
  const { viewColumn, tabs } = vscode.window.tabGroups.activeTabGroup;
  return columns.length > 0 ? Math.min(...columns) : viewColumn + (tabs.length > 0 ? 1 : 0);
}
