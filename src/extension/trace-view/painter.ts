import { setImmediate as breathe } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { SpanKind } from '../../document/document';
import { LEGEND, type MarkKind, MARKS } from '../../document/legend';
import type { Look } from '../../document/sheet';

export interface Paint {
  layers: (Look & { ranges: vscode.Range[] })[];
  /** Ghost text, which stands for a note in text that is not ours. */
  symbols?: { kind: MarkKind; position: vscode.Position }[];
}

const color = (id: string): vscode.ThemeColor => new vscode.ThemeColor(id);
const own = (name: string): vscode.ThemeColor => color(`cotLens.${name}`);

function tinted(name: string, underline?: string): vscode.DecorationRenderOptions {
  return {
    backgroundColor: own(`${name}Background`),
    overviewRulerColor: own(name),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    ...(underline && { borderColor: own(name), borderStyle: underline, borderWidth: '0 0 1px 0' }),
  };
}

/** What we only infer is underlined, and never filled or red. */
function inferred(borderStyle: string): vscode.DecorationRenderOptions {
  const ruler = { overviewRulerColor: own('inferred'), overviewRulerLane: vscode.OverviewRulerLane.Center };
  return { ...ruler, borderColor: own('inferred'), borderStyle, borderWidth: '0 0 2px 0' };
}

function candidate(name: string, borderStyle: string): vscode.DecorationRenderOptions {
  const ruler = { overviewRulerColor: own(name), overviewRulerLane: vscode.OverviewRulerLane.Right };
  return { ...ruler, color: own(name), fontWeight: 'bold', borderColor: own(name), borderStyle, borderWidth: '1px' };
}

function shaded(name: string): vscode.DecorationRenderOptions {
  return { ...tinted(name), overviewRulerLane: vscode.OverviewRulerLane.Left };
}

/** A map's cells are drawn in the colour of their mark. */
const MAP_COLORS = {
  check: 'check',
  detour: 'detour',
  loop: 'loop',
  rightAnswer: 'necessary',
  wrongAnswer: 'wrong',
  proposal: 'redundant',
};

/** Each kind differs in its line or its type as well as in its colour. */
const STYLES: Record<SpanKind, vscode.DecorationRenderOptions> = {
  necessary: tinted('necessary', 'solid'),
  repeat: tinted('repeat', 'dotted'),
  redundant: { ...tinted('redundant'), color: own('redundant'), fontStyle: 'italic' },
  wrong: { ...tinted('wrong'), fontWeight: 'bold' },
  inherited: tinted('inherited', 'dashed'),
  suspect: inferred('dashed'),
  departure: inferred('solid'),
  missing: { ...tinted('missing'), borderColor: own('missing'), borderStyle: 'dashed', borderWidth: '1px' },
  mentioned: { borderColor: own('missing'), borderStyle: 'dotted', borderWidth: '0 0 1px 0' },
  answer: { borderColor: own('answer'), borderStyle: 'solid', borderWidth: '1px', fontWeight: 'bold' },
  rightAnswer: candidate('necessary', 'solid'),
  wrongAnswer: candidate('inherited', 'dashed'),
  proposal: candidate('redundant', 'dotted'),
  check: shaded('check'),
  detour: shaded('detour'),
  loop: shaded('loop'),
  unneeded: { color: own('redundant'), fontStyle: 'italic' },
  fault: tinted('missing'),
  title: { fontWeight: 'bold' },
  heading: { fontWeight: 'bold', color: color('textLink.foreground') },
  aside: { color: own('redundant') },
  notice: { color: own('missing') },
};

const NOTE_COLORS: Partial<Record<SpanKind, string>> = {
  wrong: 'wrong',
  missing: 'missing',
  rightAnswer: 'necessary',
  suspect: 'inferred',
  departure: 'inferred',
};

/** Sending this many ranges takes a few milliseconds. */
const MANY_RANGES = 5000;

/** Draws marks in a text editor. Decoration types are made on first use, and once. */
export class Painter implements vscode.Disposable {
  private types?: Map<string, vscode.TextEditorDecorationType>;
  private readonly latest = new WeakMap<vscode.TextEditor, symbol>();

  /** Pauses after each large layer, and gives way to any later paint of the same editor. */
  async paint(editor: vscode.TextEditor, { layers, symbols = [] }: Paint): Promise<void> {
    if (!this.types && layers.length + symbols.length === 0) return;
    this.types ??= createTypes();
    const turn = Symbol();
    this.latest.set(editor, turn);
    const ghosts = symbols.map(({ kind, position }) => ({
      range: new vscode.Range(position, position),
      renderOptions: { after: { contentText: MARKS[kind].symbol, color: own(noteColor(kind)) } },
    }));
    for (const [name, type] of this.types) {
      const ranges = layers.filter((layer) => styleOf(layer) === name).flatMap((layer) => layer.ranges);
      editor.setDecorations(type, name === 'symbol' ? ghosts : ranges);
      if (ranges.length > MANY_RANGES) await breathe();
      if (this.latest.get(editor) !== turn) return;
    }
  }

  dispose(): void {
    this.types?.forEach((type) => type.dispose());
  }
}

function styleOf({ kind, sample, isNote }: Look): string {
  return isNote ? `note in ${noteColor(kind)}` : sample ? `${kind} in the ${sample}` : kind;
}

function noteColor(kind: SpanKind): string {
  return NOTE_COLORS[kind] ?? 'redundant';
}

function createTypes(): Map<string, vscode.TextEditorDecorationType> {
  // In the ruler, the legend's "wrong" would pass for a wrong step.
  const legend = LEGEND.map(
    (kind) => [`${kind} in the legend`, { ...STYLES[kind], overviewRulerColor: undefined }] as const,
  );
  const map = Object.entries(MAP_COLORS).map(
    ([kind, name]) => [`${kind} in the map`, { color: own(name), fontWeight: 'bold' }] as const,
  );
  const notes = [...new Set(LEGEND.map(noteColor))].map(
    (name) => [`note in ${name}`, { color: own(name), fontStyle: 'italic' }] as const,
  );
  const styles = [...Object.entries(STYLES), ...legend, ...map, ...notes, ['symbol', {}] as const];
  const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
  return new Map(
    styles.map(([name, style]) => [name, vscode.window.createTextEditorDecorationType({ ...style, rangeBehavior })]),
  );
}
