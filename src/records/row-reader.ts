import type { Row } from './containers/parse-row';
import { FIELDS, type FieldMapping, type Source } from './source';
import { fieldFinder, type Candidates } from './fields/field-finder';
import { formatNamed } from './formats/formats';
import { normalizeKey } from './fields/path';
import { Picker } from './fields/picker';
import { tracesOfRow, type FileFacts, type RowReading } from './fields/row-traces';
import { CONVERSATIONS } from './formats/usual-names';

export type RowSource = Pick<Source, 'format' | 'options' | 'sibling'> & FileFacts;
export type RowReader = (row: Row, text: string) => RowReading;

let latest: { version: string; read: RowReader } | undefined;

/** Makes the function that turns a row of this source into its traces. `text` is the row's JSON. */
export function rowReader(source: RowSource): RowReader {
  // Setting up costs as much as reading a hundred rows, and a thread's next task is nearly always on the same file.
  const { format, options, model, modulus, thinkingHabits, firstIndex } = source;
  const version = JSON.stringify([format, options, model, modulus, thinkingHabits, firstIndex]);
  if (latest?.version !== version) latest = { version, read: makeReader({ ...source }) };
  return latest.read;
}

function makeReader(source: RowSource): RowReader {
  const format = formatNamed(source.format);
  const find = fieldFinder(withMapping(format.fields, source.options.fields ?? {}));
  return (row, text) => {
    const reading = tracesOfRow(new Picker(find(row)), source, text);
    if ('reason' in reading || !format.restore) return reading;
    for (const trace of reading.traces) {
      const record = format.restore(trace.record, row);
      for (const field of ['problem', 'reasoning', 'response'] as const) {
        if (record[field] !== trace.record[field]) trace.paths[field] = undefined;
      }
      trace.record = record;
    }
    return reading;
  };
}

/** A path that the user gave to one field is no longer a candidate for any other. */
function withMapping(candidates: Candidates, mapping: FieldMapping): Candidates {
  const taken = new Set(Object.values(mapping).map(normalizeKey));
  const merged: Candidates = {};
  for (const field of FIELDS) {
    const chosen = mapping[field] ?? (field === 'question' && mapping.problem ? '' : undefined);
    const free = (path: string): boolean => !taken.has(normalizeKey(path)) || CONVERSATIONS.includes(path);
    merged[field] = chosen === undefined ? candidates[field]?.filter(free) : [chosen].filter(Boolean);
  }
  // One field may hold either a worked solution or a bare answer.
  if (mapping.answer && mapping.solution === undefined) merged.solution?.push(mapping.answer);
  if (mapping.solution && mapping.answer === undefined) merged.answer?.push(mapping.solution);
  return merged;
}
