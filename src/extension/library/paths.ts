import { parse, sep } from 'node:path';
import type * as vscode from 'vscode';

export type Renames = vscode.FileRenameEvent['files'];

/** Only the root of a disk ends in a separator. */
export function isInside(path: string, folder: string): boolean {
  return path !== folder && path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function isAtOrInside(path: string, place: string): boolean {
  return path === place || isInside(path, place);
}

/** A file's new path, where it or a folder above it was renamed. */
export function renamedPath(path: string, renames: Renames): string | undefined {
  const rename = renames.find(({ oldUri }) => isAtOrInside(path, oldUri.fsPath));
  return rename && rename.newUri.fsPath + path.slice(rename.oldUri.fsPath.length);
}

/** What the files that are made from this one are named after: `run` for `run.results.jsonl`. */
export function stemOf(path: string): string {
  return parse(path).name.replace(/\.results$/, '');
}
