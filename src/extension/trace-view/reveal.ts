import * as vscode from 'vscode';
import type { Span } from '../../problem/graph';
import { toDocument, type TraceDocument } from '../../document/document';
import type { FieldSpan } from '../../document/fields';
import { toRange } from './ranges';

/** `step` is an index into `Analysis.steps`. */
export function revealStep(uri: vscode.Uri, { spans }: TraceDocument, step: number): void {
  reveal(
    uri,
    spans.find((span) => span.step === step),
    vscode.TextEditorRevealType.InCenter,
  );
}

/** Goes to the first of these places after the cursor, or else to the first of all. Returns whether any is shown. */
export function revealNext(uri: vscode.Uri, document: TraceDocument, places: FieldSpan[]): boolean {
  const editor = editorOf(uri);
  const cursor = editor?.document.offsetAt(editor.selection.active) ?? 0;
  const shown = places.flatMap((place) => toDocument(document, place) ?? []);
  reveal(uri, shown.find(({ start }) => start > cursor) ?? shown[0], vscode.TextEditorRevealType.InCenter);
  return shown.length > 0;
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
