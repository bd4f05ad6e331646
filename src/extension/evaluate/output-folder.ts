import { join } from 'node:path';
import * as vscode from 'vscode';
import { answered } from '../models/questions';

export function workspaceFolder(): vscode.Uri | undefined {
  const active = vscode.window.activeTextEditor?.document.uri;
  return ((active && vscode.workspace.getWorkspaceFolder(active)) ?? vscode.workspace.workspaceFolders?.[0])?.uri;
}

/** The open folder. The user is asked only where there is none. */
export async function outputFolder(): Promise<string> {
  const open = workspaceFolder();
  if (open) return open.fsPath;
  const options = { title: 'Choose a folder to save in', canSelectFolders: true, canSelectFiles: false };
  return (await answered(vscode.window.showOpenDialog(options)))[0]!.fsPath;
}

/** `name.ext`, then `name-2.ext` and so on, with the name made safe on every file system. */
export function* candidatePaths(folder: string, name: string, extension: string): Generator<string, never> {
  const stem = name.replace(/[^\p{L}\p{N}._-]+/gu, '-').slice(0, 80);
  for (let number = 1; ; number++) yield join(folder, `${stem}${number === 1 ? '' : `-${number}`}${extension}`);
}
