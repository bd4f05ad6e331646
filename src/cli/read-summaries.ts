import { basename } from 'node:path';
import { SingleBar } from 'cli-progress';
import { printable } from '../document/printable';
import { versionOf } from '../results/file-version';
import { ResultsFile } from '../results/results-file';
import { tasks } from '../results/tasks';
import { onThisThread } from '../results/workers/workers';
import { tellModulusUnknown, tellNotices, UnreadableLines } from './messages';
import { describeOrAsk, workersFor, type ReadFlags } from './read-options';

/** Reads a whole file with a progress bar, and tells the user whatever was amiss. */
export async function readSummaries(path: string, flags: ReadFlags): Promise<ResultsFile> {
  const version = await versionOf(path);
  const source = await describeOrAsk(path, flags);
  const threads = {
    bulk: workersFor(source, flags, tasks),
    quick: onThisThread(tasks),
    estimatesAtOnce: flags.tokenEstimates !== false,
  };
  const file = new ResultsFile(source, version, threads);
  tellNotices(file.source);

  const bar = new SingleBar({ format: 'Reading {name} {bar} {percentage}%', clearOnComplete: true });
  bar.start(1, 0, { name: printable(basename(path)) });
  const watch = file.onChange(() => bar.update(file.progress.bytesRead / Math.max(1, file.progress.bytes)));
  await file.whenRead();
  watch.dispose();
  bar.stop();
  if (file.failure) throw new Error(`Cannot read ${basename(path)}. ${file.failure}`);

  const unreadable = new UnreadableLines(file.source);
  for (const line of file.unreadable) unreadable.add(line);
  unreadable.end();
  if (file.rows.some((row) => row.modulusUnknown)) tellModulusUnknown(path);
  return file;
}
