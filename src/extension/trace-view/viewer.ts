import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { TraceRecord } from '../../trace/record';
import type { Library } from '../library/library';
import { log } from '../log';
import { SCHEME, toUri, traceTabs } from './address';
import { feedLiveTrace } from './live-trace';
import type { Page } from './page';
import type { Pages } from './pages';
import { toRange } from './ranges';
import type { LiveTrace, ShownTrace, ShowOptions, TraceLocation, TraceViews } from './trace-views';

type Placement = vscode.TextDocumentShowOptions & { replacing?: vscode.Tab };

/** Decides where each trace opens, and which tab it replaces. */
export class Viewer implements TraceViews, vscode.Disposable {
  active: ShownTrace | undefined;
  private readonly shown = new vscode.EventEmitter<ShownTrace>();
  readonly onDidShow = this.shown.event;

  private readonly orders = new Map<string, ArrayLike<number> | undefined>();
  private readonly listeners: vscode.Disposable;
  private lastShown: string | undefined;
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

  show(location: TraceLocation, { beside, preserveFocus, order, step }: ShowOptions = {}): Promise<void> {
    const request = ++this.requests;
    const uri = toUri({ source: location, necessaryOnly: false });
    this.orders.set(location.file.toString(), order);
    return this.pages.whileOpening(async () => {
      const page = await this.pages.get(uri);
      // Holding an arrow key in a list asks for traces faster than they open.
      if (request !== this.requests) return;
      const viewColumn = beside ? besideColumn() : vscode.ViewColumn.Active;
      const last = traceTabs().find((each) => each.uri.toString() === this.lastShown)?.tab;
      const replacing = last?.group.viewColumn === viewColumn && !usesPreviewTabs() ? last : undefined;
      await this.open(uri, { viewColumn, preserveFocus, preview: true, replacing });
      if (step !== undefined) await this.revealStep(uri, step);
      if (preserveFocus) this.shown.fire(toShown(page));
    });
  }

  async compare(left: TraceLocation, right: TraceLocation): Promise<void> {
    const [first, second] = [left, right].map((source) => toUri({ source, necessaryOnly: false }));
    await this.open(first!, { viewColumn: vscode.ViewColumn.Active, preview: false });
    await this.open(second!, { viewColumn: vscode.ViewColumn.Beside, preview: false });
  }

  showLive(title: string, record: TraceRecord): Promise<LiveTrace> {
    return this.pages.whileOpening(async () => {
      const id = randomUUID();
      this.pages.setLive(id, await this.library.analyze(record), false);
      const uri = toUri({ source: id, necessaryOnly: false }, title);
      await this.open(uri, { viewColumn: besideColumn(), preview: false });
      return feedLiveTrace(id, this.pages, this.library);
    });
  }

  /** The rows that the list which opened this file's traces was showing. */
  orderOf(file: vscode.Uri): ArrayLike<number> | undefined {
    return this.orders.get(file.toString());
  }

  open(uri: vscode.Uri, { replacing, ...options }: Placement): Promise<void> {
    return this.pages.whileOpening(async () => {
      // Loading first gives the caller the error, which the editor would otherwise keep for a placeholder tab.
      await this.pages.get(uri);
      // Unlike `showTextDocument`, this lets the document go as soon as its tab does.
      await vscode.commands.executeCommand('vscode.open', uri, options);
      this.lastShown = uri.toString();
      const old = traceTabs().find(({ tab }) => tab === replacing && !tab.isActive && !tab.isPinned);
      if (old) await vscode.window.tabGroups.close(old.tab, true);
    });
  }

  async revealStep(uri: vscode.Uri, step: number): Promise<void> {
    const span = (await this.pages.get(uri)).document.spans.find((each) => each.step === step);
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
    if (!span || !editor) return;
    const range = toRange(editor.document, span);
    editor.selection = new vscode.Selection(range.start, range.start);
    editor.revealRange(range, vscode.TextEditorRevealType.InCenter);
  }

  dispose(): void {
    this.listeners.dispose();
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

function toShown({ address: { source }, record, analysis }: Page): ShownTrace {
  return { location: typeof source === 'string' ? null : source, record, analysis };
}

function besideColumn(): vscode.ViewColumn {
  return traceTabs().findLast(({ tab }) => tab.isActive)?.tab.group.viewColumn ?? vscode.ViewColumn.Beside;
}

/** Where it does, the editor replaces the last trace by itself, and spares one that the user has kept open. */
function usesPreviewTabs(): boolean {
  return vscode.workspace.getConfiguration('workbench.editor').get('enablePreview', true);
}
