import { statSync } from 'node:fs';
import { InvalidArgumentError, type Command } from 'commander';
import type { ModulusChoice } from '../problem/modulus';
import { listsOfFile } from '../records/containers/detect-layout';
import { describeFile, previewFields } from '../records/describe/describe-file';
import { asCount, asModulus } from '../records/fields/scalars';
import { MEGABYTE } from '../records/limits';
import { CHOOSABLE, UnreadableFile, type FieldMapping, type Source } from '../records/source';
import { WorkerPool } from '../results/workers/pool';
import { onThisThread, type TaskTable, type Workers } from '../results/workers/workers';

export interface ReadFlags {
  modulus?: ModulusChoice;
  field?: FieldMapping;
  join?: string;
  workers?: number;
  tokenEstimates?: boolean;
}

/** Below this, starting and warming up threads takes longer than they save. */
const WORTH_THREADS = 8 * MEGABYTE;
const MOST_FIELDS_LISTED = 40;

/** The options of every command that reads results. */
export function addReadOptions(command: Command): Command {
  return command
    .option('--modulus <n|none>', 'for problems that state no modulus; none is plain arithmetic', parseModulus)
    .option(
      '--field <name=path>',
      `where a field is, as in response=output.text; repeatable. Names: ${CHOOSABLE.join(', ')}`,
      addField,
    )
    .option('--join <file>', "a batch's input file, or the other file of an EvalScope pair")
    .option('--no-token-estimates', 'leave tokens out where a record has no usage, which is faster')
    .option('--workers <n>', 'threads to analyse with (default: one a core, at most 4)', parseWorkers);
}

let pool: WorkerPool<TaskTable> | undefined;

/** A large file always gets a thread, because only a thread can run out of memory and leave the rest to go on. */
export function workersFor<Table extends TaskTable>(
  { layout }: Source,
  { workers }: ReadFlags,
  table: Table,
): Workers<Table> {
  const isSmall = statSync(layout.file).size < WORTH_THREADS;
  if (isSmall && (workers ?? 1) === 1) return onThisThread(table);
  return (pool ??= new WorkerPool({ size: workers })) as Workers<Table>;
}

export function describeOrAsk(path: string, { field, modulus, join }: ReadFlags): Promise<Source> {
  return describeFile(path, { fields: field, modulus, sibling: join }).catch((error) =>
    offerFields(path, error, field?.records),
  );
}

/** Where naming the fields would help, adds the file's own to the error, so that the user can choose. */
export async function offerFields(path: string, error: unknown, records?: string): Promise<never> {
  if (!(error instanceof UnreadableFile) || !error.needsFields) throw error;
  const message = [
    error.message,
    ...offer(
      'Name the fields with --field problem=PATH --field response=PATH. The file has:',
      await previewFields(path, records),
    ),
    ...offer('If the records are in one of these lists, name it with --field records=PATH:', await listsOfFile(path)),
  ];
  throw new Error(message.join('\n'), { cause: error });
}

function offer(advice: string, choices: { path: string; preview: string }[]): string[] {
  const lines = choices
    .slice(0, MOST_FIELDS_LISTED)
    .map(({ path, preview }) => `  ${path.slice(0, 80).padEnd(24)} ${preview.slice(0, 54)}`);
  return lines.length > 0 ? [advice, ...lines] : [];
}

function parseModulus(text: string): ModulusChoice {
  const modulus = asModulus(text);
  if (modulus === undefined) throw new InvalidArgumentError('Give a whole number, 2 or more, or none.');
  return modulus;
}

function parseWorkers(text: string): number {
  const count = asCount(text);
  if (!count || count > 64) throw new InvalidArgumentError('Give a whole number from 1 to 64.');
  return count;
}

export function addField(text: string, mapping: FieldMapping = {}): FieldMapping {
  const [, name, path] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  const field = CHOOSABLE.find((known) => known === name);
  if (!field) throw new InvalidArgumentError(`Write NAME=PATH, where NAME is one of ${CHOOSABLE.join(', ')}.`);
  return { ...mapping, [field]: path };
}
