import type * as vscode from 'vscode';
import type { LineTrace, ResultsFile, Trace } from '../../results/results-file';
import type { TraceRecord } from '../../trace/record';

/** A share in an open file. The file closes, and its workers stop, when the last share is disposed. */
export interface Loan extends vscode.Disposable {
  readonly file: ResultsFile;
}

/** The open results files, shared between views, and what the user has told us about each. */
export interface Library extends vscode.Disposable {
  /**
   * Resolves once the format is known, while rows are still arriving. The file follows appends and rewrites.
   * Asks for the fields where they are unclear. Rejects with an `UnreadableFile`, whose message is for the user.
   */
  open(uri: vscode.Uri): Promise<Loan>;
  /** The traces in each of some lines of a text document, saved or not. None for other lines. Never prompts. */
  analyzeLines(uri: vscode.Uri, lines: string[]): Promise<LineTrace[][]>;
  /** Analyses a record that is in no file, off the extension host's thread. */
  analyze(record: TraceRecord): Promise<Trace>;
  /** The user changed a file's fields or modulus. An open `ResultsFile` resets by itself. */
  readonly onDidChangeOptions: vscode.Event<vscode.Uri>;
}
