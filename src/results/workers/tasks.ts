import { summarize } from '../../report/summary';
import { analyze } from '../../trace/analyze';
import type { TraceRecord } from '../../trace/record';
import { analysisJson, type JsonOptions, type Printed } from '../analysis-json';
import { analyzeLines, describeDocument } from '../analyze-lines';
import { describeFile, previewFields } from '../../records/describe/describe-file';
import { exportedLine } from '../exported-line';
import { valueAt } from '../../records/fields/path';
import type { Entry } from '../../records/containers/entry';
import { mapTraces, type EntryResult, type FileTrace } from '../../records/read-records';
import type { Source } from '../../records/source';
import { estimateTokens } from '../tokens';
import type { Trace } from '../trace';

/** All the work that can block a thread. Arguments and results are plain data, so any thread can do it. */
export const tasks = {
  describeFile,
  describeDocument,
  previewFields,
  analyzeLines,
  analyzeRecord,
  trace: traceAt,
  summariesAsJson,
  jsonLines: ofEachTrace(jsonLine),
  tokenEstimates: ofEachTrace(({ record }) => estimateTokens(record)),
  matches: ofEachTrace(holdsText),
  fieldValues: ofEachTrace(groupAt),
  exportedLines: ofEachTrace(exportedLine),
};

export type Tasks = typeof tasks;

export function analyzeRecord(record: TraceRecord, estimate = false): Trace {
  const count = record.tokens ?? (estimate ? estimateTokens(record) : null);
  const tokens = count === null ? null : { count, estimated: record.tokens === undefined };
  return { record, analysis: analyze(record), tokens };
}

function ofEachTrace<Rest extends unknown[], Value>(
  apply: (trace: FileTrace, ...rest: Rest) => Value,
): (source: Source, entries: Entry[], ...rest: Rest) => Promise<EntryResult<Value>[]> {
  return (source, entries, ...rest) => mapTraces(source, entries, (trace) => apply(trace, ...rest));
}

/** Many small objects cross between threads twice as fast as JSON as they do by structured clone. */
async function summariesAsJson(source: Source, entries: Entry[]): Promise<string> {
  return JSON.stringify(await mapTraces(source, entries, ({ record }) => summarize(record, analyze(record))));
}

async function traceAt(source: Source, entry: Entry, sample: number): Promise<Trace | undefined> {
  const [result] = await mapTraces(source, [entry], ({ record }) => record);
  const record = result && 'values' in result ? result.values[sample] : undefined;
  return record && analyzeRecord(record);
}

/** Null where the trace is not one of those asked for. */
export function analyzeSelected(record: TraceRecord, { estimate, id, conflicts }: JsonOptions): Trace | null {
  if (id !== undefined && String(record.id) !== id) return null;
  const trace = analyzeRecord(record, estimate);
  const { verdictConflict, conflictingGold } = trace.analysis;
  return conflicts && !verdictConflict && conflictingGold === null ? null : trace;
}

function jsonLine({ record, line, sample }: FileTrace, options: JsonOptions): Printed | null {
  const trace = analyzeSelected(record, options);
  if (!trace) return null;
  return { text: analysisJson(trace, line, sample), modulusUnknown: trace.analysis.graph?.modulusUnknown ?? false };
}

function holdsText({ record: { id, problem, reasoning, response } }: FileTrace, text: string): boolean {
  const wanted = text.toLowerCase();
  return [id, problem, reasoning, response].some((field) => field?.toString().toLowerCase().includes(wanted));
}

function groupAt({ row }: FileTrace, path: string): string | number | null {
  const value = valueAt(row, path);
  if (typeof value === 'number') return value;
  return typeof value === 'string' || typeof value === 'boolean' ? String(value).slice(0, 200) : null;
}
