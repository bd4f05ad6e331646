import { Command } from 'commander';
import { toJson } from '../export/json-lines';
import { compareSeries, type Pair, type PairedTest } from '../report/comparison';
import { Dataset, type Series } from '../report/dataset';
import { formatInterval, formatName, formatP, formatValue, plural } from '../report/format';
import { GATE_FAILED, print, tell } from './messages';
import { addReadOptions, type ReadFlags } from './read-options';
import { readRuns, type ReadRuns } from './read-runs';

interface Flags extends ReadFlags {
  json?: boolean;
  failIfWorse?: boolean;
  seriesA?: string;
  seriesB?: string;
}

const SIGNIFICANCE = 0.05;
const MOST_IDS_LISTED = 50;

export function compareCommand(): Command {
  const command = new Command('compare')
    .summary('test whether one run does better than another')
    .description(
      'Pair two runs by problem, test the difference in accuracy, and list the problems that B does worse on.',
    )
    .argument('<a>', 'the baseline: a results file, a folder or a quoted glob')
    .argument('[b]', 'the run to hold against it; leave it out for two series of A')
    .option('--json', 'print one line of JSON')
    .option('--fail-if-worse', `exit with ${GATE_FAILED} where B is worse at p < ${SIGNIFICANCE}`)
    .option('--series-a <name>', 'where A has several models or settings, the one to compare')
    .option('--series-b <name>', 'the same for B');
  return addReadOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  cotlens compare main.results.jsonl branch.results.jsonl --fail-if-worse
  cotlens compare both.jsonl --series-a small --series-b large`,
    )
    .action(compare);
}

async function compare(pathA: string, otherPath: string | undefined, flags: Flags): Promise<void> {
  const pathB = otherPath ?? pathA;
  // Tokens play no part in the comparison.
  const read = (path: string) => readRuns([path], { ...flags, tokenEstimates: false });
  const runA = await read(pathA);
  const a = sideOf(runA, pathA, flags.seriesA, '--series-a');
  const b = sideOf(pathB === pathA ? runA : await read(pathB), pathB, flags.seriesB, '--series-b');
  if (otherPath === undefined && a.series.key === b.series.key)
    throw new Error('That is one series. Give a second run, or name two with --series-a and --series-b.');
  const { pairs, unpaired, overall } = compareSeries(a.rows.concat(b.rows), a.series, b.series, () => null);
  if (!overall) throw new Error(`${pathA} and ${pathB} have no graded problem in common. Problems pair by their text.`);

  const fails = flags.failIfWorse && overall.betterA > overall.betterB && overall.p < SIGNIFICANCE;
  // Set before anything is printed, since a reader that has gone ends the command.
  if (fails) process.exitCode = GATE_FAILED;

  const regressed = pairs.filter(({ difference }) => difference < 0).map(b.idOf);
  const improved = pairs.filter(({ difference }) => difference > 0).map(b.idOf);
  if (flags.json) {
    await print(`${toJson({ a: a.series.label, b: b.series.label, ...overall, unpaired, regressed, improved })}\n`);
  } else {
    const lines = [
      `A  ${formatValue(overall.accuracyA, 'share').padStart(6)}  ${a.name}`,
      `B  ${formatValue(overall.accuracyB, 'share').padStart(6)}  ${b.name}`,
      ...describeTest(overall, unpaired),
      ...listRegressed(regressed),
    ];
    await print(`${lines.join('\n')}\n`);
  }
  if (fails) tell(`B is worse than A at p < ${SIGNIFICANCE}.`);
}

function sideOf({ files, names }: ReadRuns, path: string, wanted: string | undefined, option: string) {
  const dataset = new Dataset(names, false);
  files.forEach(({ rows }, file) => dataset.put(file, 0, rows));
  const series = chooseSeries(dataset.series(), wanted, path, option);
  /** A record with no id is named by its place. */
  const idOf = ({ b: { first } }: Pair): string | number =>
    first.summary.id ?? `${names[first.file]?.name}:${files[first.file]?.lineOf(first.index)}`;
  const name = formatName(series.model === null && !wanted ? path : `${path}: ${series.label}`);
  return { rows: dataset.rows(), series, name, idOf };
}

function chooseSeries(all: Series[], wanted: string | undefined, path: string, option: string): Series {
  if (all.length === 0) throw new Error(`${path} holds no responses.`);
  const [series, other] = wanted === undefined ? all : seriesNamed(all, wanted);
  if (series && !other) return series;
  const labels = all.map(({ label }) => `  ${label}`);
  throw new Error([`Choose a series of ${path} with ${option} NAME. It has:`, ...labels].join('\n'));
}

/** A model or a setting alone will do, since the dot that joins them in a label is hard to type. */
function seriesNamed(all: Series[], name: string): Series[] {
  const exact = all.filter(({ label }) => label === name);
  return exact.length > 0 ? exact : all.filter(({ model, setting }) => model === name || setting === name);
}

function describeTest({ pairs, difference, interval, p, betterA, betterB }: PairedTest, unpaired: number): string[] {
  const points = `${formatValue(difference, 'difference')} points (${formatInterval(interval, 'difference')})`;
  return [
    `B less A: ${points}, p ${formatP(p).replace(/^(?=\d)/, '= ')}, on ${plural(pairs, 'problem')}.`,
    `B does better on ${betterB} and worse on ${betterA}.`,
    ...(unpaired > 0 ? [`Left out: ${plural(unpaired, 'problem')} that only one of them has a graded answer to.`] : []),
  ];
}

function listRegressed(ids: (string | number)[]): string[] {
  if (ids.length === 0) return [];
  const listed = ids.slice(0, MOST_IDS_LISTED).map((id) => `  ${formatName(String(id))}`);
  const rest = ids.length - listed.length;
  return ['', 'Regressed', ...listed, ...(rest > 0 ? [`  and ${rest} more, which --json lists`] : [])];
}
