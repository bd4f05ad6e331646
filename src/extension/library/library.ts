import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { removeScratch } from '../../records/containers/packed/scratch';
import { forEach } from '../../records/in-order';
import type { Source } from '../../records/source';
import type { ResultsFile } from '../../results/results-file';
import type { LineTrace } from '../../results/trace';
import { WorkerPool } from '../../results/workers/pool';
import { log } from '../log';
import { announce } from './announce';
import { Choices, needsFields } from './choices';
import { isInside } from './paths';
import type { Choice } from './remembered-options';

/** A share in an open file. The file closes, and its workers stop, when the last share is disposed. */
export interface Loan extends vscode.Disposable {
  readonly file: ResultsFile;
}

const IDLE_MS = 15_000;
/** A run may have thousands of files, which are seldom written twice. */
const RUN_POLL_MS = 5000;
/** While a document is being edited, its file on disk is looked at again this often. */
const DESCRIPTION_MS = 5000;

/** The open results files, shared between views. */
export class Library implements vscode.Disposable {
  readonly quick = new WorkerPool({ size: 1 });
  /** The files of a run share their threads. */
  private readonly forRuns = new WorkerPool({ idleMs: IDLE_MS, background: true });
  readonly choices: Choices;
  private readonly files = new Map<string, { opening: Promise<ResultsFile>; loans: number }>();
  private described: { path: string; at: number; source: Promise<Source | null> } | undefined;

  constructor({ globalState }: Pick<vscode.ExtensionContext, 'globalState'>) {
    this.choices = new Choices(globalState, this.quick);
    this.choices.onDidChange(() => (this.described = undefined));
  }

  /**
   * Resolves once the format is known, while rows are still arriving. The file follows appends and rewrites.
   * Asks for the fields where they are unclear. Rejects with an `UnreadableFile`, whose message is for the user.
   */
  async open(uri: vscode.Uri, { isInRun = false } = {}): Promise<Loan> {
    const shared = this.files.get(uri.fsPath) ?? { opening: this.openAnew(uri, isInRun), loans: 0 };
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

  /** Keeps a file open for as long as some work takes. */
  async use<Result>(uri: vscode.Uri, work: (file: ResultsFile) => Promise<Result>): Promise<Result> {
    const loan = await this.open(uri);
    return work(loan.file).finally(() => void loan.dispose());
  }

  /** The traces in each of some lines of a text document, saved or not. None for other lines. Never prompts. */
  async analyzeLines(uri: vscode.Uri, lines: string[]): Promise<LineTrace[][]> {
    const options = this.choices.optionsOf(uri);
    if (this.described?.path !== uri.fsPath || Date.now() - this.described.at > DESCRIPTION_MS) {
      const source = uri.scheme === 'file' ? this.choices.describe(uri) : null;
      this.described = { path: uri.fsPath, at: Date.now(), source: Promise.resolve(source) };
    }
    return this.quick.run('analyzeLines', lines, await this.described.source, options);
  }

  firstFileOf(run: vscode.Uri): vscode.Uri | undefined {
    const path = [...this.files.keys()].find((path) => isInside(path, run.fsPath));
    return path === undefined ? undefined : vscode.Uri.file(path);
  }

  /** Makes a choice, and reads again the open files that it changes. Rejects if this file cannot be read so. */
  async choose(uri: vscode.Uri, choice: Choice): Promise<void> {
    const optionsAt = (path: string) => this.choices.optionsOf(vscode.Uri.file(path));
    const open = [...this.files].map(([path, { opening }]) => ({ path, opening, before: optionsAt(path) }));
    await this.choices.make(uri, choice);
    await forEach(open, this.forRuns.atOnce, async ({ path, opening, before }) => {
      const options = optionsAt(path);
      if (isDeepStrictEqual(options, before)) return;
      await opening.then((file) => file.reconfigure(options)).catch((error: Error) => log.warn(error.message));
    });
  }

  dispose(): void {
    for (const { opening } of this.files.values())
      opening.then(
        (file) => file.close(),
        () => undefined,
      );
    this.quick.close();
    this.forRuns.close();
    removeScratch();
    this.choices.dispose();
  }

  private async openAnew(uri: vscode.Uri, isInRun: boolean): Promise<ResultsFile> {
    await this.choices.forgetStaleFields(uri);
    const file = await this.askingForFields(uri, () => this.read(uri, isInRun));
    file.onChange(({ kind }) => {
      if (kind === 'reset') this.reviewFields(uri, file).catch((error: Error) => log.warn(error.message));
    });
    file.follow(isInRun ? RUN_POLL_MS : undefined);
    // The run's browser shows what is amiss, once for all of its files.
    if (!isInRun) void announce(uri, file);
    return file;
  }

  private async read(uri: vscode.Uri, isInRun: boolean): Promise<ResultsFile> {
    const { ResultsFile } = await import('../../results/results-file');
    const bulk = isInRun ? this.forRuns : new WorkerPool({ idleMs: IDLE_MS, background: true });
    const threads = { bulk, isShared: isInRun, quick: this.quick };
    return ResultsFile.open(uri.fsPath, this.choices.optionsOf(uri), threads);
  }

  private async reviewFields(uri: vscode.Uri, file: ResultsFile): Promise<void> {
    if (await this.choices.forgetStaleFields(uri))
      await this.askingForFields(uri, () => file.reconfigure(this.choices.optionsOf(uri)));
  }

  private async askingForFields<Result>(uri: vscode.Uri, read: () => Promise<Result>): Promise<Result> {
    try {
      return await read();
    } catch (error) {
      if (!needsFields(error) || !(await this.choices.learnFields(uri))) throw error;
      return read();
    }
  }
}
