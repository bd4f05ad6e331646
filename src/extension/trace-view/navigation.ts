import * as vscode from 'vscode';
import { toFieldSpan } from '../../document/fields';
import type { Summary } from '../../report/summary';
import type { ResultsFile } from '../../results/results-file';
import { RESULTS_EXTENSIONS } from '../../results/run-files';
import type { PartSpan } from '../../trace/analysis';
import { registerCommand } from '../log';
import { resultsFileOf, toUri, traceTabs } from './address';
import type { Page } from './page';
import type { Pages } from './pages';
import { revealNext, revealStep } from './reveal';
import type { Viewer } from './viewer';

interface Current {
  tab: vscode.Tab;
  uri: vscode.Uri;
  page: Page;
}

/** The commands that open a file's traces and move among them. */
export function registerNavigation(pages: Pages, viewer: Viewer): vscode.Disposable {
  // Each command starts from where the last one ended, so that no key press is lost.
  let queue: Promise<unknown> = Promise.resolve();
  const onTrace = (name: string, run: (current: Current) => unknown): vscode.Disposable =>
    registerCommand(`cotLens.${name}`, (resource?: unknown) => {
      const done = queue.then(async () => {
        const shown = traceTabs().filter(({ tab }) => tab.isActive);
        const current =
          shown.find(({ uri }) => resource instanceof vscode.Uri && uri.toString() === resource.toString()) ??
          shown.find(({ tab }) => tab.group.isActive) ??
          shown[0];
        if (current) await run({ ...current, page: await pages.get(current.uri) });
      });
      queue = done.catch(() => undefined);
      return done;
    });

  const replace = ({ tab }: Current, uri: vscode.Uri): Promise<void> =>
    viewer.open(uri, { viewColumn: tab.group.viewColumn, preview: tab.isPreview, replacing: tab });

  async function walk(current: Current, direction: 1 | -1, atEnd: string, accept?: Filter): Promise<void> {
    const { file, address } = current.page;
    const { source } = address;
    if (!file || typeof source === 'string') return;
    const order = viewer.orderOf(source.file);
    const row = await findRow(file, source.row, direction, order, accept);
    if (row === undefined) say(atEnd);
    else await replace(current, toUri({ ...address, source: { ...source, row } }));
  }

  return vscode.Disposable.from(
    registerCommand('cotLens.openTrace', async (resource?: unknown) => {
      const file = resultsFileOf(resource) ?? (await askForFile());
      if (file) await viewer.show({ file, row: 0 });
    }),
    onTrace('nextTrace', (current) => walk(current, 1, 'This is the last trace.')),
    onTrace('previousTrace', (current) => walk(current, -1, 'This is the first trace.')),
    onTrace('nextWrongTrace', (current) =>
      walk(current, 1, 'No later trace is wrong.', ({ outcome }) => outcome === 'wrong'),
    ),
    onTrace('toggleNecessaryOnly', (current) => {
      const { address } = current.page;
      const { query } = toUri({ ...address, necessaryOnly: !address.necessaryOnly });
      return replace(current, current.uri.with({ query }));
    }),
    onTrace('nextAnswer', (current) =>
      goToAnswer(current, current.page.analysis.timeline.answers, 'No answer was found in this trace.'),
    ),
    onTrace('goToFirstRightAnswer', (current) => {
      const { answers, firstRight } = current.page.analysis.timeline;
      goToAnswer(
        current,
        firstRight === null ? [] : [answers[firstRight]!],
        'The right answer was not found in this trace.',
      );
    }),
    onTrace('goToFirstError', ({ uri, page: { analysis, document } }) => {
      const target = analysis.firstError ?? analysis.suspicion ?? analysis.departure;
      return target ? revealStep(uri, document, target.step) : say('This trace has no first error.');
    }),
  );
}

function goToAnswer({ uri, page: { analysis, document } }: Current, answers: PartSpan[], ifNone: string): void {
  if (
    !revealNext(
      uri,
      document,
      answers.map((answer) => toFieldSpan(analysis, answer)),
    )
  )
    say(ifNone);
}

type Filter = (row: Summary) => boolean;

/** Walks the given order where it holds the row, else the file's. */
async function findRow(
  file: ResultsFile,
  from: number,
  direction: 1 | -1,
  order: ArrayLike<number> = [],
  accept: Filter = () => true,
): Promise<number | undefined> {
  const place = Array.prototype.indexOf.call(order, from);
  for (let distance = direction; ; distance += direction) {
    const row = place < 0 ? from + distance : order[place + distance];
    if (row === undefined || row < 0 || (row >= file.rows.length && !(await file.hasRow(row)))) return undefined;
    const summary = file.rows[row];
    if (summary && accept(summary)) return row;
  }
}

async function askForFile(): Promise<vscode.Uri | undefined> {
  const filters = { Results: RESULTS_EXTENSIONS, 'All files': ['*'] };
  return (await vscode.window.showOpenDialog({ title: 'Open Traces', filters }))?.[0];
}

function say(message: string): void {
  vscode.window.setStatusBarMessage(message, 4000);
}
