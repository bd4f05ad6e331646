import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ResultsFile } from '../../results/results-file';
import type { TraceRecord } from '../../trace/record';
import type { Library } from '../library/library';
import { log } from '../log';
import { type SavedSource, SCHEME, toAddress, toUri, type TraceLocation, traceTabs } from './address';
import { feedLiveTrace } from './live-trace';
import type { Page } from './page';
import type { Pages } from './pages';
import { reveal } from './reveal';
import { besideColumn, type Tabs } from './tabs';
import type { LiveTrace, ShownTrace, ShowOptions, TraceViews } from './trace-views';

/** Shows the traces that other features ask for, and tells them which one is active. */
export class Viewer implements TraceViews, vscode.Disposable {
  active: ShownTrace | undefined;
  private readonly shown = new vscode.EventEmitter<ShownTrace>();
  readonly onDidShow = this.shown.event;

  private readonly listeners: vscode.Disposable;
  private requests = 0;

  constructor(
    private readonly pages: Pages,
    private readonly tabs: Tabs,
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

  show(location: TraceLocation, { beside, preserveFocus, step, list }: ShowOptions = {}): Promise<void> {
    const viewColumn = beside ? besideColumn() : vscode.window.tabGroups.activeTabGroup.viewColumn;
    return this.preview([location], viewColumn, preserveFocus, (uri, page) => {
      this.tabs.setList(uri, list);
      reveal(uri, page.sheet.places.steps[step ?? -1] || undefined);
      const shown = preserveFocus && toShown(page);
      if (shown) this.shown.fire(shown);
    });
  }

  compare(left: TraceLocation, right: TraceLocation): Promise<void> {
    return this.preview([left, right], besideColumn(), true, (uri, { sheet }) =>
      reveal(uri, sheet.places.reply?.start, vscode.TextEditorRevealType.AtTop),
    );
  }

  showLive(title: string, record: TraceRecord, { preview = false } = {}): Promise<LiveTrace> {
    return this.pages.whileOpening(async () => {
      const id = randomUUID();
      await this.pages.setLive(id, { record });
      const bringForward = (): Promise<void> => {
        const open = traceTabs().find(({ uri }) => toAddress(uri)?.source === id);
        const uri = open?.uri ?? toUri({ source: id, necessaryOnly: false }, title);
        const viewColumn = open?.tab.group.viewColumn ?? besideColumn();
        return preview ? this.tabs.preview(uri, 0, viewColumn) : this.tabs.open(uri, { viewColumn, preview });
      };
      await bringForward();
      return { ...feedLiveTrace(id, this.pages), bringForward, tieTo: (...place) => this.tie(id, ...place) };
    });
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** Loads a trace's page, which then keeps its file open. Call it while opening. */
  private load(location: TraceLocation): Promise<vscode.Uri> {
    return this.library.use(location.file, async (results) => {
      const uri = toUri({ source: await identify(location, results), necessaryOnly: false });
      await this.pages.get(uri);
      return uri;
    });
  }

  private tie(id: string, file: vscode.Uri, line: number, sample = 0): Promise<void> {
    return this.library.use(file, async (results) => {
      const row = await results.rowAt(line, sample);
      if (row === undefined) return;
      const source = await identify({ file, row }, results);
      await this.tabs.move((uri) => {
        const address = toAddress(uri);
        return address?.source === id ? toUri({ ...address, source }) : undefined;
      });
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
    return this.pages.whileOpening(async () => {
      const uris = await Promise.all(locations.map((location) => this.load(location)));
      for (const [index, uri] of uris.entries()) {
        // Holding an arrow key in a list asks for traces faster than they open.
        if (request !== this.requests) return;
        await this.tabs.preview(uri, index, firstColumn + index, preserveFocus);
        whenShown(uri, await this.pages.get(uri));
      }
      await this.tabs.endPreview(uris.length, firstColumn + uris.length);
    });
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
    if (announce && this.active) this.shown.fire(this.active);
  }
}

async function identify(location: TraceLocation, results: ResultsFile): Promise<SavedSource> {
  await results.hasRow(location.row);
  const identity = results.rows[location.row]?.identity;
  if (identity !== undefined) return { ...location, identity };
  const which = results.rows.length > 0 ? `trace ${location.row + 1}` : 'traces';
  throw new Error(results.failure ?? `${basename(results.path)} has no ${which}.`);
}

function toShown({ address: { source }, request, loss }: Page): ShownTrace | undefined {
  return request && { source: typeof source === 'string' || loss ? null : source, record: request.record };
}
