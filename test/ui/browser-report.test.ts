import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { runScript } from '../../scripts/project';
import { ReportPage } from '../support/report-page';
import { simulateSweep, toJsonl } from '../support/simulated-sweep';

const MARKUP = '</script><!--<script><img src=x onerror=alert(1)>';

const records = simulateSweep([4, 8], 10, [
  { model: MARKUP, slips: 0, digresses: 0 },
  { model: 'sloppy', slips: 40, digresses: 70 },
]);

let report: ReportPage;
let page: Page;

/** Opens the report on some records for the tests of a suite. */
function reportOn(results: object[]): void {
  before(async () => ({ page } = report = await ReportPage.of(toJsonl(results))));
  afterEach(() => assert.deepEqual(report.complaints, []));
  after(() => report?.close());
}

describe('HTML report', () => {
  before(() => runScript('build', { quiet: true }));
  describe('on a sweep', () => {
    reportOn(records);

    it('names its files and its day', async () => {
      await page.getByRole('heading', { name: 'run.jsonl', level: 1 }).waitFor();
      await page.getByText(/^40 traces in 1 file · CoT Lens report of \d{4}-\d\d-\d\d$/).click();
      await page.getByRole('list', { name: 'Files' }).getByText('run.jsonl 40 traces').waitFor();
    });

    it('loads nothing else, and keeps markup as text', async () => {
      await report.lists('40 traces');
      await page.getByRole('checkbox', { name: MARKUP }).waitFor();
      await page.getByRole('article').getByText(MARKUP).waitFor();
      assert.equal(await page.locator('img').count(), 0);
    });

    it('goes from a point of a chart to the first error of a trace', async () => {
      await report.clickLastPoint('Accuracy', 'bottom');
      await report.lists('10 of 40');
      await page.locator('.mark-wrong.revealed').first().waitFor();
    });

    it('changes to the study’s measures', async () => {
      await report.choose("The study's");
      await report.chart('Accuracy').getByText('The last number is the answer.').waitFor();
    });

    it('ranks the series by their wasted text', async () => {
      await report.choose('Thinking');
      const table = page.getByRole('table', { name: 'Series' });
      await table.getByRole('rowheader').last().getByText('sloppy').waitFor();
      await table.getByRole('button', { name: 'Wasted' }).click();
      await table.getByRole('rowheader').first().getByText('sloppy').waitFor();
    });

    it('gives accuracy within a token budget', async () => {
      await report.choose('Thinking');
      const chart = report.chart('Accuracy within a token budget');
      await chart.getByRole('button', { name: 'Show the numbers' }).click();
      const finished = chart.getByRole('table', { name: `${MARKUP} (finished)` });
      assert.match(await finished.getByRole('row').last().innerText(), /^token budget \d+\s+100\.0%\s+n = 20$/);
    });

    it('draws the graphs and each breakdown', async () => {
      await report.choose('Graph');
      for (const graph of ['Dependency graph', 'Structure graph'])
        await report
          .chart(graph)
          .getByRole('button', { name: /: wrong/ })
          .first()
          .waitFor();
      await report.choose('Breakdown');
      for (const [name, slice] of Object.entries({
        Outcomes: 'Wrong',
        Steps: 'Redundant',
        Tokens: 'Work',
        Missing: 'Totals',
        'First errors': 'Arithmetic',
      })) {
        await report.choose(name);
        await page.getByRole('list', { name: 'Legend' }).getByText(slice).waitFor();
      }
    });
  });

  describe('on a run with problems still to be asked', () => {
    reportOn([records[0]!, records.at(-1)!, { id: 'waiting', problem: 'What is 1 + 1?', answer: 2 }]);

    it('lists those beside the series, and charts only the series', async () => {
      await report.list.getByRole('row', { name: /^Not run waiting( No checks.*)?$/ }).waitFor();
      assert.equal(await page.getByRole('table', { name: 'Series' }).getByRole('rowheader').count(), 2);
    });
  });

  describe('on more traces than it has room for', () => {
    // The last traces are the longest, and an even sample would not come that far.
    const sums = Array.from({ length: 1500 }, (_, id) => ({
      id: `sum-${id}`,
      problem: `What is ${id} + 1?`,
      answer: id + 1,
      response: `${id} + 1 = ${id + 1}. The answer is ${id + 1}.`,
      usage: { completion_tokens: id === 1400 ? 9000 : 10 },
    }));
    const search = (text: string) => page.getByRole('textbox', { name: 'Search text' }).fill(text);
    const shows = (text: string) => page.getByRole('article').getByText(text).waitFor();
    reportOn(sums);

    it('keeps the text of a trace that tops a sort, and links to it', async () => {
      await report.button('Tokens').click();
      await shows('What is 1400 + 1?');
      assert.equal(new URL(page.url()).hash, '#trace=1:1401');
      await page.reload();
      await report.selectedRow.getByText('sum-1400').waitFor();
      await shows('What is 1400 + 1?');
      await page.goto(page.url().replace('1401', '8'));
      await report.selectedRow.getByText('sum-7').waitFor();
      await shows('What is 7 + 1?');
    });

    it('searches the text that it has, and marks a row that has none', async () => {
      await search('WHAT IS 77 +');
      await report.lists('1 of 1,500');
      await page.getByText('Searched every id, and the text of the 1,000 traces that this report holds.').waitFor();
      assert.equal(await report.list.getByRole('img', { name: /not in this report/ }).count(), 0);
      await search('sum-1300');
      await report.selectedRow.getByRole('img', { name: 'Its text is not in this report' }).waitFor();
      await shows('not its text');
    });
  });

  describe('on maths', () => {
    const UNFAITHFUL = [
      '\\(\\color{red}{x}\\)',
      '\\(50% off\\)',
      '\\(\\href{https://example.com}{x}\\)',
      '\\(\\frac{\\)',
    ];
    const working = String.raw`Pens cost \( 3 \times 4 = 12 \), and $12 + $15 is due.
\[ \begin{aligned} t &= 12 + 15 = 28 \\ s &= \frac{28}{2} = 14 \end{aligned} \]`;
    const response = `${working}\n${UNFAITHFUL.join(' ')} \\(\\text{<img src=x>}\\)\nThe answer is $\\boxed{14}$.`;
    const marked = async (mark: string) =>
      (await page.locator(`.formula ${mark}`).allTextContents()).join('').replace(/\s/g, '');
    reportOn([{ problem: 'Ann buys 3 pens at $4 and a book for $15. What is half of that?', answer: 13.5, response }]);

    it('typesets it, with each mark on its own step', async () => {
      await page.locator('math mtable mfrac').waitFor();
      assert.deepEqual(await marked('.mark-necessary'), '3×4=12');
      assert.deepEqual(await marked('.mark-wrong'), '✗t=12+15=28');
      assert.deepEqual(await marked('.mark-inherited'), '↳s=282=14');
      assert.deepEqual(await marked('.mark-answer'), '14');
    });

    it('leaves prices, markup, and TeX that would colour or hide text as they are written', async () => {
      const text = (await page.getByRole('article').textContent())!.replaceAll('\u00a0', ' ');
      for (const kept of [...UNFAITHFUL, '$12 + $15', '<img src=x>']) assert.ok(text.includes(kept), kept);
      assert.equal(await page.locator('article :is(img, a, [href])').count(), 0);
    });

    it('shows it as written on request', async () => {
      await report.button('Show maths as written').click();
      await page.getByRole('article').getByText('3 \\times 4 = 12').waitFor();
      assert.equal(await page.locator('math').count(), 0);
    });
  });

  describe('on an answer that cannot be compared', () => {
    const asked = { problem: 'Which numbers fit?', answer: '2, 4, 6' };
    reportOn([
      { ...asked, id: 'short', response: '\\boxed{2, 4}' },
      { ...asked, id: 'prose', response: '\\boxed{\\text{the even numbers below seven}}' },
    ]);

    it('lists it apart from one that is shown to be wrong', async () => {
      await report.select('Filter by trait', 'Taken as wrong');
      await report.lists('1 of 2');
      await report.list.getByTitle(/^Taken as wrong/).waitFor();
    });
  });
});
