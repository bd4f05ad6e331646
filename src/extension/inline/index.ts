import * as vscode from 'vscode';
import { explainAt } from '../../document/explain';
import type { Library } from '../library/library';
import { log, registerCommand } from '../log';
import { toHover } from '../trace-view/hover';
import type { Paint, Painter } from '../trace-view/painter';
import type { TraceViews } from '../trace-view/trace-views';
import { lensesOf, OPEN_LINE } from './lenses';
import { fieldAt } from './line-marks';
import { LineOpener } from './line-opener';
import { type ResultLine, Screen } from './screen';

const JSONL: vscode.DocumentFilter = { language: 'jsonl', scheme: 'file' };
const SETTLE_MS = 80;

/** Marks, hovers and CodeLenses on the records that are on screen in an ordinary JSONL editor. */
export function register(library: Library, views: TraceViews, painter: Painter): vscode.Disposable {
  const screen = new Screen(library);
  const opener = new LineOpener(library, views);
  const lensesChanged = new vscode.EventEmitter<void>();
  /** Each document's lenses. A click on one is lost while the editor replaces it, so only a change is announced. */
  const shown = new WeakMap<vscode.TextDocument, string>();
  let timer: NodeJS.Timeout | undefined;
  let round = 0;

  async function redraw(): Promise<void> {
    const started = round;
    for (const editor of vscode.window.visibleTextEditors.filter(({ document }) => isJsonl(document))) {
      const lines = await screen.read(editor.document);
      if (started !== round) return;
      await painter.paint(editor, toPaint(lines));
      const lenses = shown.get(editor.document);
      if (lenses !== undefined && lenses !== keyOf(lensesOf(editor.document.uri, lines))) lensesChanged.fire();
    }
  }

  function schedule(document?: vscode.TextDocument): void {
    if (document && !isJsonl(document)) return;
    round++;
    clearTimeout(timer);
    timer = setTimeout(() => void redraw().catch((error: Error) => log.error(error)), SETTLE_MS);
  }

  schedule();
  return vscode.Disposable.from(
    { dispose: () => clearTimeout(timer) },
    lensesChanged,
    opener,
    vscode.window.onDidChangeVisibleTextEditors(() => schedule()),
    vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => schedule(textEditor.document)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => schedule(document)),
    library.choices.onDidChange(() => {
      screen.forget();
      schedule();
    }),
    vscode.languages.registerCodeLensProvider(JSONL, {
      onDidChangeCodeLenses: lensesChanged.event,
      async provideCodeLenses(document) {
        const lenses = lensesOf(document.uri, await screen.read(document));
        shown.set(document, keyOf(lenses));
        return lenses;
      },
    }),
    vscode.languages.registerHoverProvider(JSONL, {
      async provideHover(document, position) {
        const traces = (await screen.read(document)).find(({ line }) => line === position.line)?.traces ?? [];
        for (const trace of traces) {
          const at = fieldAt(trace, position.character) ?? fieldAt(trace, position.character - 1);
          if (at && trace.analysis) return toHover(explainAt(trace.analysis, at));
        }
        return undefined;
      },
    }),
    registerCommand(OPEN_LINE, opener.open.bind(opener)),
  );
}

function keyOf(lenses: vscode.CodeLens[]): string {
  return lenses.map(({ range, command }) => `${range.start.line} ${command?.title}`).join('\n');
}

function isJsonl(document: vscode.TextDocument): boolean {
  return vscode.languages.match(JSONL, document) > 0;
}

function toPaint(lines: ResultLine[]): Paint {
  const marks = lines.flatMap(({ line, traces }) =>
    traces.flatMap((trace) =>
      trace.marks.map((mark) => ({ ...mark, range: new vscode.Range(line, mark.start, line, mark.end) })),
    ),
  );
  return {
    layers: marks.flatMap(({ kind, range }) => (range.isEmpty ? [] : { kind, ranges: [range] })),
    // A whole note would push the user's own text out of sight on a wrapped line, so the hover has the words.
    symbols: marks.flatMap(({ note, kind, range }) => (note ? [{ kind, position: range.end }] : [])),
  };
}
