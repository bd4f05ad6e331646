import { analyze } from '../trace/analyze';
import type { FileTrace } from '../records/read-records';
import type { StoredRecord } from '../records/record-schema';

/** A trace as a line of JSONL: its record verbatim, or in our own format where the record would not stand alone. */
export function exportedLine({ record, sample, text }: FileTrace, verbatim: boolean): string {
  const { tokens, fallbackModulus, fileModulus, alternatives, ...fields } = record;
  delete fields.thinkingHabit;
  // A modulus that came from the rest of the file, or from the user, has to go along.
  const graph = (fallbackModulus ?? fileModulus) ? analyze(record).graph : null;
  const borrowed = graph?.modulus ?? (graph && fallbackModulus === 'none' ? 'none' : undefined);
  if (verbatim) {
    // JSON has no line breaks inside strings, so each is only layout.
    const line = text.replace(/[\r\n]\s*/g, '');
    return borrowed && !/"modulus":\s*"none"/.test(line)
      ? `${line.slice(0, -1)}, "modulus": ${JSON.stringify(borrowed)}}`
      : line;
  }
  const usage = tokens === undefined ? undefined : { completion_tokens: tokens };
  const answer = alternatives ? [record.answer!, ...alternatives] : record.answer;
  const stored: StoredRecord = { format: 1, ...fields, answer, modulus: record.modulus ?? borrowed, sample, usage };
  return JSON.stringify(stored);
}
