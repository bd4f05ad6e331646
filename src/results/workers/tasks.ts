import { summarize } from '../../report/summary';
import { analyze } from '../../trace/analyze';
import type { TraceRecord } from '../../trace/record';
import { analysisJson, type JsonOptions, type Printed } from '../analysis-json';
import { analyzeLines, describeDocument } from '../analyze-lines';
import { describeFile, previewFields } from '../describe-file';
import { exportedLine } from '../exported-line';
import { valueAt } from '../formats/path';
import type { Entry } from '../layout/entry';
import { mapTraces } from '../read-records';
import type { Source } from '../source';
import { estimateTokens } from '../tokens';
import type { Trace } from '../trace';
import type { Workers } from './workers';

/** All the work that can block a thread. Arguments and results are plain data, so any thread can do it. */
export const tasks = {
  describeFile,
  describeDocument,
  previewFields,
  analyzeLines,
  analyzeRecord,
  summaries: (source: Source, entries: Entry[]) =>
    mapTraces(source, entries, ({ record }) => summarize(record, analyze(record))),
  trace: async (source: Source, entry: Entry, sample: number) => {
    const [result] = await mapTraces(source, [entry], ({ record }) => record);
    const record = result && 'values' in result ? result.values[sample] : undefined;
    return record && analyzeRecord(record);
  },
  jsonLines: (source: Source, entries: Entry[], { estimate, id }: JsonOptions) =>
    mapTraces(source, entries, ({ record, line, sample }): Printed | null => {
      if (id !== undefined && String(record.id) !== id) return null;
      const trace = analyzeRecord(record, estimate);
      return { text: analysisJson(trace, line, sample), modulusUnknown: trace.analysis.graph?.modulusUnknown ?? false };
    }),
  tokenEstimates: (source: Source, entries: Entry[]) =>
    mapTraces(source, entries, ({ record }) => estimateTokens(record)),
  matches: (source: Source, entries: Entry[], text: string) => {
    const wanted = text.toLowerCase();
    return mapTraces(source, entries, ({ record: { id, problem, reasoning, response } }) =>
      [id, problem, reasoning, response].some((field) => field?.toString().toLowerCase().includes(wanted)),
    );
  },
  fieldValues: (source: Source, entries: Entry[], path: string) =>
    mapTraces(source, entries, ({ row }) => asGroup(valueAt(row, path))),
  exportedLines: (source: Source, entries: Entry[], verbatim: boolean) =>
    mapTraces(source, entries, (trace) => exportedLine(trace, verbatim)),
};

export type Tasks = typeof tasks;

/** Does tasks on the calling thread, which is quickest for a small file on the command line. */
export const thisThread: Workers = {
  size: 1,
  run: async (name, ...input) => (await (tasks[name] as (...input: unknown[]) => unknown)(...input)) as never,
  close: () => undefined,
};

export function analyzeRecord(record: TraceRecord, estimate = false): Trace {
  const count = record.tokens ?? (estimate ? estimateTokens(record) : null);
  const tokens = count === null ? null : { count, estimated: record.tokens === undefined };
  return { record, analysis: analyze(record), tokens };
}

function asGroup(value: unknown): string | number | null {
  if (typeof value === 'number') return value;
  return typeof value === 'string' || typeof value === 'boolean' ? String(value).slice(0, 200) : null;
}
