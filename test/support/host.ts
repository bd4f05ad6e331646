// For tests that run inside the extension host.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';

export function extension(): vscode.Extension<unknown> {
  const found = vscode.extensions.getExtension('cot-lens.cot-lens');
  assert.ok(found, 'The extension is not installed.');
  return found;
}

/** Writes a file into the throwaway workspace, one record a line. A string is written as it is. */
export function writeLines(name: string, lines: (object | string)[]): vscode.Uri {
  const [folder] = vscode.workspace.workspaceFolders ?? [];
  assert.ok(folder, 'No workspace is open.');
  const uri = vscode.Uri.joinPath(folder.uri, name);
  writeFileSync(
    uri.fsPath,
    lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join(''),
  );
  return uri;
}

export async function closeAllEditors(): Promise<void> {
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
}
