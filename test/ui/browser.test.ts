import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { ResultsBrowser } from '../support/results-browser';
import { simulateSweep, toJsonl } from '../support/simulated-sweep';
import { Workbench } from '../support/workbench';
import { zip } from '../unit/results/files';

const careful = simulateSweep([4, 8], 10, [{ model: 'careful', slips: 0, digresses: 0 }]);
const sloppy = simulateSweep([4, 8], 10, [{ model: 'sloppy', slips: 40, digresses: 70 }]);
const sweep = [...careful, ...sloppy];
const isWrong = ({ response, answer }: (typeof sweep)[number]) => !response.endsWith(`The answer is ${answer}.`);
const wrong = sweep.filter(isWrong);
const CONFLICTS: Record<number, object> = {
  3: { verdict: false },
  5: { verdict: false },
  6: { verdict: true },
  8: { answer: 99 },
};
const ASKED = { problem: 'Ann has 20 pens and buys 31. How many has she?', answer: 51 };
const RIGHT = '20 + 31 = 51, so the answer is 51.\n\n';
const CHECK = 'Let me check that by counting the pens one at a time.\n\n';
const CHAINS = [
  { ...ASKED, id: 'brief', reasoning: RIGHT, response: 'The answer is 51.' },
  { ...ASKED, id: 'changed', reasoning: `${RIGHT}${CHECK}No, the answer is 52.`, response: 'The answer is 52.' },
  { ...ASKED, id: 'endless', reasoning: RIGHT + CHECK.repeat(20), finish: 'length' },
  { ...ASKED, id: 'careful', reasoning: RIGHT + CHECK, response: 'The answer is 51.' },
];
const MARKUP = '<img src=x onerror=alert(1)>';

