import { basename, relative } from 'node:path';
import type * as vscode from 'vscode';
import type { FileName } from '../../report/dataset';
import type { FileStatus, Update } from '../../report/messages';
import { distinctNames } from '../../results/file-names';
import type { ResultsFile } from '../../results/results-file';
import { needsFields } from '../library/choices';
import type { Library, Loan } from '../library/library';
import { Feed } from './feed';

const NO_STATUS: FileStatus = {
  source: '',
  progress: null,
  unreadable: 0,
  firstUnreadable: null,
  unfinishedLine: null,
  notices: [],
  failure: null,
};

/** The files of one browser. One that cannot be opened keeps its place, and says why. */
export class OpenFiles implements vscode.Disposable {
  readonly names: FileName[];
  private isFeeding = false;
  private expected = 0;
  private readonly loans: Promise<Loan>[];
  private readonly feeds: Promise<Feed | undefined>[] = [];

  constructor(
    readonly uris: vscode.Uri[],
    private readonly library: Library,
    private readonly post: (update: Update) => Thenable<unknown>,
    /** The run that the files are of, and that more may join. */
    readonly folder?: vscode.Uri,
  ) {
    this.names = distinctNames(this.paths).map((name) => ({ name }));
    this.loans = uris.map((uri) => this.borrow(uri));
  }

  get paths(): string[] {
    return this.uris.map(({ fsPath }) => fsPath);
  }

  /** Sends everything from the start, as a webview needs each time it loads. */
  feedAll(): void {
    const paths = this.folder ? [this.folder.fsPath] : this.paths;
    this.isFeeding = true;
    void this.post({ type: 'files', names: [...this.names], byFile: true, paths, isRun: !!this.folder });
    this.expect(this.expected);
    this.uris.forEach((_, file) => this.feed(file));
  }

  /** Tells how many files are on their way, for the progress. 0 once all are here. */
  expect(files: number): void {
    this.expected = files;
    if (this.isFeeding) void this.post({ type: 'expected', files });
  }

  /** Adds a file of the run, and resolves once it has been read. */
  async add(uri: vscode.Uri): Promise<void> {
    const folder = this.folder?.fsPath ?? '';
    const name = { name: relative(folder, uri.fsPath), run: basename(folder) };
    const file = this.uris.push(uri) - 1;
    this.names.push(name);
    this.loans.push(this.borrow(uri));
    if (this.isFeeding) {
      void this.post({ type: 'file', name });
      this.feed(file);
    }
    await this.at(file).then((results) => results.whenRead(), ignore);
  }

  async reopen(file: number): Promise<void> {
    const results = await this.at(file).catch(() => undefined);
    if (results) return results.refresh();
    this.loans[file] = this.borrow(this.uriOf(file));
    this.feed(file);
  }

  uriOf(file: number): vscode.Uri {
    const uri = this.uris[file];
    if (!uri) throw new RangeError(`There is no file ${file}.`);
    return uri;
  }

  /** -1 for a file that is not one of ours. */
  indexOf(uri: vscode.Uri): number {
    return this.uris.findIndex(({ fsPath }) => fsPath === uri.fsPath);
  }

  async at(file: number): Promise<ResultsFile> {
    return (await this.loans[file]!).file;
  }

  /** Asks each file in parallel. One that is not open gives an empty list. */
  map<T>(ask: (results: ResultsFile, file: number) => Promise<T[]>): Promise<T[][]> {
    return Promise.all(
      this.uris.map((_, file) =>
        this.at(file).then(
          (results) => ask(results, file),
          () => [],
        ),
      ),
    );
  }

  dispose(): void {
    for (const held of [...this.feeds, ...this.loans]) void held.then((one) => void one?.dispose(), ignore);
  }

  private borrow(uri: vscode.Uri): Promise<Loan> {
    const loan = this.library.open(uri, { isInRun: !!this.folder });
    // The failure is shown once the webview is ready for it.
    loan.catch(ignore);
    return loan;
  }

  private feed(file: number): void {
    void this.feeds[file]?.then((feed) => feed?.dispose());
    this.feeds[file] = this.at(file).then(
      (results) => new Feed(results, file, this.post),
      (error: Error) =>
        void this.post({
          type: 'status',
          file,
          status: { ...NO_STATUS, failure: error.message, needsFields: needsFields(error) },
        }),
    );
  }
}

function ignore(): void {}
