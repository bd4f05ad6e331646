import { Command, InvalidArgumentError } from 'commander';
import { renderDocument } from '../document/render-document';
import { analyzeSelected, type JsonOptions, type Printed, type Selection } from '../export/json-lines';
import { exportTasks } from '../export/tasks';
import { asCount } from '../records/fields/scalars';
import { mapRecords, readRecords, type EntryTask } from '../records/read-records';
import { describeSource, type Source, type UnreadableLine } from '../records/source';
import { print, tell, tellModulusUnknown, tellNotices, UnreadableLines, usesColor } from './messages';
import { addReadOptions, describeOrAsk, workersFor, type ReadFlags } from './read-options';
import { renderTerminal } from './terminal';

interface Flags extends ReadFlags, Selection {
  json?: boolean;
}

export function analyzeCommand(): Command {
  const command = new Command('analyze')
    .summary('show each trace with its steps marked')
    .description('Show each trace of a results file with its necessary, redundant, wrong and missing steps marked.')
    .argument('<file>', "JSON, CSV, Parquet, or another harness's output")
    .option('--json', 'print a line of JSON for each trace')
    .option('--id <id>', 'only the traces with this id')
    .option('--line <n>', 'only the traces of the record that starts on this line', parseLine)
    .option('--conflicts', 'only the traces whose verdict or gold answer in the file differs from ours');
  return addReadOptions(command)
    .addHelpText(
      'after',
      `
Examples:
  cotlens analyze results.jsonl --id op08-017
  cotlens analyze results.jsonl --json | jq 'select(.lucky) | .id'
  cotlens analyze mine.json --field problem=q --field response=reply.text`,
    )
    .action(analyzeFile);
}

async function analyzeFile(path: string, flags: Flags): Promise<void> {
  const source = await describeOrAsk(path, flags);
  tellNotices(source);
  const unreadable = new UnreadableLines(source);
  const options = {
    estimate: flags.tokenEstimates !== false,
    id: flags.id,
    line: flags.line,
    conflicts: flags.conflicts,
  };
  const batches = flags.json ? asJson(source, options, flags) : highlighted(source, options);
  let traces = 0;
  let modulusUnknown = false;
  for await (const batch of batches) {
    let text = '';
    for (const item of batch) {
      if ('reason' in item) {
        unreadable.add(item);
      } else {
        traces++;
        modulusUnknown ||= item.modulusUnknown;
        text += `${item.text}\n`;
      }
    }
    await print(text);
  }
  unreadable.end();
  if (modulusUnknown) tellModulusUnknown(path);
  if (traces === 0 && flags.conflicts) tell(`${path} has no conflicts.`);
  else if (traces === 0) throw new Error(`${path} has no ${describeSelection(flags)}.`);
}

function describeSelection({ id, line }: Selection): string {
  const conditions = [id !== undefined && `with id ${id}`, line !== undefined && `that starts on line ${line}`];
  return conditions.some(Boolean) ? ['trace', ...conditions].filter(Boolean).join(' ') : 'records';
}

function parseLine(text: string): number {
  const line = asCount(text);
  if (!line) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return line;
}

async function* asJson(
  source: Source,
  options: JsonOptions,
  flags: Flags,
): AsyncGenerator<(Printed | UnreadableLine)[]> {
  const workers = workersFor(source, flags, exportTasks);
  const task: EntryTask<Printed | null> = (entries) => workers.run('jsonLines', source, entries, options);
  for await (const { records } of mapRecords(source, task, { atOnce: workers.atOnce })) {
    yield records.flatMap<Printed | UnreadableLine>((record) =>
      'reason' in record ? record : record.values.filter((value) => value !== null),
    );
  }
}

/** A person reads more slowly than one thread analyses, so this needs no workers. */
async function* highlighted(source: Source, options: JsonOptions): AsyncGenerator<(Printed | UnreadableLine)[]> {
  tell(`Read as ${describeSource(source)}.`);
  const color = usesColor();
  let legend = true;
  for await (const item of readRecords(source)) {
    if ('reason' in item) yield [item];
    else {
      const trace = analyzeSelected(item, options);
      if (!trace) continue;
      const { record, analysis, tokens } = trace;
      const document = renderDocument(record, analysis, {
        legend,
        estimatedTokens: tokens?.estimated ? tokens.count : undefined,
      });
      const rule = legend ? '' : `${'─'.repeat(80)}\n`;
      yield [
        { text: rule + renderTerminal(document, { color }), modulusUnknown: analysis.graph?.modulusUnknown ?? false },
      ];
      legend = false;
    }
  }
}
