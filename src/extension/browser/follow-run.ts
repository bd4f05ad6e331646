import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { filesOfRun } from '../../results/run-files';
import type { Library } from '../library/library';
import { log, withoutLinks } from '../log';

const POLL_MS = 2000;

/** Hands over each results file of a folder, one at a time, and then each new one until `signal` aborts. */
export async function followRun(
  folder: vscode.Uri,
  library: Library,
  signal: AbortSignal,
  add: (uri: vscode.Uri) => Promise<void>,
): Promise<void> {
  const settled = new Set<string | undefined>();
  /** By path, its size when it was refused. A file that is still being written is tried again once it has grown. */
  const refused = new Map<string, number | undefined>();

  async function consider(path: string): Promise<void> {
    const size = (await stat(path).catch(() => undefined))?.size;
    if (refused.has(path) && refused.get(path) === size) return;
    const uri = vscode.Uri.file(path);
    const source = await library.quick.run('describeDocument', path, library.optionsOf(uri));
    if (!source) return void refused.set(path, size);
    refused.delete(path);
    settled.add(path).add(source.twin);
    if (!signal.aborted) await add(uri);
  }

  for (let isFirstLook = true; !signal.aborted; isFirstLook = false) {
    for (const path of (await filesOfRun(folder.fsPath)) ?? []) {
      if (!settled.has(path) && !signal.aborted) await consider(path);
    }
    if (isFirstLook) void tellLeftOut(folder, [...refused.keys()]);
    await setTimeout(POLL_MS, undefined, { ref: false });
  }
}

async function tellLeftOut(folder: vscode.Uri, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  for (const path of paths) log.warn(`Left out of the run: ${path}`);
  const others = paths.length > 1 ? ` and ${paths.length - 1} more` : '';
  const message = `Left ${basename(paths[0]!)}${others} out of ${basename(folder.fsPath)}. Open a file alone to see why.`;
  if (await vscode.window.showInformationMessage(withoutLinks(message), ...(others ? ['Show All'] : []))) log.show();
}
