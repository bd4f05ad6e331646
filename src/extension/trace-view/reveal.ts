import * as vscode from 'vscode';
import type { Span } from '../../problem/graph';
import type { TraceDocument } from '../../document/document';
import { toRange } from './ranges';

/** `step` is an index into `Analysis.steps`. */
export function revealStep(uri: vscode.Uri, { spans }: TraceDocument, step: number): void {
  reveal(
    uri,
    spans.find((span) => span.step === step),
    vscode.TextEditorRevealType.InCenter,
  );
}

/** Scrolls past the problem, which is the first section. */
export function revealReply(uri: vscode.Uri, { sections }: TraceDocument): void {
  const start = sections[1]?.start;
  if (start !== undefined) reveal(uri, { start, end: start }, vscode.TextEditorRevealType.AtTop);
}

export function editorOf(uri: vscode.Uri): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
}

function reveal(uri: vscode.Uri, span: Span | undefined, how: vscode.TextEditorRevealType): void {
  const editor = editorOf(uri);
  if (!span || !editor) return;
  const range = toRange(editor.document, span);
  editor.selection = new vscode.Selection(range.start, range.start);
  editor.revealRange(range, how);
}
