import type * as vscode from 'vscode';
import type { TraceRecord } from '../../trace/record';
import type { SavedSource, TraceLocation } from './address';
import type { TraceList } from './trace-list';

/** What other features may ask of the trace view. */
export interface TraceViews {
  /** Shows a trace in place of the one that was shown last. */
  show(location: TraceLocation, options?: ShowOptions): Promise<void>;
  /** Shows two traces side by side, beside the active editor, which keeps the focus. */
  compare(left: TraceLocation, right: TraceLocation): Promise<void>;
  /** Shows a record that is in no file, and that may still be growing. A preview gives way to the next trace shown. */
  showLive(title: string, record: TraceRecord, options?: { preview?: boolean }): Promise<LiveTrace>;
  /** The trace in the active editor. */
  readonly active: ShownTrace | undefined;
  /** Fires when a trace is shown or its editor gets the focus, so that a list can follow Next Trace. */
  readonly onDidShow: vscode.Event<ShownTrace>;
}

export interface ShowOptions {
  /** In the group that already shows a trace, else beside the active editor. */
  beside?: boolean;
  preserveFocus?: boolean;
  /** Scrolls to this index of `Analysis.steps`. */
  step?: number;
  /** What Next and Previous Trace walk through, in place of the file. */
  list?: TraceList;
}

export interface ShownTrace {
  /** Null for a trace that is in no file. */
  source: SavedSource | null;
  record: TraceRecord;
}

export interface LiveTrace {
  /** Replaces the record so far. Call it for every chunk: redrawing is throttled. */
  update(record: TraceRecord): void;
  /** Replaces the record with a whole one, which gets a verdict. */
  finish(record: TraceRecord, notice?: string): void;
  bringForward(): Promise<void>;
  /** Says where the record has been saved. Its tab becomes that line's, and so comes back after a reload. */
  tieTo(file: vscode.Uri, line: number, sample?: number): Promise<void>;
  /** Fires when the user closes the tab. */
  readonly onDidClose: vscode.Event<void>;
}
