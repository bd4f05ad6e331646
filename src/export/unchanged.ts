import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { ResultsFile } from '../results/results-file';

/**
 * Brings the files up to date and passes on an export's pieces. It throws before it ends if one was rewritten
 * meanwhile: offsets into such a file may hold other records, which read without a fault.
 */
export async function* whileUnchanged<Piece>(
  files: readonly ResultsFile[],
  pieces: AsyncIterable<Piece>,
): AsyncGenerator<Piece> {
  await Promise.all(files.map((file) => file.refresh()));
  const rowsAtStart = files.map(({ rows }) => rows);
  async function check(): Promise<void> {
    for (const [at, file] of files.entries()) {
      if ((await file.isStale()) || file.rows !== rowsAtStart[at])
        throw new Error(`${basename(file.path)} changed during the export, so nothing was saved. Export again.`);
    }
  }
  try {
    yield* pieces;
  } catch (error) {
    await check();
    throw error;
  }
  await check();
}

/** Throws where an export would replace one of the files that it is made from, under whatever name. */
export async function checkDestination(destination: string, sources: readonly string[]): Promise<void> {
  const replaced = await inodeOf(destination);
  if (replaced && (await Promise.all(sources.map(inodeOf))).includes(replaced))
    throw new Error('An export cannot replace the results that it is made from.');
}

function inodeOf(path: string): Promise<string | undefined> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev} ${ino}`,
    () => undefined,
  );
}