describe('results browser', () => {
  let vs: Workbench;
  let browser: ResultsBrowser;
  const path = (name: string) => join(vs.workspace, name);
  const traceTab = (record: (typeof sweep)[number]) => vs.activeTab(new RegExp(`#${sweep.indexOf(record) + 1}\\b`));

  async function open(name: string): Promise<void> {
    await vs.closeAllEditors();
    await vs.openFile(name);
    await vs.runCommand('CoT Lens: Open Results Browser');
  }

  before(async () => {
    const write = {
      'sweep.jsonl': toJsonl(sweep.map((record, index) => ({ ...record, half: index % 2 ? 'odd' : 'even' }))),
      'careful.jsonl': toJsonl(careful),
      'chains.jsonl': toJsonl(CHAINS),
      'growing.jsonl': '',
      'notes.txt': 'Notes.',
      'mended.jsonl': 'not results',
      'no-modulus.jsonl': toJsonl(careful.map(({ problem, response }) => ({ problem, response }))),
      'problems.jsonl': toJsonl(careful.map(({ problem }) => ({ problem }))),
      'conflicts.jsonl': toJsonl(careful.map((record, index) => ({ ...record, ...CONFLICTS[index] }))),
      'damaged.jsonl': `${toJsonl([{ ...careful[0], model: MARKUP }])}{"problem": \n${toJsonl([careful[1]!])}`,
    };
    vs = await Workbench.launch({ write });
    browser = new ResultsBrowser(vs.webview);
  });
  after(() => vs?.close());

  describe('on a sweep', () => {
    before(() => open('sweep.jsonl'));
    // A click can be lost while the webview is still coming back from a reload.
    afterEach(() =>
      eventually(async () => {
        await browser.choose('Trends');
        if (await browser.button('Clear the filters').isVisible()) await browser.button('Clear the filters').click();
        await browser.lists('40 traces', 2000);
      }),
    );

    it('opens with the first trace beside it', async () => {
      await browser.lists('40 traces');
      await traceTab(careful[0]!).waitFor();
      await browser.root.getByRole('row', { name: /careful 20 100.0%/ }).waitFor();
    });

    it('goes from a point of a chart to a trace that went wrong there', async () => {
      await browser.clickLastPoint('Accuracy', 'bottom');
      await browser.lists('10 of 40');
      await traceTab(wrong.find(({ op }) => op === 8)!).waitFor();
    });

    it('previews with the arrow keys, and Next Trace follows the filter', async () => {
      await browser.select('Filter by op', 'op 4');
      await traceTab(wrong[0]!).waitFor();
      await browser.list.press('Home');
      for (let moves = 0; moves < 9; moves++) await browser.list.press('ArrowDown');
      await traceTab(careful[9]!).click();
      await vs.runCommand('CoT Lens: Next Trace');
      await traceTab(sloppy[0]!).waitFor();
      await browser.selectedRow.getByText(sloppy[0]!.id).waitFor();
    });

    it('searches the text', async () => {
      const sentence = careful[3]!.problem.split('\n')[1]!.slice(0, 120);
      await browser.root.getByRole('textbox', { name: 'Search text' }).fill(sentence.toUpperCase());
      await browser.lists('2 of 40');
    });

    it('sorts the most wasteful traces first', async () => {
      await browser.button('Wasted').click();
      await browser.selectedRow.getByTitle(/^sloppy/).waitFor();
      // Wasted is the first share in a row.
      const rows = await browser.list.getByRole('row').filter({ hasText: '%' }).allInnerTexts();
      const shares = rows.map((row) => Number(/(\d+)%/.exec(row)![1]));
      assert.ok(shares[0]! > 0);
      assert.deepEqual(
        shares,
        shares.toSorted((a, b) => b - a),
      );
      await browser.button('Trace').click();
    });

    it('groups by a field, and gives a chart as numbers', async () => {
      await browser.select('Group by', 'By half');
      const chart = browser.chart('Accuracy');
      await chart.getByRole('button', { name: 'Show the numbers' }).click();
      await chart
        .getByRole('row', { name: /^half odd/ })
        .getByRole('button', { name: '100.0% (72.2–100.0%)' })
        .click();
      await browser.lists('10 of 40');
      await browser.select('Group by', 'By op');
    });

    it('reveals the step of a node in the graph', async () => {
      await browser.select('Filter by outcome', 'Wrong');
      await traceTab(wrong[0]!).waitFor();
      await browser.choose('Graph');
      const node = browser.button(/: wrong/).first();
      const name = (await node.getAttribute('aria-label'))!.split(':')[0]!;
      await node.click();
      await eventually(async () => {
        const cursor = (await vs.page.locator('.monaco-editor[data-uri^="cotlens:"] .cursor').boundingBox())!;
        const steps = await vs.page.locator('.view-line', { hasText: `Define ${name} as` }).all();
        const boxes = await Promise.all(steps.map((step) => step.boundingBox()));
        assert.ok(boxes.some((box) => box && Math.abs(box.y - cursor.y) < 5));
      });
    });

    it('exports the figures, the listed records and a report', async () => {
      await browser.select('Filter by outcome', 'Wrong');
      const exported = async (item: RegExp, name: string) => {
        await browser.export(item);
        return (await vs.saveAs(name)).toString();
      };
      assert.match(await exported(/CSV/, 'sweep.figures.csv'), /^careful,,sweep\.jsonl,4,10,0,10,1,0\.722/m);
      const lines = (await exported(/JSONL/, 'sweep.filtered.jsonl')).trim().split('\n');
      assert.deepEqual(
        lines.map((line) => JSON.parse(line).response),
        wrong.map(({ response }) => response),
      );
      assert.match(await exported(/HTML/, 'sweep.report.html'), /^<!doctype html>[^]*"sloppy"[^]*<\/html>\n$/);
    });

    it('exports the step labels of the listed traces', async () => {
      await browser.select('Filter by outcome', 'Wrong');
      await browser.export(/step labels/);
      await vs.acceptName('sweep.stepwise.jsonl');
      await vs.wasNotified(`Saved sweep.stepwise.jsonl. Labelled ${wrong.length} traces, and left out 0.`);
      const lines = readFileSync(path('sweep.stepwise.jsonl'), 'utf8').trim().split('\n');
      assert.deepEqual(
        lines.map((line) => JSON.parse(line)).map(({ completions, labels }) => [completions.join(''), labels.at(-1)]),
        wrong.map(({ response }) => [response, false]),
      );
    });

    it('keeps its filter while hidden and across a reload', async () => {
      await browser.select('Filter by model', 'sloppy');
      await browser.lists('20 of 40');
      // A filter shows its first trace, which would cover a file that opened in that group a moment before.
      await traceTab(sweep.find(({ model }) => model === 'sloppy')!).waitFor();
      await vs.activeTab(/sweep\.jsonl$/).click();
      await vs.openFile('notes.txt');
      await vs.page
        .getByRole('tab', { name: /^sweep\.jsonl(,|$)/ })
        .last()
        .click();
      await browser.lists('20 of 40');
      await vs.runCommand('Developer: Reload Webviews');
      await browser.lists('20 of 40');
    });

    it('compares two series and shows a pair side by side', async () => {
      await browser.choose('Compare');
      await browser.root.getByText(`A leads by ${((100 * wrong.length) / 20).toFixed(1)} points`).waitFor();
      await browser.list.getByText(wrong[0]!.id).click();
      await traceTab(careful.find(({ id }) => id === wrong[0]!.id)!).waitFor();
      await traceTab(wrong[0]!).waitFor();
    });
  });

  it('compares the same model in two files, and comes back after a reload', async () => {
    await vs.closeAllEditors();
    await vs.runCommand('CoT Lens: Compare Results Files…');
    await vs.pick('careful.jsonl');
    await vs.pick('sweep.jsonl');
    await vs.page.getByRole('button', { name: 'OK', exact: true }).click();
    const verdict = browser.root.getByText('A and B are level on 20 shared problems');
    await verdict.waitFor();
    await Promise.all([vs.page.waitForEvent('load'), vs.runCommand('Developer: Reload Window')]);
    await verdict.waitFor();
  });

  it('sorts long chains by the text after the answer, and finds those that were lost, never stopped or looped', async () => {
    await open('chains.jsonl');
    await vs.activeTab('chains.jsonl #1').waitFor();
    await browser.lists('4 traces');
    await browser.button('After').click();
    await browser.selectedRow.getByText('careful').waitFor();
    for (const [trait, id] of Object.entries({ 'Never stopped': 'endless', Lost: 'changed', Loop: 'endless' })) {
      await browser.select('Filter by trait', trait);
      await browser.selectedRow.getByText(id).waitFor();
      await browser.lists('1 of 4');
    }
  });

  it('opens from a trace with that trace selected and still in view', async () => {
    await vs.closeAllEditors();
    await vs.openFile('careful.jsonl');
    await vs.runCommand('CoT Lens: Open Traces');
    await vs.showsTrace('careful.jsonl #1');
    await vs.runCommand('CoT Lens: Next Trace');
    await vs.showsTrace('careful.jsonl #2');
    await vs.runCommand('CoT Lens: Open Results Browser');
    await browser.selectedRow.getByText(careful[1]!.id).waitFor();
    await vs.activeTab('careful.jsonl #2').waitFor();
  });

  it('follows a file from empty, through appends, to a rewrite', async () => {
    await open('growing.jsonl');
    await browser.root.getByText('The file holds no traces yet.').waitFor();
    appendFileSync(path('growing.jsonl'), toJsonl(careful));
    await browser.lists('20 traces');
    appendFileSync(path('growing.jsonl'), toJsonl(sloppy));
    await browser.lists('40 traces');
    writeFileSync(path('growing.jsonl'), toJsonl(sloppy.slice(0, 3)));
    await browser.lists('3 traces');
  });

  it('waits for the first line of a file to be finished', async () => {
    writeFileSync(path('begun.jsonl'), toJsonl(careful).slice(0, 100));
    await open('begun.jsonl');
    await browser.root.getByText('The file holds no traces yet.').waitFor();
    appendFileSync(path('begun.jsonl'), toJsonl(careful).slice(100));
    await browser.lists('20 traces');
  });

  it('says why a file cannot be read, and tries again', async () => {
    await open('mended.jsonl');
    await browser.root.getByRole('alert').getByText('Cannot read mended.jsonl').waitFor();
    writeFileSync(path('mended.jsonl'), toJsonl(careful));
    await browser.button('Try again').click();
    await browser.lists('20 traces');
  });

  it('asks for an unknown modulus, and grades once it has it', async () => {
    await open('no-modulus.jsonl');
    await vs.activeTab('no-modulus.jsonl #1').waitFor();
    await browser.button('Set the modulus').click();
    await vs.answer(/modulus/i, '10');
    await browser.root.getByRole('row', { name: /no-modulus.jsonl 20 100.0%/ }).waitFor();
  });

  it("counts where the file's verdicts and gold answers differ from ours, and lists them in a click", async () => {
    await open('conflicts.jsonl');
    await vs.activeTab('conflicts.jsonl #1').waitFor();
    const list = (text: RegExp) => browser.root.getByRole('note').filter({ hasText: text }).getByRole('button').click();
    await list(/own verdict differs from ours on 2 traces/);
    await browser.lists('2 of 20');
    await vs.activeTab('conflicts.jsonl #4').waitFor();
    await list(/gold answer contradicts the problem text on 1 trace/);
    await browser.lists('1 of 20');
    await vs.activeTab('conflicts.jsonl #9').waitFor();
  });

  it('offers to run a file of problems', async () => {
    await open('problems.jsonl');
    await browser.root.getByText('The file holds 20 problems and no responses.').waitFor();
    await browser.button('Run an evaluation').waitFor();
  });

  it("counts an archive's unreadable records as samples, since it has no lines", async () => {
    const sample = { id: 1, epoch: 1, input: 'What is 1 + 1?', output: { choices: [{ message: { content: '2' } }] } };
    writeFileSync(
      path('torn.eval'),
      zip(['header.json', {}], ['samples/1_epoch_1.json', sample], ['samples/2_epoch_1.json', []]),
    );
    await open('torn.eval');
    await browser.root.getByText('1 sample could not be read. Sample 2:').waitFor();
    await vs.activeTab('torn.eval #1').waitFor();
  });

  it('names an unreadable line, and keeps markup as text', async () => {
    await open('damaged.jsonl');
    await browser.root.getByText('1 line could not be read. Line 2:').waitFor();
    await browser.root.getByRole('checkbox', { name: MARKUP }).waitFor();
    assert.equal(await browser.root.locator('img').count(), 0);
    await browser.button('List them').click();
    await vs.pick('Line 2');
    await vs.page.getByRole('button', { name: 'Ln 2, Col 1' }).waitFor();
  });
});
