import { createHash, randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

const KEY = 'cotlens.scratch';

/** The folder for unpacked copies, which the threads of a process share. It is made when first needed. */
const SCRATCH = (getEnvironmentData(KEY) as string | undefined) ?? nameScratch();

/** Where the copies of one file go. */
export function folderOfCopies(path: string): string {
  return join(SCRATCH, createHash('sha1').update(resolve(path)).digest('hex'));
}

/** A copy that is still open may not be removable, and then goes with the rest at exit. */
export function removeCopies(path: string): Promise<void> {
  return rm(folderOfCopies(path), { recursive: true, force: true }).catch(() => undefined);
}

export function removeScratch(): void {
  rmSync(SCRATCH, { recursive: true, force: true });
}

function nameScratch(): string {
  const folder = join(tmpdir(), `cotlens-${randomUUID()}`);
  setEnvironmentData(KEY, folder);
  process.once('exit', removeScratch);
  return folder;
}
