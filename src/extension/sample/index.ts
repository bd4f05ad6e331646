import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { registerCommand } from '../log';
import type { TraceViews } from '../trace-view/trace-views';

const SAMPLE = 'cot-lens-examples.jsonl';

export function register(extension: vscode.Uri, views: TraceViews): vscode.Disposable {
  const bundled = vscode.Uri.joinPath(extension, 'media', 'samples', SAMPLE);
  const command = registerCommand('cotLens.openSample', async (file: unknown) => {
    await views.show({ file: file instanceof vscode.Uri ? file : bundled, row: 0 });
  });

  // This is how `npm start` and F5 arrive at the sample: they open an empty window on a folder that holds it.
  const [folder] = vscode.workspace.workspaceFolders ?? [];
  const copy = folder && vscode.Uri.joinPath(folder.uri, SAMPLE);
  if (copy && vscode.window.tabGroups.all.every(({ tabs }) => tabs.length === 0) && existsSync(copy.fsPath)) {
    void vscode.commands.executeCommand('cotLens.openSample', copy);
  }
  return command;
}
