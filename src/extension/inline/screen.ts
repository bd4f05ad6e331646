import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Library } from '../library/library';
import { type PlacedTrace, placeTraces } from './line-marks';

/** Lines past the edge of the screen that are read too, so that a short scroll finds them ready. */
const MARGIN = 15;

export interface ResultLine {
  line: number;
  traces: PlacedTrace[];
}

/** The results on screen in JSONL editors. Lines are remembered by their text, so an edit costs only its own line. */
export class Screen {
  private known = new WeakMap<vscode.TextDocument, Map<string, Promise<PlacedTrace[]>>>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly library: Library) {}

  async read(document: vscode.TextDocument): Promise<ResultLine[]> {
    const lines = linesNearScreen(document).map((line) => document.lineAt(line));
    const before = this.known.get(document);
    const now = new Map<string, Promise<PlacedTrace[]>>();
    this.known.set(document, now);
    for (const { text } of lines) now.set(text, now.get(text) ?? before?.get(text) ?? this.analyze(document, text));
    const all = await Promise.all(
      lines.map(async ({ lineNumber, text }) => ({ line: lineNumber, traces: (await now.get(text)) ?? [] })),
    );
    return all.filter(({ traces }) => traces.length > 0);
  }

  forget(): void {
    this.known = new WeakMap();
  }

  /** A line at a time, so that the host is free in between and lines that have scrolled away are skipped. */
  private analyze(document: vscode.TextDocument, text: string): Promise<PlacedTrace[]> {
    const placed = this.queue.then(async () => {
      await setImmediate();
      if (!this.known.get(document)?.has(text)) return [];
      const [traces = []] = await this.library.analyzeLines(document.uri, [text]);
      return placeTraces(text, traces);
    });
    this.queue = placed.catch(() => undefined);
    return placed;
  }
}

function linesNearScreen(document: vscode.TextDocument): number[] {
  const lines = new Set<number>();
  for (const editor of vscode.window.visibleTextEditors) {
    if (editor.document !== document) continue;
    for (const { start, end } of editor.visibleRanges) {
      const last = Math.min(end.line + MARGIN, document.lineCount - 1);
      for (let line = Math.max(start.line - MARGIN, 0); line <= last; line++) lines.add(line);
    }
  }
  return [...lines];
}
