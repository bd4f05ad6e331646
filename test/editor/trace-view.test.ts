import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import type { TraceViews } from '../../src/extension/trace-view/trace-views';
import { eventually } from '../support/eventually';
import { activeTrace, closeAllEditors, extension, hoverText, positionOf, writeLines } from '../support/host';
import { LOST } from '../support/restless';
import { BARE_TOTAL, DETOUR, HONEY, JAM, RIGHT, SHELF, SKIPPED, SLIPPED, WASTEFUL } from '../support/shelf';

const run = vscode.commands.executeCommand;
const tabs = (): string[] => vscode.window.tabGroups.all.flatMap((group) => group.tabs.map(({ label }) => label));

describe('the trace view', () => {
  let views: TraceViews;
  let file: vscode.Uri;

  before(async () => {
    ({ views } = (await extension().activate()) as { views: TraceViews });
    file = writeLines('résultats & more.jsonl', [WASTEFUL, '{"problem": "half a li', RIGHT, SLIPPED, SKIPPED]);
  });
  afterEach(() => {
    views.setOrder(file, undefined);
    return closeAllEditors();
  });

  async function show(row: number): Promise<vscode.TextDocument> {
    await views.show({ file, row });
    return (await activeTrace(new RegExp(`#${row + 1}\\.cot`))).document;
  }

  it('opens past a damaged line, outlines the trace, and leaves the file alone', async () => {
    const bytes = readFileSync(file.fsPath);
    await run('cotLens.openTrace', file);
    const { document } = await activeTrace(/Correct · op 3 · 3 necessary · 1 repeated · 1 redundant/);
    assert.equal(document.languageId, 'cotlens-trace');
    const symbols = await run<vscode.DocumentSymbol[]>('vscode.executeDocumentSymbolProvider', document.uri);
    assert.deepEqual(
      symbols.map(({ name }) => name),
      ['Problem', 'Response', 'Correct solution', 'Details'],
    );
    assert.equal(symbols[1]!.children[1]!.name, DETOUR);
    assert.match((await show(1)).getText(), /File: résultats & more\.jsonl, line 3\nFormat: \S/);
    assert.deepEqual(readFileSync(file.fsPath), bytes);
  });

  it('explains a step with its rule, its true value and why it is needed', async () => {
    const document = await show(0);
    const hover = await hoverText(document, HONEY);
    assert.match(hover, /Necessary step · gives 7 · right/);
    assert.match(hover, /Rule: 3 \+ Top Shelf's Jam/);
    assert.match(hover, /True value: 7 \(mod 10\)/);
    assert.match(hover, /Needed for: Top Shelf's Jar → the question/);
    assert.match(await hoverText(document, DETOUR), /The question does not depend on it/);
  });

  it('explains a missing parameter at its sentence and at the step that needed it', async () => {
    const document = await show(3);
    assert.match(await hoverText(document, 'Honey is 3 more'), /Missing: Top Shelf's Honey/);
    assert.match(await hoverText(document, BARE_TOTAL), /Missing: Top Shelf's Honey/);
  });

  it("goes from a step to the problem's sentence", async () => {
    const document = await show(0);
    const [found] = await run<vscode.Location[]>(
      'vscode.executeDefinitionProvider',
      document.uri,
      positionOf(document, DETOUR),
    );
    assert.equal(document.getText(found!.range), "The number of each Low Shelf's Jam is 9.");
  });

  it('reports a wrong step as an error and an inherited one as a hint, until the tab closes', async () => {
    const document = await show(2);
    const reported = (): string[] =>
      vscode.languages
        .getDiagnostics(document.uri)
        .map(({ severity, range }) => `${vscode.DiagnosticSeverity[severity]}: ${document.getText(range)}`);
    await eventually(() =>
      assert.deepEqual(reported(), ["Error: Top Shelf's Honey = 3 + 4 = 8", "Hint: Top Shelf's Jar = 4 + 8 = 2"]),
    );
    assert.match(vscode.languages.getDiagnostics(document.uri)[0]!.message, /^Arithmetic slip\. \S/);
    await run('cotLens.goToFirstError');
    await eventually(() => assert.match(document.lineAt(vscode.window.activeTextEditor!.selection.start).text, /= 8/));
    await closeAllEditors();
    await eventually(() => assert.deepEqual(reported(), []));
  });

  it('walks through the traces in one tab, and loses no key press', async () => {
    await show(0);
    await run('cotLens.nextWrongTrace');
    await activeTrace(/#3\.cot\nWrong/);
    await Promise.all([run('cotLens.previousTrace'), run('cotLens.previousTrace'), run('cotLens.previousTrace')]);
    await activeTrace(/#1\.cot/);
    await eventually(() => assert.deepEqual(tabs(), ['résultats & more.jsonl #1.cot']));
  });

  it('keeps to the order that a list gives it', async () => {
    views.setOrder(file, Uint32Array.of(3, 1));
    await show(3);
    await run('cotLens.nextTrace');
    await activeTrace(/#2\.cot/);
  });

  it('folds to the necessary steps, and stays folded on the next trace', async () => {
    await show(0);
    await run('cotLens.toggleNecessaryOnly');
    const { document } = await activeTrace(/necessary steps only/);
    assert.doesNotMatch(document.getText(), /Low Shelf/);
    await run('cotLens.nextTrace');
    await activeTrace(/#2\.cot[^]*necessary steps only/);
    await run('cotLens.toggleNecessaryOnly');
    await activeTrace(/#2\.cot[^]*Low Shelf/);
    await eventually(() => assert.equal(tabs().length, 1));
  });

  it("outlines and folds a long chain's passages, and steps through its answers", async () => {
    await run('cotLens.openTrace', writeLines('chain.jsonl', [LOST]));
    const editor = await activeTrace(/Right answer at \d+%, then checked/);
    const { document } = editor;
    const symbols = await run<vscode.DocumentSymbol[]>('vscode.executeDocumentSymbolProvider', document.uri);
    const passages = symbols.find(({ name }) => name === 'Reasoning')!.children.filter(({ name }) => / · /.test(name));
    assert.deepEqual(
      passages.map(({ name }) => name.split(' · ')[0]),
      ['Check', 'Detour', 'Check', 'Detour', 'Check'],
    );
    const folds = await run<vscode.FoldingRange[]>('vscode.executeFoldingRangeProvider', document.uri);
    for (const { range } of passages) assert.ok(folds.some(({ start }) => start === range.start.line));

    const atCursor = (): string => document.lineAt(editor.selection.start).text.slice(editor.selection.start.character);
    await run('cotLens.goToFirstRightAnswer');
    await eventually(() => assert.equal(atCursor(), '156.'));
    await run('cotLens.nextAnswer');
    await eventually(() => assert.match(atCursor(), /^156 beads between them/));
  });

  it('compares beside the active editor, which keeps the focus, and reuses its tabs', async () => {
    await vscode.window.showTextDocument(writeLines('list.txt', ['A list.']));
    void views.compare({ file, row: 0 }, { file, row: 1 });
    await views.compare({ file, row: 1 }, { file, row: 2 });
    const rows = (): string[] => tabs().map((label) => label.replace(/.* #/, '#'));
    await eventually(() => assert.deepEqual(rows(), ['list.txt', '#2.cot', '#3.cot']));
    const cursorLines = (): string[] =>
      vscode.window.visibleTextEditors.map(({ document, selection }) => document.lineAt(selection.start).text);
    await eventually(() => assert.equal(cursorLines().filter((line) => line.startsWith('Response')).length, 2));
    await views.show({ file, row: 0 }, { beside: true, preserveFocus: true });
    await eventually(() => assert.deepEqual(rows(), ['list.txt', '#1.cot']));
    assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab?.label, 'list.txt');
  });

  it('follows its file when that is rewritten', async () => {
    await run('cotLens.openTrace', writeLines('rewritten.jsonl', [RIGHT]));
    await activeTrace(/\nCorrect ·/);
    writeLines('rewritten.jsonl', [{ id: 'second run', ...SLIPPED }]);
    await activeTrace(/\nWrong ·/);
  });

  it('ties a live trace to its saved line, and leaves the active tab alone', async () => {
    const live = await views.showLive('a/model', RIGHT);
    await vscode.window.showTextDocument(writeLines('notes.txt', ['Notes.']), { preview: false });
    await live.tieTo(writeLines('saved.jsonl', [SLIPPED, '', RIGHT]), 3);
    await eventually(() => assert.deepEqual(tabs().sort(), ['notes.txt', 'saved.jsonl #2.cot']));
    assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab?.label, 'notes.txt');
  });

  it("opens a file under the scheme that a desktop editor gives an extension's storage", async () => {
    await run('cotLens.openTrace', writeLines('stored.jsonl', [RIGHT]).with({ scheme: 'vscode-userdata' }));
    await activeTrace(/stored\.jsonl #1\.cot\nCorrect/);
  });

  it('shows a reply as it streams in, and says when its tab closes', async () => {
    const live = await views.showLive('a/model', SHELF);
    const closed = new Promise((resolve) => live.onDidClose(resolve));
    live.update({ ...SHELF, response: `${JAM}.` });
    await activeTrace(/Running…[^]*Response\nTop Shelf's Jam = 4/);
    live.finish(RIGHT);
    await activeTrace(/\nCorrect ·/);
    await closeAllEditors();
    await closed;
  });
});
