import { basename } from 'node:path';
import * as vscode from 'vscode';
import { headline } from '../../document/verdict';
import type { Library } from '../library/library';
import type { TraceViews } from '../trace-view/trace-views';
import type { ResultLine } from './screen';

export const OPEN_LINE = 'cotLens.openLine';

/** A record may hold dozens of samples. Next Trace reaches the rest. */
const MOST_LENSES_A_LINE = 8;

export function lensesOf(uri: vscode.Uri, lines: ResultLine[]): vscode.CodeLens[] {
  const lens = (line: number, command: vscode.Command): vscode.CodeLens =>
    new vscode.CodeLens(new vscode.Range(line, 0, line, 0), command);
  const verdicts = lines.flatMap(({ line, traces }) =>
    traces.slice(0, MOST_LENSES_A_LINE).map(({ analysis }, sample) =>
      lens(line, {
        title: headline(analysis),
        tooltip: 'Open this trace',
        command: OPEN_LINE,
        arguments: [uri, line, sample],
      }),
    ),
  );
  if (!lines.some(({ line }) => line === 0)) return verdicts;
  const title = '$(graph-line)\u00a0Open Results Browser';
  return [...verdicts, lens(0, { title, command: 'cotLens.openResults', arguments: [uri] })];
}

/** Opens the trace of a line, which counts from 0, beside its file. */
export async function openLine(
  { library, views }: { library: Library; views: TraceViews },
  file: vscode.Uri,
  line: number,
  sample: number,
): Promise<void> {
  const document = await vscode.workspace.openTextDocument(file);
  if (document.isDirty) {
    const [traces] = await library.analyzeLines(file, [document.lineAt(line).text]);
    const record = traces?.[sample]?.record;
    if (record) await views.showLive(`${basename(file.fsPath)} line ${line + 1} (unsaved)`, record);
    return;
  }
  const loan = await library.open(file);
  try {
    // The file may have been saved a moment ago.
    await loan.file.refresh();
    const row = await loan.file.rowAt(line + 1, sample);
    if (row === undefined) throw new Error(`Line ${line + 1} holds no trace, or a later line replaces it.`);
    await views.show({ file, row }, { beside: true });
  } finally {
    loan.dispose();
  }
}
