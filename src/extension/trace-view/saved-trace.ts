import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { describeSource } from '../../records/source';
import { estimateOf } from '../../report/summary';
import { TraceTracker } from '../../results/trace-tracker';
import type { Change, ResultsFile } from '../../results/results-file';
import type { TraceRecord } from '../../trace/record';
import type { Library } from '../library/library';
import type { Address, SavedSource } from './address';
import { drawPage, type Page, pageOfNotice, type PageReader } from './page';

/** How often a file that is not there is looked for. */
const POLL_MS = 1000;

interface Opened {
  file: ResultsFile;
  tracker: TraceTracker;
  close(): void;
}

interface Failed {
  failure: string;
  close(): void;
}

/** Reads a trace from its file, wherever in the file it moves. The file stays open until this is disposed. */
export class SavedTrace implements PageReader {
  private opened: Promise<Opened | Failed>;
  private lastRead?: TraceRecord;
  private isLost = false;

  constructor(
    private readonly address: Address,
    private readonly source: SavedSource,
    private readonly library: Library,
    private readonly onChange: () => void,
  ) {
    this.opened = this.open();
  }

  async read(): Promise<Page> {
    const opened = await this.opened;
    if ('failure' in opened) return this.lost(opened.failure, 0);
    const { file, tracker } = opened;
    const [record] = (await tracker.update()) ? await file.records([tracker.row]) : [];
    this.isLost = !record;
    if (!record) {
      const notice = file.failure ?? `This trace is no longer in ${basename(file.path)}.`;
      return { ...(await this.lost(notice, tracker.nextRow)), file };
    }
    this.lastRead = record;
    const { row, identity } = tracker;
    const address = { ...this.address, source: { ...this.source, row, identity } };
    const options = { estimatedTokens: file.rows[row] && estimateOf(file.rows[row]), details: provenance(file, row) };
    return { ...(await drawPage(this.library, address, record, options)), file };
  }

  dispose(): void {
    void this.opened.then((opened) => opened.close());
  }

  private async open(): Promise<Opened | Failed> {
    const { file: uri, row, identity } = this.source;
    const wasThere = existsSync(uri.fsPath);
    try {
      const loan = await this.library.open(uri);
      const { file } = loan;
      const tracker = new TraceTracker(file, row, identity);
      const listener = file.onChange((change) => this.isAffectedBy(change, file, tracker) && this.onChange());
      return { file, tracker, close: () => [listener, loan].forEach((held) => void held.dispose()) };
    } catch (error) {
      // Trying any other file again could ask for its fields over and over.
      const poll = wasThere ? undefined : this.awaitFile();
      return { failure: (error as Error).message, close: () => clearInterval(poll) };
    }
  }

  private awaitFile(): NodeJS.Timeout {
    const poll = setInterval(() => {
      if (!existsSync(this.source.file.fsPath)) return;
      clearInterval(poll);
      this.opened = this.open();
      this.onChange();
    }, POLL_MS);
    return poll;
  }

  private isAffectedBy(change: Change, file: ResultsFile, { row }: TraceTracker): boolean {
    if (change.kind === 'updated') return change.rows.includes(row);
    return change.kind === 'reset' || (this.isLost && file.progress.done);
  }

  private async lost(notice: string, nextRow: number): Promise<Page> {
    const { library, address, lastRead } = this;
    const page = lastRead
      ? await drawPage(library, address, lastRead, { notice: `${notice} Below is the trace as it was last read.` })
      : pageOfNotice(address, notice);
    return { ...page, loss: { notice, nextRow } };
  }
}

function provenance(file: ResultsFile, row: number): [string, string][] {
  return [
    ['File', `${basename(file.path)}, ${file.source.layout.unit} ${file.lineOf(row)}`],
    ['Format', describeSource(file.source)],
  ];
}
