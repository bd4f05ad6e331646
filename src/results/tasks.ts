import { listsOfFile } from '../records/containers/detect-layout';
import type { Entry } from '../records/containers/entry';
import { awaitsFirstLine } from '../records/containers/unfinished';
import { describeFile, describeGrowingFile, previewFields } from '../records/describe/describe-file';
import { valueAt } from '../records/fields/path';
import { mapTraces, ofEachTrace, type FileTrace } from '../records/read-records';
import type { Source } from '../records/source';
import { formatName } from '../report/format';
import { type GraphPicture, pictureOf } from '../report/graph-picture';
import { identityOf } from '../report/keys';
import { summarize } from '../report/summarize';
import { lacksTokens, type Summary } from '../report/summary';
import { analyze } from '../trace/analyze';
import type { TraceRecord } from '../trace/record';
import { analyzeLines, describeDocument } from './analyze-lines';
import { sampleFields } from '../records/describe/field-samples';
import { drawSheet, lookUpInSheet } from './sheets';
import { filesOfRun } from './run-files';
import { estimateTokens } from './tokens';

/** All the work on an open file that can block a thread. */
export const tasks = {
  awaitsFirstLine,
  describeFile,
  describeGrowingFile,
  describeDocument,
  previewFields,
  sampleFields,
  listsOfFile,
  filesOfRun,
  analyzeLines,
  drawSheet,
  lookUpInSheet,
  records: recordsOf,
  picture: (record: TraceRecord): GraphPicture => pictureOf({ record, analysis: analyze(record) }),
  summariesAsJson,
  tokenEstimates: ofEachTrace(({ record }) => estimateTokens(record)),
  matches: ofEachTrace(holdsText),
  fieldValues: ofEachTrace(groupAt),
};

export type Tasks = typeof tasks;

/** Many small objects cross between threads twice as fast as JSON as they do by structured clone. */
async function summariesAsJson(source: Source, entries: Entry[], estimate: boolean): Promise<string> {
  return JSON.stringify(await mapTraces(source, entries, ({ record }) => summaryOf(record, estimate)));
}

function summaryOf(record: TraceRecord, estimate: boolean): Summary {
  const summary = summarize(record, analyze(record));
  if (estimate && lacksTokens(summary)) {
    summary.tokens = estimateTokens(record);
    summary.tokensEstimated = true;
  }
  return summary;
}

/** Some samples of one entry, each only if it is still the trace that is wanted. */
async function recordsOf(
  source: Source,
  entry: Entry,
  wanted: { sample: number; identity: number }[],
): Promise<(TraceRecord | undefined)[]> {
  const [result] = await mapTraces(source, [entry], ({ record }) => record);
  return wanted.map(({ sample, identity }) => {
    const record = result && 'values' in result ? result.values[sample] : undefined;
    return record && identityOf(record) === identity ? record : undefined;
  });
}

function holdsText({ record: { id, problem, reasoning, response } }: FileTrace, text: string): boolean {
  const wanted = text.toLowerCase();
  return [id, problem, reasoning, response].some((field) => field?.toString().toLowerCase().includes(wanted));
}

function groupAt({ object }: FileTrace, path: string): string | number | null {
  const value = valueAt(object, path);
  if (typeof value === 'number') return value;
  return typeof value === 'string' || typeof value === 'boolean' ? formatName(String(value).slice(0, 200)) : null;
}
