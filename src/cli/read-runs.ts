import { basename, resolve } from 'node:path';
import { SingleBar } from 'cli-progress';
import type { FileName } from '../report/dataset';
import { formatName } from '../report/format';
import { distinctNames } from '../results/file-names';
import { versionOf } from '../results/file-version';
import { ResultsFile } from '../results/results-file';
import { filesOfRun } from '../results/run-files';
import { tasks } from '../results/tasks';
import { onThisThread } from '../results/workers/workers';
import { PARTLY_DONE, tell, tellModulusUnknown, tellNotices, UnreadableLines } from './messages';
import { describeOrAsk, workersFor, type ReadFlags } from './read-options';

/** Reads files, folders and globs. Each of those is a run, whose files add up. */
export async function readRuns(
  given: string[],
  flags: ReadFlags,
): Promise<{ files: ResultsFile[]; names: FileName[] }> {
  const runs = distinctNames(given);
  const read: { file: ResultsFile; run: string }[] = [];
  // Overlapping arguments name a file twice, and it must not count twice.
  const seen = new Set<string>();
  for (const [at, path] of given.entries()) {
    const members = await filesOfRun(path);
    const unseen = (members ?? [path]).filter((member) => seen.size < seen.add(resolve(member)).size);
    if (members?.length === 0) throw new Error(`${path} has no results files.`);
    if (unseen.length === 0) continue;
    const files = members ? await readMembers(path, unseen, flags) : [await readFile(path, flags)];
    read.push(...files.map((file) => ({ file, run: runs[at]! })));
    if (files.some(({ rows }) => rows.some((row) => row.modulusUnknown))) tellModulusUnknown(path);
  }
  const files = read.map(({ file }) => file);
  return {
    files,
    names: distinctNames(files.map(({ path }) => path)).map((name, at) => ({ name, run: read[at]!.run })),
  };
}

async function readMembers(run: string, paths: string[], flags: ReadFlags): Promise<ResultsFile[]> {
  const files: ResultsFile[] = [];
  const twins = new Set<string | undefined>();
  const refusals = new Map<string, Error>();
  for (const path of paths) {
    if (twins.has(resolve(path))) continue;
    const file = await readFile(path, flags).catch((error: Error) => void refusals.set(path, error));
    twins.add(file?.source.twin);
    if (file) files.push(file);
  }
  if (files.length === 0) throw [...refusals.values()][0]!;
  for (const [path, { message }] of refusals) {
    tell(`${path} is left out of ${run}. ${message.split('\n')[0]}`);
    // Harnesses keep their settings and scores in JSON files beside the traces.
    if (!path.endsWith('.json')) process.exitCode = PARTLY_DONE;
  }
  return files;
}

/** Reads a whole file with a progress bar, and tells the user whatever was amiss. */
async function readFile(path: string, flags: ReadFlags): Promise<ResultsFile> {
  const version = await versionOf(path);
  const source = await describeOrAsk(path, flags);
  tellNotices(source);
  const threads = { bulk: workersFor(source, flags, tasks), quick: onThisThread(tasks) };
  const file = new ResultsFile(source, version, threads);

  const bar = new SingleBar({ format: '{task} {bar} {percentage}%', clearOnComplete: true });
  bar.start(1, 0, { task: `Reading ${formatName(basename(path))}` });
  const watch = file.onChange((change) => {
    if (change.kind === 'updated')
      bar.update((change.rows.at(-1) ?? 0) / file.rows.length, { task: 'Estimating tokens' });
    else bar.update(file.progress.bytesRead / Math.max(1, file.progress.bytes));
  });
  await (flags.tokenEstimates === false ? file.whenRead() : file.whenEstimated());
  watch.dispose();
  bar.stop();
  if (file.failure) throw new Error(`Cannot read ${basename(path)}. ${file.failure}`);

  const unreadable = new UnreadableLines(source);
  for (const line of file.unreadable) unreadable.add(line);
  unreadable.end();
  return file;
}
