import type { TraceRecord } from '../trace/record';
import type { Entry } from './containers/entry';
import type { Row } from './containers/parse-row';
import { fieldFinder, type Candidates } from './fields/field-finder';
import { normalizeKey } from './fields/path';
import { Picker } from './fields/picker';
import { tracesOfRow, type FileFacts, type RowResult, type RowTrace } from './fields/row-traces';
import { formatNamed } from './formats/formats';
import { CONVERSATIONS } from './formats/usual-names';
import { MOST_COLUMNS } from './limits';
import { FIELDS, type FieldMapping, type Source } from './source';

export type RowSource = Pick<Source, 'format' | 'options' | 'sibling' | 'corrections'> & FileFacts;
export type RowReader = (row: Row, text: string, series?: Entry['series']) => RowResult;

let latest: { version: string; read: RowReader } | undefined;

/** Makes the function that turns a row of this source into its traces. `text` is the row's JSON. */
export function rowReader(source: RowSource): RowReader {
  // Setting up costs as much as reading a hundred rows, and a thread's next task is nearly always on the same file.
  const { format, options, corrections, model, modulus, thinkingHabits, firstIndex } = source;
  const version = JSON.stringify([format, options, corrections, model, modulus, thinkingHabits, firstIndex]);
  if (latest?.version !== version) latest = { version, read: makeReader({ ...source }) };
  return latest.read;
}

function makeReader(source: RowSource): RowReader {
  const { fields, derive, columns, restore } = formatNamed(source.format);
  const find = fieldFinder(withMapping(fields, { ...source.corrections, ...source.options.fields }));
  const read: RowReader = (row, text, series) => {
    const result = tracesOfRow(new Picker(find(derive ? { ...row, derived: derive(row) } : row)), source, text, series);
    if (restore && 'traces' in result)
      for (const trace of result.traces) replaceRecord(trace, restore(trace.record, row));
    return result;
  };
  return columns ? (row, text, series) => readColumns(columns(row), row, text, series, read) : read;
}

/** A text that was changed is no longer at its path. */
function replaceRecord(trace: RowTrace, record: TraceRecord): void {
  for (const field of ['problem', 'reasoning', 'response'] as const) {
    if (record[field] !== trace.record[field]) trace.paths[field] = undefined;
  }
  trace.record = record;
}

/** Reads a row once for each of its columns, whose key names the model. */
function readColumns(keys: string[], row: Row, text: string, series: Entry['series'], read: RowReader): RowResult {
  if (keys.length > MOST_COLUMNS)
    return { reason: `The record has more than ${MOST_COLUMNS} models, which is the limit.` };
  const traces: RowTrace[] = [];
  let result: RowResult = { reason: "The record has no model's result." };
  for (const model of keys) {
    result = read({ ...row, column: row[model], model }, text, series);
    if ('reason' in result) return result;
    for (const trace of result.traces) {
      trace.paths.response &&= [model, ...trace.paths.response.slice(1)];
      traces.push(trace);
    }
  }
  return 'reason' in result ? result : { ...result, traces };
}

/** A path that the user gave to one field is no longer a candidate for any other. A reward may be anything too. */
function withMapping(candidates: Candidates, mapping: FieldMapping): Candidates {
  const taken = new Set(
    FIELDS.flatMap((field) => (field === 'reward' ? [] : (mapping[field] ?? []))).map(normalizeKey),
  );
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
