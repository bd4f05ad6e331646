import * as vscode from 'vscode';
import type { ResultsFile } from '../../results/results-file';
import { UnreadableFile, type ReadOptions, type Source } from '../../records/source';
import type { LineTrace, Trace } from '../../results/trace';
import { WorkerPool } from '../../results/workers/pool';
import type { TraceRecord } from '../../trace/record';
import { announce } from './announce';
import { askForFields } from './choose-fields';
import { RememberedOptions } from './remembered-options';

/** A share in an open file. The file closes, and its workers stop, when the last share is disposed. */
export interface Loan extends vscode.Disposable {
  readonly file: ResultsFile;
}

const IDLE_MS = 15_000;
/** While a document is being edited, its file on disk is looked at again this often. */
const DESCRIPTION_MS = 5000;

/** The open results files, shared between views, and what the user has told us about each. */
export class Library implements vscode.Disposable {
  readonly quick = new WorkerPool({ size: 1 });
  private readonly remembered: RememberedOptions;
  private readonly files = new Map<string, { opening: Promise<ResultsFile>; loans: number }>();
  private described: { path: string; at: number; source: Promise<Source | null> } | undefined;
  private readonly optionsChanged = new vscode.EventEmitter<vscode.Uri>();
  /** The user changed a file's fields or modulus. An open `ResultsFile` resets by itself. */
  readonly onDidChangeOptions = this.optionsChanged.event;

  constructor({ globalState }: Pick<vscode.ExtensionContext, 'globalState'>) {
    this.remembered = new RememberedOptions(globalState);
  }

  /**
   * Resolves once the format is known, while rows are still arriving. The file follows appends and rewrites.
   * Asks for the fields where they are unclear. Rejects with an `UnreadableFile`, whose message is for the user.
   */
  async open(uri: vscode.Uri): Promise<Loan> {
    const shared = this.files.get(uri.fsPath) ?? { opening: this.openAnew(uri), loans: 0 };
    this.files.set(uri.fsPath, shared);
    shared.loans++;
    const file = await shared.opening.catch((error: unknown) => {
      this.files.delete(uri.fsPath);
      throw error;
    });
    const share = new vscode.Disposable(() => {
      if (--shared.loans > 0) return;
      this.files.delete(uri.fsPath);
      file.close();
    });
    return Object.assign(share, { file });
  }

  /** The traces in each of some lines of a text document, saved or not. None for other lines. Never prompts. */
  async analyzeLines(uri: vscode.Uri, lines: string[]): Promise<LineTrace[][]> {
    const options = this.optionsOf(uri);
    if (this.described?.path !== uri.fsPath || Date.now() - this.described.at > DESCRIPTION_MS) {
      const source = uri.scheme === 'file' ? this.quick.run('describeDocument', uri.fsPath, options) : null;
      this.described = { path: uri.fsPath, at: Date.now(), source: Promise.resolve(source) };
    }
    return this.quick.run('analyzeLines', lines, await this.described.source, options);
  }

  /** Analyses a record that is in no file, off the extension host's thread. */
  analyze(record: TraceRecord): Promise<Trace> {
    return this.quick.run('analyzeRecord', record);
  }

  optionsOf(uri: vscode.Uri): ReadOptions {
    return this.remembered.of(uri.fsPath);
  }

  /** Rejects, and changes nothing, if the file cannot be read with these options. */
  async setOptions(uri: vscode.Uri, options: ReadOptions): Promise<void> {
    await this.remember(uri, options);
    const file = await this.files.get(uri.fsPath)?.opening.catch(() => undefined);
    await file?.reconfigure(options);
  }

  dispose(): void {
    for (const { opening } of this.files.values())
      opening.then(
        (file) => file.close(),
        () => undefined,
      );
    this.quick.close();
    this.optionsChanged.dispose();
  }

  private async openAnew(uri: vscode.Uri): Promise<ResultsFile> {
    const file = await this.read(uri).catch(async (error: unknown) => {
      if (!(error instanceof UnreadableFile) || !error.needsFields) throw error;
      await this.learnFields(uri, error);
      return this.read(uri);
    });
    file.follow();
    void announce(uri, file);
    return file;
  }

  private async read(uri: vscode.Uri): Promise<ResultsFile> {
    const { ResultsFile } = await import('../../results/results-file');
    const threads = { bulk: new WorkerPool({ idleMs: IDLE_MS, background: true }), quick: this.quick };
    return ResultsFile.open(uri.fsPath, this.optionsOf(uri), threads);
  }

  /** The choice made for another file with the same fields serves for this one too. */
  private async learnFields(uri: vscode.Uri, refusal: UnreadableFile): Promise<void> {
    const previews = await this.quick.run('previewFields', uri.fsPath);
    const fields = this.remembered.fieldsFitting(previews) ?? (await askForFields(uri, previews));
    if (!fields) throw refusal;
    await this.remember(uri, { ...this.optionsOf(uri), fields });
  }

  private async remember(uri: vscode.Uri, options: ReadOptions): Promise<void> {
    await this.quick.run('describeFile', uri.fsPath, options);
    await this.remembered.set(uri.fsPath, options);
    this.described = undefined;
    this.optionsChanged.fire(uri);
  }
}
