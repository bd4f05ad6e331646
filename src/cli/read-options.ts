import type { Command } from 'commander';
import type { ModulusChoice } from '../problem/modulus';
import { CHOOSABLE, UnreadableFile, type FieldMapping, type Source } from '../records/source';
import { addField, parseModulus, wholeNumber } from './option-values';
import { threadsFor, type ThreadFlags } from './threads';

export interface ReadFlags extends ThreadFlags {
  modulus?: ModulusChoice;
  field?: FieldMapping;
  join?: string;
  tokenEstimates?: boolean;
}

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
    .option('--workers <n>', 'threads to analyse with (default: one a core, at most 4)', wholeNumber(1, 64));
}

export function describeOrAsk(path: string, flags: ReadFlags): Promise<Source> {
  const { field, modulus, join } = flags;
  return threadsFor(flags)
    .run('describeFile', path, { fields: field, modulus, sibling: join })
    .catch((error) => offerFields(path, error, field?.records));
}

/** Where naming the fields would help, adds the file's own to the error, so that the user can choose. */
export async function offerFields(path: string, error: unknown, records?: string): Promise<never> {
  if (!(error instanceof UnreadableFile) || !error.needsFields) throw error;
  const threads = threadsFor({});
  const message = [
    error.message,
    ...offer(
      'Name the fields with --field problem=PATH --field response=PATH. The file has:',
      await threads.run('previewFields', path, records),
    ),
    ...offer(
      'If the records are in one of these lists, name it with --field records=PATH:',
      await threads.run('listsOfFile', path),
    ),
  ];
  throw new Error(message.join('\n'), { cause: error });
}

function offer(advice: string, choices: { path: string; preview: string }[]): string[] {
  const lines = choices
    .slice(0, MOST_FIELDS_LISTED)
    .map(({ path, preview }) => `  ${path.slice(0, 80).padEnd(24)} ${preview.slice(0, 54)}`);
  return lines.length > 0 ? [advice, ...lines] : [];
}
