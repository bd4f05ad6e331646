import { Command } from 'commander';
import type { JsonOptions, Selection } from '../export/json-lines';
import type { Entry } from '../records/containers/entry';
import { describeSource, type Source } from '../records/source';
import { describeRuns } from './describe-runs';
import { mapRuns } from './map-runs';
import { print, tell, tellModulusUnknown, tellOnceEach, usesColor } from './messages';
import { wholeNumber } from './option-values';
import { addReadOptions, type ReadFlags } from './read-options';
import { threadsFor } from './threads';

interface Flags extends ReadFlags, Selection {
  json?: boolean;
}

export function analyzeCommand(): Command {
  const command = new Command('analyze')
    .summary('show each trace with its steps marked')
    .description('Show each trace with its necessary, redundant, wrong and missing steps marked.')
    .argument('<files...>', 'results files, folders or quoted globs; - for a record a line on standard input')
    .option('--json', 'print a line of JSON for each trace')
    .option('--id <id>', 'only the traces with this id')
    .option('--line <n>', 'only the traces of the record that starts on this line', wholeNumber(1))
    .option('--conflicts', 'only the traces whose verdict or gold answer in the file differs from ours');
  return addReadOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  cotlens analyze results.jsonl --id op08-017
  cotlens analyze results.jsonl --json | jq 'select(.lucky) | .id'
  cotlens analyze rollouts/ --conflicts
  cotlens analyze mine.json --field problem=q --field response=reply.text
  cotlens analyze - --json    answers each line of standard input with one line`,
    )
    .action((given: string[], flags: Flags) => (given.includes('-') ? analyzeInput : analyzeFiles)(given, flags));
}

async function analyzeInput(given: string[], flags: Flags): Promise<void> {
  if (given.length > 1) throw new Error('Give either files or -, not both.');
  if (flags.join ?? flags.field?.records) throw new Error('--join and --field records= need a file, not a pipe.');
  if (flags.json && (flags.id ?? flags.line ?? flags.conflicts) !== undefined)
    throw new Error('The pipe answers every line, so it takes no --id, --line or --conflicts.');
  const { answerLines, showLines } = await import('./pipe');
  await (flags.json ? answerLines : showLines)(flags, { ...optionsOf(flags), color: usesColor(), isFirst: true });
}

async function analyzeFiles(given: string[], flags: Flags): Promise<void> {
  const runs = await describeRuns(given, flags);
  const isOneFile = given.length === 1 && runs[0]!.files[0]?.source.path === given[0];
  const optionsFor = ({ path }: Source): JsonOptions => ({ ...optionsOf(flags), file: isOneFile ? undefined : path });
  const threads = threadsFor(flags);
  let traces = 0;
  const asJson = (source: Source, entries: Entry[]) => threads.run('jsonLines', source, entries, optionsFor(source));
  const highlighted = (source: Source, entries: Entry[]) =>
    threads.run('terminalTraces', source, entries, {
      ...optionsFor(source),
      color: usesColor(),
      isFirst: traces === 0,
    });
  if (!flags.json)
    tellOnceEach(
      runs.flatMap(({ files }) => files).map(({ source }) => [source.path, `Read as ${describeSource(source)}.`]),
    );

  // A person reads more slowly than one thread analyses, and each batch must know whether the legend is out.
  const batches = flags.json ? mapRuns(runs, threads.atOnce, asJson) : mapRuns(runs, 1, highlighted);
  const lackingModulus = new Set<string>();
  for await (const { source, values } of batches) {
    const selected = values.filter((printed) => printed !== null);
    traces += selected.length;
    if (selected.some(({ modulusUnknown }) => modulusUnknown)) lackingModulus.add(source.path);
    await print(selected.map(({ text }) => `${text}\n`).join(''));
  }
  tellModulusUnknown([...lackingModulus]);
  const subject = given.length === 1 ? `${given[0]} has` : 'These files have';
  if (traces === 0 && flags.conflicts) tell(`${subject} no conflicts.`);
  else if (traces === 0) throw new Error(`${subject} no ${describeSelection(flags)}.`);
}

function optionsOf({ tokenEstimates, id, line, conflicts }: Flags): JsonOptions {
  return { estimate: tokenEstimates !== false, id, line, conflicts };
}

function describeSelection({ id, line }: Selection): string {
  const conditions = [id !== undefined && `with id ${id}`, line !== undefined && `that starts on line ${line}`];
  return conditions.some(Boolean) ? ['trace', ...conditions].filter(Boolean).join(' ') : 'records';
}
