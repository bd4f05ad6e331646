import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { MarkedEditor } from '../support/marked-editor';
import { ResultsBrowser } from '../support/results-browser';
import { LOST } from '../support/restless';
import { DETOUR, HONEY, JAM, SKIPPED, SLIPPED, TOTAL, WASTEFUL } from '../support/shelf';
import { Workbench } from '../support/workbench';

const jsonl = (...records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join('');

const MARKUP = '[a](https://example.com) <b>www.example.com</b>';
const LINKED = { problem: 'What is 1 + 2?', answer: MARKUP, response: 'The answer is 31337.' };
const PADDED = { ...WASTEFUL, padding: 'x'.repeat(100_000) };

describe('highlights, as drawn by the packaged extension', () => {
  let vs: Workbench;
  let trace: MarkedEditor;

  before(async () => {
    vs = await Workbench.launch({
      write: {
        'shelf.jsonl': jsonl(WASTEFUL, SKIPPED, SLIPPED),
        'chain.jsonl': jsonl(LOST),
        'listed.jsonl': jsonl(SLIPPED, WASTEFUL, SKIPPED, { id: 4, ...SLIPPED }),
        'gone.jsonl': jsonl(WASTEFUL, SKIPPED),
        'unknown.jsonl': jsonl({ frage: 'Wie viel?', soll: 'Zwei.' }),
        'notes.md': '# Notes\n',
        'links.jsonl': jsonl(LINKED),
        'large.jsonl': jsonl(PADDED).repeat(550),
      },
      settings: { 'editor.minimap.enabled': false },
      keybindings: [false, true].map((isOn) => ({
        key: isOn ? 'f7' : 'f6',
        command: 'runCommands',
        args: { commands: [{ command: '_setContext', args: ['vim.active', isOn] }] },
      })),
      viewport: { width: 1600, height: 1000 },
    });
    trace = new MarkedEditor(vs.page, 'cotlens');
  });
  beforeEach(() => vs.closeAllEditors());
  after(() => vs?.close());

  async function openTraces(name: string): Promise<void> {
    await vs.chooseInExplorer(name, 'Open Traces');
    await vs.showsTrace(`${name} #1`);
  }

  const expectMarked = (editor: MarkedEditor, kind: Parameters<MarkedEditor['marked']>[0], texts: string[]) =>
    eventually(async () => assert.deepEqual(await editor.marked(kind), texts));

  it('opens the sample on a trace with marks', async () => {
    await vs.runCommand('CoT Lens: Open Sample');
    await eventually(async () => assert.ok((await trace.marked('necessary')).includes("Hill Farm's Red Barn = 3")));
  });

  it('opens the real run', async () => {
    await vs.runCommand('CoT Lens: Open Real Run Sample');
    await expectMarked(trace, 'necessary', ['necessary', "Define Denner's Falafel as F; F = 9"]);
  });

  it('opens the long chain sample', async () => {
    await vs.runCommand('CoT Lens: Open Long Chain Sample');
    await trace.root.getByText(/Right.answer.at.\d+%/).waitFor();
  });

  it('marks steps by role, shows a missing one twice, and comes back after a reload', async () => {
    await openTraces('shelf.jsonl');
    await expectMarked(trace, 'necessary', ['necessary', JAM, HONEY, TOTAL]);
    await expectMarked(trace, 'repeat', ['repeat', JAM]);
    await expectMarked(trace, 'redundant', ['redundant', DETOUR]);

    await vs.page.keyboard.press('n');
    const expectNotes = () =>
      eventually(async () => {
        const missing = (await trace.lines()).filter((note) => note.startsWith('▲'));
        assert.deepEqual(missing, Array(2).fill("▲ missing: Top Shelf's Honey"));
      }, 90_000);
    await expectNotes();
    await vs.reload();
    await expectNotes();
  });

  it("marks a long chain's answers, and goes to them by key", async () => {
    await openTraces('chain.jsonl');
    await eventually(async () => assert.ok((await trace.lines()).includes('✓ first right answer')));
    assert.match((await trace.marked('detour')).join(' '), /Alternatively, she could/);
    const position = vs.page.locator('[id="status.editor.selection"]');
    const places = [await position.innerText()];
    for (const key of ['r', 'a']) {
      await vs.page.keyboard.press(key);
      await eventually(async () => assert.ok(!places.includes(await position.innerText())));
      places.push(await position.innerText());
    }
  });

  it('marks the records of a JSONL file in place', async () => {
    await vs.openFile('shelf.jsonl');
    await vs.runCommand('View: Toggle Word Wrap');
    const file = new MarkedEditor(vs.page, 'vscode-remote');
    await eventually(async () => assert.equal((await file.marked('redundant')).join(''), DETOUR));
    // For a file that it has shown before, the editor first draws remembered lenses as text, with no command.
    await file.root.getByRole('button', { name: /^wrong · op 3/ }).click();
    await vs.activeTab('shelf.jsonl #3').waitFor();
    await expectMarked(trace, 'wrong', ['wrong', "Top Shelf's Honey = 3 + 4 = 8"]);
  });

  it("shows that a browser's filter is in force, and leaves it for Open Traces", async () => {
    await openTraces('listed.jsonl');
    await vs.runCommand('CoT Lens: Open Results Browser');
    const browser = new ResultsBrowser(vs.webview);
    await browser.select('Filter by outcome', 'Wrong');
    await browser.lists('2 of 4');
    const status = vs.page.locator('.statusbar-item').filter({ hasText: "in the browser's list" });
    await browser.list.press('Enter');
    await status.getByText('1 of 2').waitFor();
    await vs.page.keyboard.press('n');
    await vs.showsTrace('listed.jsonl #4');
    await status.getByText('2 of 2').waitFor();

    await vs.runCommand('CoT Lens: Open Traces');
    await status.waitFor({ state: 'hidden' });
    await vs.page.keyboard.press('p');
    await vs.activeTab('listed.jsonl #3').waitFor();
  });

  it('says after a reload that its file is gone', async () => {
    await openTraces('gone.jsonl');
    rmSync(join(vs.workspace, 'gone.jsonl'));
    await trace.root.getByText(/There.is.no.such.file/).waitFor();
    await vs.reload();
    await eventually(
      async () => assert.deepEqual(await trace.lines(), ['Cannot read gone.jsonl. There is no such file.', '']),
      90_000,
    );
    await trace.root.click();
    await vs.page.keyboard.press('n');
    await vs.wasNotified('There is no such file');
  });

  it('offers the picker where the active file holds no results, and takes no for an answer', async () => {
    await vs.runCommand('Notifications: Clear All Notifications');
    const picker = vs.page.locator('.quick-input-widget');
    for (const [name, question] of [
      ['notes.md', picker.locator('.quick-input-title').getByText('Open Traces', { exact: true })],
      ['unknown.jsonl', picker.getByPlaceholder(/holds the problem/)],
    ] as const) {
      await vs.openFile(name);
      await vs.runCommand('CoT Lens: Open Traces');
      await question.waitFor();
      await picker.locator('input[type=text]').press('Escape');
      await picker.waitFor({ state: 'hidden' });
    }
    await openTraces('shelf.jsonl');
    await vs.page.getByRole('button', { name: 'Notifications', exact: true }).locator('.codicon-bell').waitFor();
    assert.equal(await vs.page.locator('.notification-list-item').count(), 0);
  });

  it('leaves the letters to Vim, and then takes them with Alt', async () => {
    await openTraces('shelf.jsonl');
    await expectMarked(trace, 'redundant', ['redundant', DETOUR]);
    for (const key of ['F7', 'w', 'p', 'f', 'Alt+n', 'F6']) await vs.page.keyboard.press(key);
    await vs.activeTab('shelf.jsonl #2').waitFor();
    await eventually(async () => assert.ok((await trace.lines()).includes("The number of each Low Shelf's Jam is 9.")));
  });

  it("opens a file that is past the editor's 50 MB limit", async () => {
    await openTraces('large.jsonl');
    await expectMarked(trace, 'redundant', ['redundant', DETOUR]);
  });

  it("keeps a file's text as text in a hover", async () => {
    await openTraces('links.jsonl');
    const hover = await eventually(() => trace.hover(/^31337$/));
    await hover.getByText(`Expected: ${MARKUP}`).waitFor();
    assert.equal(await hover.locator('a').count(), 0);
  });
});
