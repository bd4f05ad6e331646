import * as vscode from 'vscode';
import { renamedPath } from '../library/paths';
import { reportError } from '../log';
import { toAddress, toUri } from './address';
import type { Pages } from './pages';
import type { Tabs } from './tabs';

/** Keeps each tab on its trace when that moves within its file, or the file is renamed. */
export function registerFollowMoves(pages: Pages, tabs: Tabs): vscode.Disposable {
  const move = (destinationOf: Parameters<Tabs['move']>[0]): void => void tabs.move(destinationOf).catch(reportError);
  return vscode.Disposable.from(
    pages.onDidMove(({ from, to }) => move((uri) => (uri.toString() === from.toString() ? to : undefined))),
    vscode.workspace.onDidRenameFiles(({ files }) =>
      move((uri) => {
        const address = toAddress(uri);
        if (typeof address?.source !== 'object') return undefined;
        const path = renamedPath(address.source.file.fsPath, files);
        return path ? toUri({ ...address, source: { ...address.source, file: vscode.Uri.file(path) } }) : undefined;
      }),
    ),
  );
}
