import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { isPlainlyCorrect, type Summary } from '../../report/summary';
import type { Library, Loan } from '../library/library';
import { registerCommand, withoutLinks } from '../log';
import { type SavedSource, toUri, type TraceLocation, type TraceTab, traceTabs } from './address';
import type { Page } from './page';
import type { Pages } from './pages';
import { editorOf, reveal } from './reveal';
import type { Tabs } from './tabs';
import type { TraceList } from './trace-list';

interface Current extends TraceTab {
  page: Page;
}

interface Walk {
  direction: 1 | -1;
  accept?: (trace: Summary) => boolean;
  /** What there is none of, at the end. */
  sought: string;
}

const WALKS: Record<string, Walk> = {
  nextTrace: { direction: 1, sought: 'later trace' },
  previousTrace: { direction: -1, sought: 'earlier trace' },
  nextWrongTrace: {
    direction: 1,
    accept: (trace) => trace.attempted && !isPlainlyCorrect(trace),
    sought: 'later trace that is wrong or in doubt',
  },
};

/** The commands that move among traces, and within one. */
export function registerNavigation(pages: Pages, tabs: Tabs, library: Library): vscode.Disposable {
  // Each command starts from where the last one ended, so that no key press is lost.
  const inTurn = pLimit(1);
  const onTrace = (name: string, run: (current: Current) => unknown): vscode.Disposable =>
    registerCommand(`cotLens.${name}`, (resource?: unknown) =>
      inTurn(async () => {
        const current = currentTab(resource);
        if (current) await run({ ...current, page: await pages.get(current.uri) });
      }),
    );

  async function walk(current: Current, how: Walk): Promise<void> {
    const { address, file, loss } = current.page;
    const { source } = address;
    if (typeof source === 'string') return;
    if (loss && (!file || file.failure)) return void vscode.window.showWarningMessage(withoutLinks(loss.notice));
    const from = { ...source, row: loss ? loss.nextRow - (how.direction > 0 ? 1 : 0) : source.row };
    const list = tabs.listOf(current.uri);
    const isListed = !loss && !!list && list.positionOf(from) >= 0;
    const route = isListed ? alongList(list, from) : alongFile(from);
    const show = (source: SavedSource) => tabs.replace(current, toUri({ ...address, source }));
    if (!(await showFirst(library, route, how, show)))
      say(`The ${isListed ? "browser's list" : 'file'} has no ${how.sought}.`);
  }

  return vscode.Disposable.from(
    ...Object.entries(WALKS).map(([name, how]) => onTrace(name, (current) => walk(current, how))),
    onTrace('toggleNecessaryOnly', (current) => {
      const { address, loss } = current.page;
      if (loss) return say(loss.notice);
      const uri = toUri({ ...address, necessaryOnly: !address.necessaryOnly });
      return tabs.replace(current, typeof address.source === 'string' ? uri.with({ path: current.uri.path }) : uri);
    }),
    onTrace('nextAnswer', ({ uri, page }) => {
      const { answers } = page.sheet.places;
      const editor = editorOf(uri);
      const cursor = editor?.document.offsetAt(editor.selection.active) ?? 0;
      goTo(uri, answers.find((offset) => offset > cursor) ?? answers[0], 'No answer was found in this trace.');
    }),
    onTrace('goToFirstRightAnswer', ({ uri, page }) =>
      goTo(uri, page.sheet.places.firstRightAnswer, 'The right answer was not found in this trace.'),
    ),
    onTrace('goToFirstError', ({ uri, page }) =>
      goTo(uri, page.sheet.places.firstError, 'This trace has no first error.'),
    ),
  );
}

/** The visible trace that a button belongs to, else the active one, else the first. */
function currentTab(resource: unknown): TraceTab | undefined {
  const shown = traceTabs().filter(({ tab }) => tab.isActive);
  return (
    shown.find(({ uri }) => resource instanceof vscode.Uri && uri.toString() === resource.toString()) ??
    shown.find(({ tab }) => tab.group.isActive) ??
    shown[0]
  );
}

/** The trace at a distance from the current one. */
type Route = (distance: number) => TraceLocation | undefined;

function alongList(list: TraceList, from: TraceLocation): Route {
  const position = list.positionOf(from);
  return (distance) => list.at(position + distance);
}

function alongFile({ file, row }: TraceLocation): Route {
  return (distance) => (row + distance < 0 ? undefined : { file, row: row + distance });
}

/** Shows the first trace on the route that the walk accepts, while its file is still open. False where there is none. */
async function showFirst(
  library: Library,
  route: Route,
  { direction, accept }: Walk,
  show: (source: SavedSource) => Promise<void>,
): Promise<boolean> {
  let loan: Loan | undefined;
  try {
    for (let distance = direction, location; (location = route(distance)); distance += direction) {
      if (loan?.file.path !== location.file.fsPath) {
        loan?.dispose();
        loan = await library.open(location.file);
      }
      const { file } = loan;
      if (!(location.row in file.rows || (await file.hasRow(location.row)))) break;
      const trace = file.rows[location.row]!;
      if (accept && !accept(trace)) continue;
      await show({ ...location, identity: trace.identity });
      return true;
    }
    return false;
  } finally {
    loan?.dispose();
  }
}

function goTo(uri: vscode.Uri, offset: number | undefined, ifNone: string): void {
  if (offset === undefined) say(ifNone);
  else reveal(uri, offset);
}

function say(message: string): void {
  vscode.window.setStatusBarMessage(message, 4000);
}
