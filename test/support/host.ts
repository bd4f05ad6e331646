// For tests that run inside the extension host.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually } from './eventually';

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

/** Waits until the active editor shows a trace with this text, or with this name. */
export function activeTrace(pattern: RegExp): Promise<vscode.TextEditor> {
  return eventually(() => {
    const editor = vscode.window.activeTextEditor;
    assert.equal(editor?.document.uri.scheme, 'cotlens');
    assert.match(`${editor.document.uri.path}\n${editor.document.getText()}`, pattern);
    return editor;
  });
}

/** A position just inside the last occurrence of some text. */
export function positionOf(document: vscode.TextDocument, text: string): vscode.Position {
  const offset = document.getText().lastIndexOf(text);
  assert.ok(offset >= 0, `"${text}" is not in ${document.uri.path}.`);
  return document.positionAt(offset + 1);
}

/** The hover there, without Markdown's escapes. */
export async function hoverText(document: vscode.TextDocument, text: string): Promise<string> {
  const position = positionOf(document, text);
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    document.uri,
    position,
  );
  const markdown = hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]).map(({ value }) => value);
  return markdown.join('\n').replace(/\\(.)/g, '$1');
}
