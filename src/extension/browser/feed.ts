import { setImmediate as breathe } from 'node:timers/promises';
import type * as vscode from 'vscode';
import type { FileStatus, Update } from '../../report/messages';
import { BATCH, packRows } from '../../report/packed-rows';
import { statusOf } from '../../results/file-status';
import type { Change, ResultsFile } from '../../results/results-file';

/** Sends a file's rows to a webview as they arrive or change, a batch at a time, so that the host is never held up. */
export class Feed implements vscode.Disposable {
  private sent = 0;
  /** The first row of each batch that has changed since it was sent. */
  private readonly stale = new Set<number>();
  private mustReset = true;
  private changed = true;
  private sending = false;
  private disposed = false;
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly results: ResultsFile,
    private readonly file: number,
    private readonly post: (update: Update) => Thenable<unknown>,
  ) {
    this.subscription = results.onChange((change) => this.note(change));

    void this.send();
  }

  dispose(): void {
    this.disposed = true;
    this.subscription.dispose();
  }

  private note(change: Change): void {
    if (change.kind === 'reset') {
      this.mustReset = true;
      this.sent = 0;
      this.stale.clear();
    } else if (change.kind === 'updated') {
      for (const row of change.rows) if (row < this.sent) this.stale.add(row - (row % BATCH));
    }
    this.changed = true;
    void this.send();
  }

  private async send(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    while (!this.disposed && this.changed) {
      const update = this.nextRows();
      this.changed = update !== undefined;
      await Promise.all([
        update && this.post(update),
        this.post({ type: 'status', file: this.file, status: this.status() }),
      ]);
      await breathe();
    }
    this.sending = false;
  }

  /** New rows go before changed ones. */
  private nextRows(): Update | undefined {
    const { file, results } = this;
    if (this.mustReset) {
      this.mustReset = false;
      return { type: 'reset', file };
    }
    const [stale] = this.stale;
    const start = this.sent < results.rows.length ? this.sent : stale;
    if (start === undefined) return undefined;
    const rows = results.rows.slice(start, start + BATCH);
    this.sent = Math.max(this.sent, start + rows.length);
    this.stale.delete(start);
    return { type: 'rows', file, start, rows: packRows(rows) };
  }

  /** Progress counts what the webview has, which can lag behind what has been read. */
  private status(): FileStatus {
    const status = statusOf(this.results);
    const { length } = this.results.rows;
    return this.sent < length ? { ...status, progress: ((status.progress ?? 1) * this.sent) / length } : status;
  }
}
