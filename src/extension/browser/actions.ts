import * as vscode from 'vscode';
import { capitalize } from '../../document/phrases';
import type { FileAction } from '../../report/messages';
import type { ResultsFile } from '../../results/results-file';
import type { OpenFiles } from './open-files';

/** Takes the next step that a notice in the browser offers. */
export async function act(action: FileAction, file: number, files: OpenFiles): Promise<void> {
  const uri = files.uriOf(file);
  const run = (command: string, ...args: unknown[]) =>
    vscode.commands.executeCommand<void>(`cotLens.${command}`, ...args);
  switch (action) {
    case 'evaluate':
      return (await files.at(file)).rows.length > 0 ? run('runEvaluation', uri) : run('runEvaluation');
    case 'setModulus':
    case 'chooseFields':
      return run(action, uri);
    case 'compare':
      return run('compareResults', uri);
    case 'retry':
      return files.reopen(file);
    case 'showUnreadable':
      return listUnreadable(uri, await files.at(file));
  }
}

/** A longer list would be slow to open, and of no more use. */
const MOST_LISTED = 1000;

async function listUnreadable(uri: vscode.Uri, { damaged, source }: ResultsFile): Promise<void> {
  const unit = capitalize(source.layout.unit);
  const canGoTo = source.layout.unit === 'line' && !/\.gz$/i.test(source.path);
  const items = damaged
    .slice(0, MOST_LISTED)
    .map(({ line, reason }) => ({ line, label: `${unit} ${line}`, description: reason }));
  const title = `${damaged.length > MOST_LISTED ? `The First ${MOST_LISTED} ` : ''}Unreadable ${unit}s`;
  const picked = await vscode.window.showQuickPick(items, {
    title,
    placeHolder: canGoTo ? 'Go to a line' : undefined,
    matchOnDescription: true,
  });
  if (!picked || !canGoTo) return;
  // Unlike showTextDocument, this command opens a file of any size.
  const selection = new vscode.Range(picked.line - 1, 0, picked.line - 1, 0);
  await vscode.commands.executeCommand('vscode.openWith', uri, 'default', { selection });
}
