import * as vscode from 'vscode';
import type { Trace } from '../../results/results-file';
import type { Library } from '../library/library';
import { log } from '../log';
import { type Address, toAddress, traceTabs } from './address';
import { createPage, type Page } from './page';
import type { TraceLocation } from './trace-views';

interface Entry {
  uri: vscode.Uri;
  page: Promise<Page>;
  /** The share in the results file, and the listener on it. */
  held?: Promise<vscode.Disposable>;
}

/** The page behind each trace URI. A page follows its file, and keeps it open, for as long as it has a tab. */
export class Pages implements vscode.Disposable {
  private readonly entries = new Map<string, Entry>();
  private readonly live = new Map<string, { trace: Trace; running: boolean }>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly dropped = new vscode.EventEmitter<vscode.Uri>();
  private readonly tabListener = vscode.window.tabGroups.onDidChangeTabs(() => this.dropUnused());
  private opening = 0;

  readonly onDidChange = this.changed.event;
  readonly onDidDrop = this.dropped.event;

  constructor(private readonly library: Library) {}

  get(uri: vscode.Uri): Promise<Page> {
    const known = this.entries.get(uri.toString());
    if (known) return known.page;
    const address = toAddress(uri);
    if (!address) return Promise.reject(vscode.FileSystemError.FileNotFound(uri));
    const { source } = address;
    const entry =
      typeof source === 'string' ? { uri, page: this.readLive(address, source) } : this.follow(uri, address, source);
    this.entries.set(uri.toString(), entry);
    // A late request for a closed tab must not keep its file open. Forgetting a failure lets "Try Again" work.
    entry.page.then(
      () => this.dropUnused(),
      () => this.drop(entry),
    );
    return entry.page;
  }

  /** Keeps every page while tabs are being opened and closed, so that a file stays open from one trace to the next. */
  async whileOpening<T>(open: () => Promise<T>): Promise<T> {
    this.opening++;
    try {
      return await open();
    } finally {
      this.opening--;
      this.dropUnused();
    }
  }

  setLive(id: string, trace: Trace, running: boolean): void {
    this.live.set(id, { trace, running });
    for (const entry of this.entries.values()) {
      const address = toAddress(entry.uri);
      if (address?.source !== id) continue;
      entry.page = this.readLive(address, id);
      this.changed.fire(entry.uri);
    }
  }

  announceChange(uri: vscode.Uri): void {
    this.changed.fire(uri);
  }

  hasLive(id: string): boolean {
    return this.live.has(id);
  }

  dispose(): void {
    this.entries.forEach((entry) => this.drop(entry));
    vscode.Disposable.from(this.tabListener, this.changed, this.dropped).dispose();
  }

  private readLive(address: Address, id: string): Promise<Page> {
    const live = this.live.get(id);
    if (!live) return Promise.reject(new Error('This trace was in no file, and is no longer in memory.'));
    return Promise.resolve(createPage(address, live.trace, live));
  }

  private follow(uri: vscode.Uri, address: Address, { file: fileUri, row }: TraceLocation): Entry {
    const loan = this.library.open(fileUri);
    const read = async (): Promise<Page> => {
      const { file } = await loan;
      return createPage(address, await file.trace(row), { file });
    };
    let latest: Promise<Page>;
    const reread = async (): Promise<void> => {
      const page = (latest = read());
      await page;
      if (page !== latest) return;
      entry.page = page;
      this.changed.fire(uri);
    };
    const held = loan.then((share) => {
      const listener = share.file.onChange((change) => {
        if (change.kind === 'added' || (change.kind === 'updated' && !change.rows.includes(row))) return;
        reread().catch((error: Error) => log.warn(`${uri.path} keeps its last text: ${error.message}`));
      });
      return vscode.Disposable.from(listener, share);
    });
    const entry: Entry = { uri, page: held.then(read), held };
    return entry;
  }

  private dropUnused(): void {
    if (this.opening > 0) return;
    const uris = traceTabs().map(({ uri }) => uri);
    const shown = new Set(uris.map(String));
    const sources = new Set(uris.map((uri) => toAddress(uri)?.source));
    for (const id of this.live.keys()) if (!sources.has(id)) this.live.delete(id);
    for (const [key, entry] of this.entries) if (!shown.has(key)) this.drop(entry);
  }

  private drop(entry: Entry): void {
    if (this.entries.get(entry.uri.toString()) !== entry) return;
    this.entries.delete(entry.uri.toString());
    // A file that failed to open holds nothing, and `get` has reported why.
    entry.held?.then((held) => void held.dispose()).catch(() => undefined);
    this.dropped.fire(entry.uri);
  }
}
