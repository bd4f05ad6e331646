import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isMainThread } from 'node:worker_threads';
import { largestExpansion, MEGABYTE } from '../../limits';
import { UnreadableFile } from '../../source';
import { folderOfCopies, removeScratch } from './scratch';

type Unpackers = typeof import('./unpackers');

let loaded: Unpackers | undefined;

/**
 * Streams a file whose records cannot be read by offset into a copy whose records can, and gives the copy's path. It
 * is made once for each version of the user's file at `path`. `from` is that file, or an earlier copy of it.
 */
export async function unpack(path: string, kind: keyof Unpackers['UNPACKERS'], from: string): Promise<string> {
  const { size, mtimeMs, ino } = await stat(path);
  const folder = folderOfCopies(path);
  const version = `${size}-${mtimeMs}-${ino}.`;
  const copy = join(folder, version + kind);
  if (existsSync(copy)) return copy;

  const { UNPACKERS } = (loaded ??= load());
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of await readdir(folder)) {
    if (!name.startsWith(version)) await rm(join(folder, name), { force: true });
  }
  const partial = join(folder, version + randomUUID());
  try {
    await pipeline(limited(UNPACKERS[kind](from), largestExpansion(size)), createWriteStream(partial));
    await rename(partial, copy);
  } finally {
    await rm(partial, { force: true });
  }
  return copy;
}

function load(): Unpackers {
  const unpackers = createRequire(__filename)('./unpackers') as Unpackers;
  // Ctrl+C skips the exit event, and a copy may be gigabytes.
  if (isMainThread) unpackers.onExit(removeScratch);
  return unpackers;
}

async function* limited(chunks: AsyncIterable<Buffer | string>, limit: number): AsyncGenerator<Buffer | string> {
  let written = 0;
  for await (const chunk of chunks) {
    written += chunk.length;
    if (written > limit) {
      const size = `${Math.round(limit / MEGABYTE)} MB`;
      throw new UnreadableFile(`It expands to more than ${size}, which is the limit. Save it as plain JSONL.`);
    }
    yield chunk;
  }
}
