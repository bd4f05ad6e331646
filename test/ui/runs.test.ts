import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ResultsBrowser } from '../support/results-browser';
import { toJsonl } from '../support/simulated-sweep';
import { Workbench } from '../support/workbench';

/** Four samples of each of five problems. The grader is fooled by the first sample of the last. */
const rollouts = (step: number, right: number) =>
  toJsonl(
    [1, 2, 3, 4, 5].flatMap((id) =>
      [3, 2, 1, 0].map((sample) => {
        const said = sample < right ? id + 1 : 90 + sample;
        const score = said === id + 1 || (id === 5 && sample === 3) ? 1 : -1;
        return { input: `What is ${id} + 1?`, output: `The answer is ${said}.`, gts: id + 1, score, step };
      }),
    ),
  );

describe('a folder in the editor', () => {
  let vs: Workbench;
  let browser: ResultsBrowser;
  const save = (step: number, right: number) =>
    writeFileSync(join(vs.workspace, 'rollouts', `${step}.jsonl`), rollouts(step, right));

  async function openRun(name: string): Promise<void> {
    await vs.chooseInExplorer(name, 'Open Folder as One Run');
    browser = new ResultsBrowser(vs.webview);
  }

  before(async () => {
    vs = await Workbench.launch({ write: { 'notes.txt': '' } });
    mkdirSync(join(vs.workspace, 'lauf'));
    mkdirSync(join(vs.workspace, 'rollouts'));
    save(2, 0);
    save(10, 1);
    writeFileSync(join(vs.workspace, 'rollouts', '100.jsonl'), rollouts(100, 3).slice(0, 20));
  });
  after(() => vs.close());

  it('opens as one run by step, which new files join', async () => {
    await openRun('rollouts');
    await browser.lists('40 traces');
    appendFileSync(join(vs.workspace, 'rollouts', '100.jsonl'), rollouts(100, 3).slice(20));
    await browser.lists('60 traces');
    assert.equal(await vs.notification('out of rollouts').count(), 0);
    await browser.select('Filter by step', 'step 100');
    await browser.lists('20 of 60');
    await browser.chart('Reward').waitFor();
    await browser.chart('pass@k').waitFor();
    assert.equal(await browser.root.getByRole('combobox', { name: 'Filter by model' }).count(), 0);
  });

  it("finds what was rewarded but wrong, and lists that problem's samples", async () => {
    await browser.select('Filter by trait', 'Rewarded but wrong');
    await browser.lists('1 of 60');
    await browser.list.getByRole('row').last().click();
    await browser.button("List this problem's samples and answers").click();
    await browser.lists('12 of 60');
    await browser.list.getByText('100 #17').waitFor();
    await browser.list.getByRole('gridcell', { name: '93', exact: true }).first().waitFor();
  });

  it('exports the listed records of all its files as one, beside the folder and never into it', async () => {
    await browser.export(/12 listed records/);
    const lines = (await vs.saveAs('rollouts.filtered.jsonl')).toString().trim().split('\n');
    assert.deepEqual([lines.length, new Set(lines.map((line) => JSON.parse(line).step))], [12, new Set([2, 10, 100])]);

    await browser.export(/12 listed records/);
    await vs.changeName('rollouts.filtered.jsonl', join('rollouts', 'mine.jsonl'), '10.jsonl');
    await vs.wasNotified('Save it outside rollouts');
  });

  it('asks for the fields and the modulus once, for all of its files and for later ones', async () => {
    const frage =
      "The number of each Zoo's Pond equals 20. The number of each Zoo's Cage equals 5 more than each Zoo's Pond. " +
      'How many Cage does Zoo have?';
    const add = (name: string, record: object = { frage, antwort: 'The answer is 2.' }) =>
      writeFileSync(join(vs.workspace, 'lauf', name), toJsonl([record]));
    for (const name of ['1.jsonl', '2.jsonl', '3.jsonl']) add(name);
    await vs.closeAllEditors();
    await openRun('lauf');
    await vs.page.getByText('Fields of lauf').waitFor();
    for (const [question, answer] of [
      [/holds the problem/, 'frage'],
      [/model's response/, 'antwort'],
      [/reference solution/, 'None'],
      [/right answer/, 'None'],
    ] as const) {
      await vs.page.getByPlaceholder(question).waitFor();
      await vs.pick(answer);
    }
    await browser.lists('3 traces');

    await vs.runCommand('CoT Lens: Set Modulus…');
    await vs.answer('Modulus of lauf', '23');
    add('4.jsonl');
    add('5.jsonl', { problem: frage, response: 'The answer is 2.' });
    await browser.lists('5 traces');
    await browser.select('Filter by outcome', 'Correct');
    await browser.lists('5 of 5');
    assert.equal(await browser.root.getByText('The modulus is unknown').count(), 0);
  });
});
