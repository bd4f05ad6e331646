import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';

/** Writes a new file and swaps it in, so that a crash at any point leaves the old content or the new. */
export async function replaceFile(path: string, content: AsyncIterable<Buffer> | string[]): Promise<void> {
  const copy = temporaryBeside(path);
  const mode = (await stat(path).catch(() => undefined))?.mode;
  try {
    await pipeline(content, createWriteStream(copy, { flags: 'wx', mode, flush: true }));
    await rename(copy, path);
  } finally {
    await rm(copy, { force: true });
  }
}

/** A name on the same disk that no file of the user's has. */
export function temporaryBeside(path: string): string {
  return join(dirname(path), `.cotlens-${randomUUID()}.tmp`);
}
