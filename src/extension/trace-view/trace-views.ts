import type * as vscode from 'vscode';
import type { Analysis } from '../../trace/analysis';
import type { TraceRecord } from '../../trace/record';

/** What other features may ask of the trace view. */
export interface TraceViews {
  /** Shows a trace in place of the one that was shown last. */
  show(location: TraceLocation, options?: ShowOptions): Promise<void>;
  /** Shows two traces side by side, beside the active editor, which keeps the focus. */
  compare(left: TraceLocation, right: TraceLocation): Promise<void>;
  /** Shows a record that is in no file, and that may still be growing. */
  showLive(title: string, record: TraceRecord): Promise<LiveTrace>;
  /** The rows that Next and Previous Trace walk through, in place of the file's order. */
  setOrder(file: vscode.Uri, order: ArrayLike<number> | undefined): void;
  /** The trace in the active editor. */
  readonly active: ShownTrace | undefined;
  /** Fires when a trace is shown or its editor gets the focus, so that a list can follow Next Trace. */
  readonly onDidShow: vscode.Event<ShownTrace>;
}

export interface TraceLocation {
  file: vscode.Uri;
  /** Counts the file's traces from 0. */
  row: number;
}

export interface ShowOptions {
  /** In the group that already shows a trace, else beside the active editor. */
  beside?: boolean;
  preserveFocus?: boolean;
  /** Scrolls to this index of `Analysis.steps`. */
  step?: number;
}

export interface ShownTrace {
  /** Null for a live trace. */
  location: TraceLocation | null;
  record: TraceRecord;
  analysis: Analysis;
}

export interface LiveTrace {
  /** Replaces the record so far. Call it for every chunk: redrawing is throttled. */
  update(record: TraceRecord): void;
  /** Replaces the record for the last time, and gives it its verdict. */
  finish(record: TraceRecord): void;
  /** Says where the record has been saved. Its tab becomes that line's, and so comes back after a reload. */
  tieTo(file: vscode.Uri, line: number): Promise<void>;
  /** Fires when the user closes the tab. */
  readonly onDidClose: vscode.Event<void>;
}
