import { createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { changeSince } from './file-version';
import type { Reading } from './file-pass';
import type { Workers } from './workers/workers';

/** Writes rows as JSONL that opens to the same traces. A failure leaves the destination as it was. */
export async function exportRows(
  reading: Reading,
  workers: Workers,
  rows: readonly number[],
  destination: string,
): Promise<void> {
  const { source, index } = reading;
  if (await isSameFile(source.path, destination)) throw new Error('Export to another file: this one is being read.');
  if ((await changeSince(reading.version, source.path)) === 'rewritten') {
    throw new Error('The file has changed. Export again once it has been read.');
  }
  const standsAlone = !source.sibling && !source.model && !source.options.fields && source.layout.kind !== 'archive';
  const verbatim = standsAlone && !rows.some((row) => index.sharesRecord(row));
  async function* lines(): AsyncGenerator<string> {
    for await (const batch of reading.mapRows(rows, (entries) =>
      workers.run('exportedLines', source, entries, verbatim),
    )) {
      yield batch.map(([, line]) => `${line}\n`).join('');
    }
  }
  const partial = `${destination}.${process.pid}.partial`;
  try {
    await pipeline(lines, createWriteStream(partial));
    await rename(partial, destination);
  } finally {
    await rm(partial, { force: true });
  }
}

async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}
