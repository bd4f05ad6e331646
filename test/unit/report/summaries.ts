import { Dataset } from '../../../src/report/dataset';
import { groupReader } from '../../../src/report/grouping';
import { summarize } from '../../../src/report/summarize';
import type { Summary } from '../../../src/report/summary';
import { Tally, type Report } from '../../../src/report/tally';
import { analyze } from '../../../src/trace/analyze';
import type { TraceRecord } from '../../../src/trace/record';

const PLAIN: Summary = {
  id: null,
  model: 'm',
  setting: null,
  checkpoint: null,
  problem: 0,
  identity: 0,
  op: 2,
  basis: 'graph',
  attempted: true,
  outcome: 'correct',
  answer: '1',
  fileReward: null,
  unproved: false,
  lucky: false,
  cause: null,
  errorStep: null,
  goldConflict: false,
  verdictConflict: false,
  modulus: 10,
  modulusUnknown: false,
  necessary: 2,
  repeat: 0,
  redundant: 0,
  reasoningSteps: null,
  responseSteps: 2,
  necessarySteps: 2,
  missing: 0,
  missingTotals: 0,
  missingMentioned: 0,
  usedEarly: 0,
  skippedTotals: null,
  answersAgree: null,
  parameterHit: 1,
  reasoningHit: null,
  responseHit: 1,
  unread: 0,
  wasted: 0,
  afterAnswer: 0,
  afterRight: 0,
  lost: false,
  neverStopped: false,
  length: 400,
  reasoningLength: null,
  checkLength: 0,
  detourLength: 0,
  loopLength: 0,
  writeUpLength: 0,
  tokens: 100,
  tokensEstimated: false,
  paperCorrect: true,
  paperHit: 1,
  paperSteps: 2,
  paperReasoningHit: null,
  paperReasoningSteps: null,
  strip: 'nn',
};

export const byOp = groupReader({ by: 'op' });

/** Correct traces of distinct problems at op 2, but for what each entry says. */
export function summaries(traces: Partial<Summary>[]): Summary[] {
  return traces.map((trace, problem) => ({ ...PLAIN, problem, identity: problem, ...trace }));
}

export function summaryOf(record: TraceRecord): Summary {
  return summarize(record, analyze(record));
}

export function datasetOf(traces: Partial<Summary>[]): Dataset {
  const dataset = new Dataset([{ name: 'a.jsonl' }], false);
  dataset.put(0, 0, summaries(traces));
  return dataset;
}

export function reportOf(traces: Partial<Summary>[]): Report {
  return new Tally(datasetOf(traces), byOp).report();
}

export function times<T>(count: number, item: T): T[] {
  return Array.from({ length: count }, () => item);
}

export function rounded(values: readonly number[] | undefined): number[] | undefined {
  return values?.map((value) => Number(value.toFixed(9)));
}
