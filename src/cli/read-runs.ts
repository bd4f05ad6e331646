import { basename } from 'node:path';
import { SingleBar } from 'cli-progress';
import { inOrder } from '../records/in-order';
import type { FileName } from '../report/dataset';
import { formatName } from '../report/format';
import { distinctNames } from '../results/file-names';
import { ResultsFile } from '../results/results-file';
import { describeRuns, type Described, type Run } from './describe-runs';
import { tellModulusUnknown, UnreadableLines } from './messages';
import type { ReadFlags } from './read-options';
import { threadsFor } from './threads';

export interface ReadRuns {
  files: ResultsFile[];
  names: FileName[];
}

/** Summarises every trace of files, folders and globs. Each of those is a run, whose files add up. */
export async function readRuns(given: string[], flags: ReadFlags): Promise<ReadRuns> {
  const read: { file: ResultsFile; run: string }[] = [];
  for (const run of await describeRuns(given, flags)) {
    const files = await readFiles(run, flags);
    read.push(...files.map((file) => ({ file, run: run.name })));
  }
  const files = read.map(({ file }) => file);
  tellModulusUnknown(files.filter(({ rows }) => rows.some((row) => row.modulusUnknown)).map(({ path }) => path));
  return {
    files,
    names: distinctNames(files.map(({ path }) => path)).map((name, at) => ({ name, run: read[at]!.run })),
  };
}

/** Reads whole files with a progress bar, and tells the user whatever was amiss. */
async function readFiles(run: Run, flags: ReadFlags): Promise<ResultsFile[]> {
  const threads = threadsFor(flags);
  const bar = new SingleBar({ format: '{task} {bar} {percentage}%', clearOnComplete: true });
  bar.start(Math.max(1, run.bytes), 0, { task: `Reading ${formatName(basename(run.path))}` });
  async function read({ source, version }: Described): Promise<ResultsFile> {
    const file = new ResultsFile(
      source,
      version,
      { bulk: threads, isShared: true, quick: threads },
      flags.tokenEstimates !== false,
    );
    let shown = 0;
    const watch = file.onChange(() => {
      bar.increment(file.progress.bytesRead - shown);
      shown = file.progress.bytesRead;
    });
    await file.whenRead();
    watch.dispose();
    return file;
  }
  const files: ResultsFile[] = [];
  for await (const file of inOrder(run.files, 2 * threads.atOnce, read)) files.push(file);
  bar.stop();

  for (const file of files) {
    if (file.failure) throw new Error(`Cannot read ${basename(file.path)}. ${file.failure}`);
    const unreadable = new UnreadableLines(file.source);
    for (const line of file.unreadable) unreadable.add(line);
    unreadable.end();
  }
  return files;
}
