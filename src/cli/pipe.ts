import { toJson, type Printed } from '../export/json-lines';
import { exportTasks } from '../export/tasks';
import type { TerminalOptions } from '../export/terminal';
import { parseLines } from '../records/containers/stream-lines';
import type { LoneRecord } from '../records/lone-record';
import type { EntryResult } from '../records/read-records';
import { OutOfMemory } from '../records/source';
import { plural } from '../report/format';
import { onThisThread } from '../results/workers/workers';
import { PARTLY_DONE, print, tell, tellModulusUnknown } from './messages';
import type { ReadFlags } from './read-options';
import { threadsFor } from './threads';

type Result = EntryResult<Printed | null>;

const INPUT = 'Standard input';
/** In characters. A shorter record cannot exhaust memory, and a trip to a thread would add much to its time. */
const WORTH_A_THREAD = 64 * 1024;

/**
 * Answers each line of standard input with one line of JSON, before it reads the next. It says next to nothing on
 * standard error, which a caller may never drain.
 */
export async function answerLines(flags: ReadFlags, options: TerminalOptions): Promise<void> {
  let unreadable = 0;
  for await (const [line, result] of analyzeLines('loneJson', flags, options)) {
    if (result && 'reason' in result) unreadable++;
    await print(`${answerTo(line, result ?? { reason: 'The line is blank.' })}\n`);
  }
  if (unreadable > 0)
    tell(`${INPUT}: ${plural(unreadable, 'line')} could not be read as a record. The "error" of each says why.`);
}

/** Shows the traces of standard input for a person, as they come. */
export async function showLines(flags: ReadFlags, options: TerminalOptions): Promise<void> {
  for await (const [line, result] of analyzeLines('loneTerminal', flags, options)) {
    if (result && 'reason' in result) tell(`${INPUT}: Line ${line} was skipped. ${result.reason}`);
    for (const { text } of printedIn(result)) {
      options.isFirst = false;
      await print(`${text}\n`);
    }
  }
}

function answerTo(line: number, result: Result): string {
  if ('reason' in result) return toJson({ line, error: result.reason, reward: null });
  const texts = printedIn(result).map(({ text }) => text);
  return texts.length === 1 ? texts[0]! : `{"line":${line},"samples":[${texts.join()}]}`;
}

/** What became of each line, with its number. Null for a blank one. */
async function* analyzeLines(
  task: 'loneJson' | 'loneTerminal',
  flags: ReadFlags,
  options: TerminalOptions,
): AsyncGenerator<[line: number, result: Result | null]> {
  const thisThread = onThisThread(exportTasks);
  async function run(lone: LoneRecord): Promise<Result> {
    const workers: typeof thisThread = lone.text.length < WORTH_A_THREAD ? thisThread : threadsFor({});
    try {
      return await workers.run(task, lone, { fields: flags.field, modulus: flags.modulus }, options);
    } catch (error) {
      if (error instanceof OutOfMemory) return { reason: error.message };
      throw error;
    }
  }

  let line = 0;
  let isModulusTold = false;
  for await (const parsed of parseLines(process.stdin)) {
    line++;
    const result = parsed && ('reason' in parsed ? parsed : await run({ ...parsed, line }));
    if (result && 'reason' in result) process.exitCode = PARTLY_DONE;
    if (!isModulusTold && printedIn(result).some(({ modulusUnknown }) => modulusUnknown)) {
      tellModulusUnknown([INPUT]);
      isModulusTold = true;
    }
    yield [line, result];
  }
}

function printedIn(result: Result | null): Printed[] {
  return result && 'values' in result ? result.values.filter((printed) => printed !== null) : [];
}
