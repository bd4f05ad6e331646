import { analyze } from '../trace/analyze';
import type { FileTrace } from './read-records';
import type { StoredRecord } from './record-schema';

/** A trace as a line of JSONL: its record verbatim, or in our own format where the record would not stand alone. */
export function exportedLine({ record, sample, text }: FileTrace, verbatim: boolean): string {
  // JSON has no line breaks inside strings, so each is only layout.
  if (verbatim) return text.replace(/[\r\n]\s*/g, '').replace(/,$/, '');
  const { tokens, fallbackModulus, ...fields } = record;
  const usage = tokens === undefined ? undefined : { completion_tokens: tokens };
  const modulus = record.modulus ?? (fallbackModulus && analyze(record).graph?.modulus) ?? undefined;
  return JSON.stringify({ format: 1, ...fields, modulus, sample, usage } satisfies StoredRecord);
}
