import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import * as vscode from 'vscode';
import { TraceList } from '../../src/extension/trace-view/trace-list';
import type { TraceViews } from '../../src/extension/trace-view/trace-views';
import { eventually } from '../support/eventually';
import { activeTrace, closeAllEditors, extension, hoverText, positionOf, writeLines } from '../support/host';
import { LOST } from '../support/restless';
import { BARE_TOTAL, DETOUR, HONEY, JAM, RIGHT, SHELF, SKIPPED, SLIPPED, WASTEFUL } from '../support/shelf';

const run = vscode.commands.executeCommand;
const tabs = (): string[] => vscode.window.tabGroups.all.flatMap((group) => group.tabs.map(({ label }) => label));
const numbered = (length: number) => Array.from({ length }, (_, index) => ({ id: `id-${index + 1}`, ...RIGHT }));

describe('the trace view', () => {
  let views: TraceViews;
  let file: vscode.Uri;

  before(async () => {
    ({ views } = (await extension().activate()) as { views: TraceViews });
    file = writeLines('résultats & more.jsonl', [WASTEFUL, '{"problem": "half a li', RIGHT, SLIPPED, SKIPPED]);
  });
  afterEach(closeAllEditors);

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

  it('marks a trace of many thousand lines to its end', async () => {
    const long = { ...SLIPPED, response: `${'Señor, a moment.\n'.repeat(12_000)}${SLIPPED.response}` };
    await run('cotLens.openTrace', writeLines('long.jsonl', [long]));
    const { document } = await activeTrace(/long\.jsonl #1/);
    await eventually(() => {
      const [first] = vscode.languages.getDiagnostics(document.uri);
      assert.equal(first && document.getText(first.range), "Top Shelf's Honey = 3 + 4 = 8");
    });
  });

  it('walks through the traces in one tab, and loses no key press', async () => {
    await show(0);
    await run('cotLens.nextWrongTrace');
    await activeTrace(/#3\.cot\nWrong/);
    await Promise.all([run('cotLens.previousTrace'), run('cotLens.previousTrace'), run('cotLens.previousTrace')]);
    await activeTrace(/#1\.cot/);
    await eventually(() => assert.deepEqual(tabs(), ['résultats & more.jsonl #1.cot']));
  });

  it('keeps to a list across its files, but only in a tab that was opened from it', async () => {
    const list = new TraceList();
    list.set([file, writeLines('second.jsonl', [RIGHT, SLIPPED])], Uint32Array.of(0, 0, 1, 1, 0, 3));
    await views.show({ file, row: 0 }, { list });
    await run('cotLens.nextTrace');
    await activeTrace(/second\.jsonl #2\.cot/);
    await run('cotLens.nextTrace');
    await activeTrace(/more\.jsonl #4\.cot/);
    await run('cotLens.openTrace', file);
    await run('cotLens.previousTrace');
    await activeTrace(/more\.jsonl #3\.cot/);
  });

  it('reaches by W every trace that is not plainly correct', async () => {
    const doubtful = [
      { ...SHELF, error: 'timeout' },
      { ...SHELF, response: 'First, the', finish: 'length' },
      { ...SLIPPED, response: `${SLIPPED.response} No: the answer is 1.` },
      { ...RIGHT, verdict: false },
      { problem: 'What is 1 + 1?', response: 'It is 2.' },
    ];
    await run(
      'cotLens.openTrace',
      writeLines(
        'doubts.jsonl',
        doubtful.flatMap((record) => [RIGHT, SHELF, record]),
      ),
    );
    for (const index of doubtful.keys()) {
      await run('cotLens.nextWrongTrace');
      await activeTrace(new RegExp(`#${3 * index + 3}\\.cot`));
    }
  });

  it('walks in one tab where that is pinned, or previews are off', async () => {
    const walked = async (): Promise<vscode.Tab> => {
      for (let press = 0; press < 3; press++) await run('cotLens.nextTrace');
      await eventually(() => assert.deepEqual(tabs(), ['résultats & more.jsonl #4.cot']));
      return vscode.window.tabGroups.activeTabGroup.activeTab!;
    };
    await show(0);
    await run('workbench.action.pinEditor');
    assert.ok((await walked()).isPinned);
    await run('workbench.action.unpinEditor');
    await closeAllEditors();

    const settings = vscode.workspace.getConfiguration('workbench.editor');
    await settings.update('enablePreview', false);
    try {
      await show(0);
      await walked();
      await show(1);
      await eventually(() => assert.deepEqual(tabs(), ['résultats & more.jsonl #2.cot']));
    } finally {
      await settings.update('enablePreview', undefined);
    }
  });

  it("starts at the cursor's record, also after unsaved edits and inside pretty-printed JSON", async () => {
    const openAt = async (editor: vscode.TextEditor, text: string): Promise<unknown> => {
      editor.selection = new vscode.Selection(positionOf(editor.document, text), positionOf(editor.document, text));
      return run('cotLens.openTrace');
    };
    const records = numbered(3);
    await openAt(
      await vscode.window.showTextDocument(writeLines('a.json', [JSON.stringify(records, null, 2)])),
      'id-2',
    );
    await activeTrace(/#2\.cot[^]* id-2 /);
    const editor = await vscode.window.showTextDocument(writeLines('cursor.jsonl', records));
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '\n'));
    await openAt(editor, 'id-2');
    await activeTrace(/cursor\.jsonl #2\.cot[^]* id-2 /);
    await editor.document.save();
  });

  it('leaves nothing in Problems when its tabs close, however soon', async () => {
    for (let round = 0; round < 5; round++) {
      await views.compare({ file, row: 2 }, { file, row: 2 });
      await Promise.allSettled([views.show({ file, row: 2 }), closeAllEditors()]);
      await closeAllEditors();
    }
    await eventually(() =>
      assert.deepEqual(
        vscode.languages.getDiagnostics().flatMap(([{ scheme }, all]) => (scheme === 'cotlens' ? all : [])),
        [],
      ),
    );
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
    const editor = await activeTrace(/Right answer at \d+%.*, then checked/);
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

  it('follows an edit to its record', async () => {
    await run('cotLens.openTrace', writeLines('rewritten.jsonl', [RIGHT]));
    await activeTrace(/\nCorrect ·/);
    writeLines('rewritten.jsonl', [SLIPPED]);
    await activeTrace(/\nWrong ·/);
    await eventually(() => assert.deepEqual(tabs(), ['rewritten.jsonl #1.cot']));
  });

  it('keeps to its record when the rows before it go', async () => {
    await views.show({ file: writeLines('resumed.jsonl', numbered(5)), row: 2 });
    writeLines('resumed.jsonl', numbered(5).slice(2));
    await activeTrace(/#1\.cot[^]* id-3 [^]*line 1\n/);
    await eventually(() => assert.deepEqual(tabs(), ['resumed.jsonl #1.cot']));
    await run('cotLens.nextTrace');
    await activeTrace(/ id-4 /);
  });

  it('says that its record is gone, and walks on from where that was', async () => {
    await views.show({ file: writeLines('shortened.jsonl', numbered(5)), row: 2 });
    writeLines('shortened.jsonl', numbered(5).slice(3));
    await activeTrace(/\nThis trace is no longer in shortened\.jsonl\.[^]* id-3 /);
    await run('cotLens.nextTrace');
    await activeTrace(/#1\.cot[^]* id-4 /);
  });

  it('says that its file is gone, and that it is back', async () => {
    const deleted = writeLines('deleted.jsonl', numbered(3));
    await views.show({ file: deleted, row: 1 });
    rmSync(deleted.fsPath);
    await activeTrace(/\nCannot read deleted\.jsonl\. There is no such file\.[^]* id-2 /);
    writeLines('deleted.jsonl', numbered(3));
    await activeTrace(/#2\.cot\nCorrect/);
  });

  it('recovers too where the file was gone before its tab opened, as after a reload', async () => {
    const late = writeLines('late.jsonl', numbered(3));
    await views.show({ file: late, row: 1 });
    const { uri } = (await activeTrace(/late\.jsonl #2/)).document;
    await closeAllEditors();
    const renamed = uri.with({ query: uri.query.replace('late.jsonl', 'later.jsonl') });
    await run('vscode.open', renamed);
    await activeTrace(/\nCannot read later\.jsonl\. There is no such file\./);
    writeLines('later.jsonl', numbered(3));
    await activeTrace(/#2\.cot\nCorrect[^]*later\.jsonl, line 2/);
  });

  it('follows a rename, in a tab behind another too', async () => {
    const old = writeLines('old.jsonl', numbered(3));
    await views.show({ file: old, row: 0 });
    await run('workbench.action.keepEditor');
    await views.show({ file: old, row: 1 });
    const rename = new vscode.WorkspaceEdit();
    rename.renameFile(old, vscode.Uri.joinPath(old, '..', 'new.jsonl'));
    await vscode.workspace.applyEdit(rename);
    await eventually(() => assert.deepEqual(tabs().sort(), ['new.jsonl #1.cot', 'new.jsonl #2.cot']));
    await run('cotLens.nextTrace');
    await activeTrace(/new\.jsonl #3\.cot/);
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
