import { setImmediate as breathe } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Fault, Sheet } from '../../document/sheet';
import { log } from '../log';
import { SCHEME } from './address';
import type { Pages } from './pages';
import type { Painter } from './painter';
import { toRange } from './ranges';

/** Placing this many spans takes a few milliseconds, and so does comparing this many lines. */
const SPANS_AT_ONCE = 5000;
const LINES_AT_ONCE = 5000;

/** Keeps the decorations and diagnostics of every visible trace in step with its text. */
export function registerHighlights(pages: Pages, painter: Painter): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection('cotLens');
  /** Every change of the visible editors asks for all of them to be drawn, and a long trace is slow to draw. */
  const drawn = new WeakMap<vscode.TextEditor, { sheet: Sheet; version: number }>();

  async function draw(editor: vscode.TextEditor, isReloading: boolean): Promise<void> {
    const text = editor.document;
    const { sheet } = await pages.get(text.uri);
    const { version } = text;
    const before = drawn.get(editor);
    if (before?.sheet === sheet && before.version === version) return;
    // A document outlives its tab, and what was reported for it then would never be cleared.
    const isWanted = (): boolean => pages.has(text.uri) && text.version === version;
    const isInStep = await holds(text, sheet.bytes);
    if (!isWanted()) return;
    if (!isInStep) {
      // The editor misses a change that comes while it is opening the file. It will say when it has the new text.
      if (!isReloading) pages.announceChange(text.uri);
      return;
    }
    drawn.set(editor, { sheet, version });
    const layers = [];
    for (const layer of sheet.layers) layers.push({ ...layer, ranges: await toRanges(text, layer.edges) });
    if (!isWanted()) return;
    diagnostics.set(
      text.uri,
      sheet.faults.map((fault) => toDiagnostic(text, fault)),
    );
    await painter.paint(editor, { layers });
  }

  function drawVisible(only?: vscode.Uri, isReloading = false): void {
    if (only && only.scheme !== SCHEME) return;
    for (const editor of vscode.window.visibleTextEditors) {
      const { uri } = editor.document;
      if (uri.scheme !== SCHEME || (only && only.toString() !== uri.toString())) continue;
      draw(editor, isReloading).catch((error: Error) => log.error(error));
    }
  }

  drawVisible();
  return vscode.Disposable.from(
    diagnostics,
    vscode.window.onDidChangeVisibleTextEditors(() => drawVisible()),
    vscode.workspace.onDidChangeTextDocument(({ document }) => drawVisible(document.uri)),
    pages.onDidChange((uri) => drawVisible(uri, true)),
    pages.onDidDrop((uri) => diagnostics.delete(uri)),
  );
}

/** Each piece has a turn of its own, the first too, since the host may have just received the whole text. */
async function holds(text: vscode.TextDocument, bytes: Uint8Array): Promise<boolean> {
  let offset = 0;
  for (let line = 0; line < text.lineCount; line += LINES_AT_ONCE) {
    await breathe();
    const piece = Buffer.from(text.getText(new vscode.Range(line, 0, line + LINES_AT_ONCE, 0)));
    if (!piece.equals(bytes.subarray(offset, (offset += piece.length)))) return false;
  }
  return offset === bytes.length;
}

async function toRanges(text: vscode.TextDocument, edges: Uint32Array): Promise<vscode.Range[]> {
  const ranges: vscode.Range[] = [];
  for (let at = 0; at < edges.length; at += 2) {
    if (ranges.push(toRange(text, { start: edges[at]!, end: edges[at + 1]! })) % SPANS_AT_ONCE === 0) await breathe();
  }
  return ranges;
}

function toDiagnostic(text: vscode.TextDocument, fault: Fault): vscode.Diagnostic {
  const severity = vscode.DiagnosticSeverity[fault.severity];
  return Object.assign(new vscode.Diagnostic(toRange(text, fault), fault.message, severity), { source: 'CoT Lens' });
}
