import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { inOrder } from '../records/in-order';
import type { Source } from '../records/source';
import { valueIn } from '../report/maps';
import { distinctNames } from '../results/file-names';
import { versionOf, type FileVersion } from '../results/file-version';
import { filesOfRun } from '../results/run-files';
import { PARTLY_DONE, tellNotices, tellOnceEach } from './messages';
import { describeOrAsk, type ReadFlags } from './read-options';
import { endThreads, threadsFor } from './threads';

/** A file, a folder or a glob from the command line. */
export interface Run {
  path: string;
  /** The shortest that tells it from the other runs. */
  name: string;
  files: Described[];
  bytes: number;
}

export interface Described {
  source: Source;
  version: FileVersion;
}

/** Opening a file costs about as much as analysing this many bytes. */
const BYTES_TO_OPEN = 4096;
/** Most of a small file's time is spent waiting for the disk or a thread, so that many fit beside each other. */
const FILES_DESCRIBED_AT_ONCE = 32;

/** Learns how to read each run's files, tells the user whatever is amiss, and starts threads enough for them. */
export async function describeRuns(given: string[], flags: ReadFlags): Promise<Run[]> {
  const names = distinctNames(given);
  const runs: Run[] = [];
  let work = 0;
  for (const [at, path] of given.entries()) {
    const members = await filesOfRun(path);
    if (members?.length === 0) throw new Error(`${path} has no results files.`);
    threadsFor(flags, (work += (members?.length ?? 1) * BYTES_TO_OPEN));
    const files = members ? await describeMembers(path, members, flags) : [await describe(path, flags)];
    runs.push({ path, name: names[at]!, files, bytes: 0 });
  }
  const described = runs.flatMap(({ files }) => files);
  // Copies of such a record stay in the thread that described it, and would add a third to the peak of memory.
  if (described.some(({ source }) => source.isOutsized)) endThreads();
  const counted = onceEach(described);
  for (const run of runs) {
    run.files = run.files.filter((file) => counted.has(file));
    run.bytes = run.files.reduce((sum, { source }) => sum + statSync(source.layout.file).size, 0);
    threadsFor(flags, (work += run.bytes));
  }
  tellNotices([...counted].map(({ source }) => source));
  return runs;
}

/** Arguments may overlap, and a harness may write the same traces to two files. Of such, the first counts. */
function onceEach(files: Described[]): Set<Described> {
  const byPath = new Map<string | undefined, Described>();
  for (const file of files) valueIn(byPath, resolve(file.source.path), () => file);
  for (const { source } of byPath.values()) byPath.delete(source.twin);
  return new Set(byPath.values());
}

async function describe(path: string, flags: ReadFlags): Promise<Described> {
  return { version: await versionOf(path), source: await describeOrAsk(path, flags) };
}

async function describeMembers(run: string, paths: string[], flags: ReadFlags): Promise<Described[]> {
  const members: Described[] = [];
  const refusals: { path: string; error: Error }[] = [];
  const attempt = async (path: string) => ({ path, found: await describe(path, flags).catch((error: Error) => error) });
  for await (const { path, found } of inOrder(paths, FILES_DESCRIBED_AT_ONCE, attempt)) {
    if (found instanceof Error) refusals.push({ path, error: found });
    else members.push(found);
  }
  if (members.length === 0) throw refusals[0]!.error;
  const twins = new Set(members.map(({ source }) => source.twin));
  const leftOut = refusals.filter(({ path }) => !twins.has(resolve(path)));
  tellOnceEach(
    leftOut.map(({ path, error }) => [
      path,
      error.message.split('\n')[0]!.replace(`Cannot read ${basename(path)}. `, ''),
    ]),
    (files, why, count) => `${files} ${count > 1 ? 'are' : 'is'} left out of ${run}. ${why}`,
  );
  // Harnesses keep their settings and scores in JSON files beside the traces.
  if (leftOut.some(({ path }) => !path.endsWith('.json'))) process.exitCode = PARTLY_DONE;
  return members;
}
