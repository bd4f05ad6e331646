import { isDeepStrictEqual } from 'node:util';
import { readProblem } from '../problem/reader/read-problem';
import type { Entry } from '../records/containers/entry';
import { formatNamed } from '../records/formats/formats';
import { mapTraces, type EntryResult, type FileTrace } from '../records/read-records';
import { storedAnswer, type StoredRecord } from '../records/record-schema';
import type { Source } from '../records/source';
import { placeName } from '../report/dataset';
import { replaceFile } from '../results/replace-file';
import type { Workers } from '../results/workers/workers';
import { findListed, type Chosen } from './listed-rows';
import { withOwnFields } from './own-fields';
import { whileUnchanged } from './unchanged';

type LineWriters = Workers<{ exportedLines: typeof exportedLines }>;

/** Writes some rows of each file as JSONL that opens to the same traces. A failure leaves the destination as it was. */
export async function exportRecords(chosen: Chosen[], destination: string, workers: LineWriters): Promise<void> {
  const files = chosen.map(({ file }) => file);
  async function* lines(): AsyncGenerator<Buffer> {
    const found = chosen.map((one) => ({ ...one, rows: findListed(one.file, one.listed) }));
    const verbatim =
      readTheSameTogether(files.map(({ source }) => source)) &&
      !found.some(({ file, rows }) => rows.some((row) => file.sharesRecord(row)));
    for (const { file, rows, nameInRun } of found) {
      const task = (entries: Entry[]) => workers.run('exportedLines', file.source, entries, verbatim);
      for await (const batch of file.mapRows(rows, task)) {
        // A trace with no id is known by its place, which it is about to lose.
        const named = batch.map(([row, line]) =>
          file.rows[row]?.id === null ? withField(line, 'id', placeName(row, nameInRun)) : line,
        );
        yield Buffer.from(named.map((line) => `${line}\n`).join(''));
      }
    }
  }
  await replaceFile(destination, whileUnchanged(files, lines()));
}

/** Whether these files' records, copied into one new file, would be read as they are now. */
function readTheSameTogether(sources: Source[]): boolean {
  const standsAlone = ({ sibling, model, options, corrections, layout }: Source) =>
    !(sibling ?? model ?? options.fields ?? corrections) && ['lines', 'values'].includes(layout.kind);
  // Records of two files that have the same place in each would be taken for one record, written twice.
  const joinsFirst = ({ format, fields }: Source) =>
    format === sources[0]!.format && isDeepStrictEqual(fields, sources[0]!.fields) && !formatNamed(format).identity;
  return sources.every(standsAlone) && sources.slice(1).every(joinsFirst);
}

export function exportedLines(source: Source, entries: Entry[], verbatim: boolean): Promise<EntryResult<string>[]> {
  return mapTraces(source, entries, (trace) => exportedLine(trace, source, verbatim));
}

/** A trace as a line of JSONL: its record verbatim, or in our own format where the record would not stand alone. */
function exportedLine(trace: FileTrace, source: Source, verbatim: boolean): string {
  const { record, sample, object, text } = trace;
  const { tokens, fallbackModulus, fileModulus, fileReward: reward, ...fields } = record;
  delete fields.thinkingHabit;
  delete fields.alternatives;
  // A modulus that came from the rest of the file, or from the user, has to go along.
  const graph = (fallbackModulus ?? fileModulus) ? readProblem(record.problem, record).graph : null;
  const borrowed = graph?.modulus ?? (graph && fallbackModulus === 'none' ? 'none' : undefined);
  const isIdTaken = record.id === undefined && 'id' in object;
  if (verbatim && !isIdTaken) {
    // JSON has no line breaks inside strings, so each is only layout.
    const line = text.replace(/[\r\n]\s*/g, '');
    return borrowed && !/"modulus":\s*"none"/.test(line) ? withField(line, 'modulus', borrowed) : line;
  }
  const usage = tokens === undefined ? undefined : { completion_tokens: tokens };
  const answer = storedAnswer(record);
  const modulus = record.modulus ?? borrowed;
  const stored: StoredRecord = { format: 1, ...fields, reward, answer, modulus, sample, usage };
  return JSON.stringify(withOwnFields(stored, trace, source));
}

function withField(line: string, name: string, value: string | number): string {
  return `${line.slice(0, -1)}, "${name}": ${JSON.stringify(value)}}`;
}
