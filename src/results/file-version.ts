import { open } from 'node:fs/promises';

/** Enough of a file's state to tell an append from a rewrite without reading it again. */
export interface FileVersion {
  size: number;
  modified: number;
  inode: number;
  /** The first and the last few bytes. */
  edges: Buffer;
}

const EDGE = 4096;

export async function versionOf(path: string, size?: number): Promise<FileVersion> {
  const file = await open(path);
  try {
    const status = await file.stat();
    const end = size ?? status.size;
    const length = Math.min(EDGE, end);
    const edges = Buffer.alloc(2 * length);
    await file.read(edges, 0, length, 0);
    await file.read(edges, length, length, end - length);
    return { size: status.size, modified: status.mtimeMs, inode: status.ino, edges };
  } finally {
    await file.close();
  }
}

export async function changeSince(before: FileVersion, path: string): Promise<'none' | 'appended' | 'rewritten'> {
  const now = await versionOf(path, before.size).catch(() => undefined);
  if (!now || now.inode !== before.inode || !now.edges.equals(before.edges)) return 'rewritten';
  if (now.size > before.size) return 'appended';
  return now.size === before.size && now.modified === before.modified ? 'none' : 'rewritten';
}
