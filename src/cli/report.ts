import { Command, Option } from 'commander';
import { printable } from '../document/printable';
import { toCsv } from '../export/csv';
import { htmlReport } from '../export/html-report';
import { toJson } from '../export/json-lines';
import { Dataset, type FileName, type Series } from '../report/dataset';
import {
  defaultGrouping,
  groupingName,
  groupReader,
  isGrouped,
  suitsTrainingSteps,
  type Group,
  type Grouping,
} from '../report/grouping';
import { reportLines } from '../report/lines';
import { valueIn } from '../report/maps';
import { CONFLICTS } from '../report/summary';
import { sideBySide, textTable } from '../report/table';
import { Tally } from '../report/tally';
import type { ResultsFile } from '../results/results-file';
import { print, tell, tellOnceEach } from './messages';
import { addReadOptions, type ReadFlags } from './read-options';
import { readRuns } from './read-runs';
import { threadsFor } from './threads';

interface Flags extends ReadFlags {
  json?: boolean;
  csv?: boolean;
  html?: boolean;
  figures?: string;
  groupBy?: Grouping;
  byFile?: boolean;
}

export function reportCommand(): Command {
  const command = new Command('report')
    .summary('print accuracy, steps and tokens by op')
    .description('Print accuracy, parameter hit, steps and tokens for each model and prompt setting, by op.')
    .argument('<files...>', 'results files; a folder or a quoted glob is one run')
    .addOption(new Option('--json', 'a line of JSON for each series and op').conflicts(['csv', 'html']))
    .addOption(new Option('--csv', 'the same figures as CSV').conflicts('html'))
    .option('--html', 'one self-contained page, with charts and traces')
    .addOption(
      new Option('--figures <folder>', 'write every chart there as SVG, and print the paths').conflicts([
        'json',
        'csv',
        'html',
      ]),
    )
    .option('--group-by <what>', '"op", "steps" (how many the problem needs) or the path of a field', parseGrouping)
    .option('--by-file', 'keep a model that is in several files or runs apart');
  return addReadOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  cotlens report small.results.jsonl large.results.jsonl
  cotlens report run.results.jsonl --html > report.html
  cotlens report small.results.jsonl large.results.jsonl --figures figures/
  cotlens report rollouts/
  cotlens report math.jsonl --group-by level --csv`,
    )
    .action(report);
}

async function report(given: string[], flags: Flags): Promise<void> {
  const { files, names } = await readRuns(given, flags);
  const byFile = flags.byFile ?? false;
  const dataset = new Dataset(names, byFile);
  files.forEach(({ rows }, file) => dataset.put(file, 0, rows));
  tellOnceEach(
    files
      .filter(({ rows }) => !rows.some(({ attempted }) => attempted))
      .map(({ path, rows }) => [
        path,
        rows.length > 0 ? 'problems and no responses. Get some with: cotlens run' : 'no traces.',
      ]),
    (paths, what, count) => `${paths} ${count > 1 ? 'hold' : 'holds'} ${what}`,
  );
  if (dataset.series().length === 0) throw new Error('There is nothing to report.');
  if (!byFile) tellPooled(dataset, names);

  const { grouping, values } = await chooseGrouping(files, dataset, flags);
  if (flags.html) {
    const report = { files, names, byFile, grouping, values, bundleFolder: __dirname, workers: threadsFor(flags) };
    for await (const piece of htmlReport(report)) await print(piece);
    return;
  }

  const groupOf = groupReader(grouping, values);
  const figures = new Tally(dataset, groupOf).report();
  if (flags.figures !== undefined) {
    const { drawFigures } = await import('./draw-figures');
    return drawFigures(flags.figures, figures, dataset.rows(), groupOf, groupingName(grouping));
  }
  if (flags.json)
    return print(
      reportLines(figures, grouping)
        .map((line) => `${toJson(line)}\n`)
        .join(''),
    );
  if (flags.csv) return print(toCsv(reportLines(figures, grouping)));
  const tables = figures.series.map((one) =>
    [headingOf(one.series), ...textTable(one, groupingName(grouping))].join('\n'),
  );
  if (figures.series.length > 1) tables.push(sideBySide(figures.series).join('\n'));
  await print(`${printable(tables.join('\n\n'))}\n`);
  if (files.some(({ rows }) => rows.some((row) => CONFLICTS.some((conflict) => row[conflict])))) {
    const quoted = given.map((path) => (/^[\w./\\:-]+$/.test(path) ? path : `"${path}"`));
    const reminder = (flags.field ?? flags.modulus ?? flags.join) ? ', under the same reading options,' : '';
    tell(`List the conflicts${reminder} with: cotlens analyze ${quoted.join(' ')} --conflicts`);
  }
}

/** Two runs of one model look like one longer run. */
function tellPooled(dataset: Dataset, names: FileName[]): void {
  const runsOf = new Map<Series, Set<string | undefined>>();
  for (const { series, file, summary } of dataset.rows())
    if (summary.attempted) valueIn(runsOf, series, () => new Set()).add(names[file]?.run);
  for (const [{ label }, { size }] of runsOf)
    if (size > 1) tell(`The ${size} runs of ${label} count as one. Give --by-file to keep them apart.`);
}

/** What tells a series apart comes first, where its full name would bury that. */
function headingOf({ label, shortLabel }: Series): string {
  return label.startsWith(shortLabel) ? label : `${shortLabel}  (${label})`;
}

function parseGrouping(what: string): Grouping {
  return what === 'op' || what === 'steps' ? { by: what } : { by: 'field', field: what };
}

async function chooseGrouping(
  files: ResultsFile[],
  dataset: Dataset,
  { groupBy, json, csv }: Flags,
): Promise<{ grouping: Grouping; values: Group[][] }> {
  if (groupBy?.by === 'field') {
    const values = await readField(files, groupBy.field);
    if (!isGrouped(values.flat())) throw new Error(`No record has a field ${groupBy.field} to group by.`);
    return { grouping: groupBy, values };
  }
  // What a script reads must not change shape with the data.
  if (groupBy ?? json ?? csv) return { grouping: groupBy ?? { by: 'op' }, values: [] };
  const field = files.find(({ source }) => source.trainingStep)?.source.trainingStep;
  const values = field ? await readField(files, field) : [];
  if (field && suitsTrainingSteps([...new Set(values.flat())])) return { grouping: { by: 'field', field }, values };
  return { grouping: defaultGrouping(dataset.rows()), values: [] };
}

async function readField(files: ResultsFile[], field: string): Promise<Group[][]> {
  const values: Group[][] = [];
  for (const file of files) values.push(await file.fieldValues(field));
  return values;
}
