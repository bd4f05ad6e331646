import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { RowKey, FileName } from '../report/dataset';
import { formatName } from '../report/format';
import type { Group, Grouping } from '../report/grouping';
import { embedTrace, pageEntry, pageHead, pageTail, type Bundle } from './html-page';
import { BATCH, packRows } from '../report/packed-rows';
import { statusOf } from '../results/file-status';
import type { ResultsFile } from '../results/results-file';

/** The report has a row for every trace, but only this much of their text, so that it can still be mailed. */
const MOST_TRACES = 1000;
const MOST_TRACE_CHARACTERS = 10_000_000;
/** Asked for together, the samples of a record cost one reading of it. */
const TRACES_AT_ONCE = 100;

export interface HtmlReport {
  files: readonly ResultsFile[];
  names: FileName[];
  byFile: boolean;
  grouping: Grouping;
  /** Where the grouping is by a field, each file's value in each row. */
  values: Group[][];
  /** The folder that holds the built webview. */
  bundleFolder: string;
}

/** The self-contained HTML report on files that have been read, a small piece at a time. */
export async function* htmlReport(report: HtmlReport): AsyncGenerator<string> {
  const { files, names, byFile, grouping, values, bundleFolder } = report;
  const bundle = await readBundle(bundleFolder);
  const runs = new Set(names.map(({ name, run = name }) => formatName(run)));
  yield pageHead(`${[...runs].join(', ')} · CoT Lens`, bundle);
  yield pageEntry({ type: 'files', names, byFile });

  const kinds = new Map<string, RowKey[]>();
  for (const [file, results] of files.entries()) {
    for (let start = 0; start < results.rows.length; start += BATCH) {
      const rows = results.rows.slice(start, start + BATCH);
      rows.forEach(({ model, setting, op, outcome, lucky }, offset) => {
        const kind = JSON.stringify([file, model, setting, op, outcome, lucky]);
        const members = kinds.get(kind) ?? [];
        if (members.length < MOST_TRACES) members.push({ file, index: start + offset });
        kinds.set(kind, members);
      });
      yield pageEntry({ type: 'rows', file, start, rows: packRows(rows) });
      await breathe();
    }
    yield pageEntry({ type: 'status', file, status: statusOf(results) });
  }

  yield pageEntry({ type: 'grouping', grouping, values });

  let room = MOST_TRACE_CHARACTERS;
  const chosen = takeInTurn([...kinds.values()], MOST_TRACES);
  for (let start = 0; start < chosen.length; start += TRACES_AT_ONCE) {
    const some = chosen.slice(start, start + TRACES_AT_ONCE);
    for (const file of new Set(some.map((at) => at.file))) {
      const indexes = some.filter((at) => at.file === file).map(({ index }) => index);
      for (const [at, trace] of (await files[file]!.traces(indexes, room)).entries()) {
        if (!trace) continue;
        const { record, analysis, tokens } = trace;
        const estimate = tokens?.estimated ? tokens.count : undefined;
        const entry = pageEntry(embedTrace({ file, index: indexes[at]! }, record, analysis, estimate));
        if (entry.length > room) continue;
        room -= entry.length;
        yield entry;
      }
    }
  }
  yield pageTail(bundle);
}

/** The first of each list, then the second of each, so that every kind of trace is there before any is there twice. */
function takeInTurn<T>(lists: T[][], most: number): T[] {
  const taken: T[] = [];
  for (let round = 0; round < most && taken.length < most; round++) {
    for (const list of lists) taken.push(...list.slice(round, round + 1));
  }
  return taken.slice(0, most);
}

async function readBundle(folder: string): Promise<Bundle> {
  const script = await readFile(join(folder, 'webview.js'), 'utf8');
  const style = await readFile(join(folder, 'webview.css'), 'utf8');
  return { script, style, scriptHash: createHash('sha256').update(script).digest('base64') };
}
