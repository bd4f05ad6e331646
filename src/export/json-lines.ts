import { isKnown, type Value } from '../problem/value';
import type { FileTrace } from '../records/read-records';
import { analyzeRecord, type Trace } from '../results/trace';
import { rewardOf } from '../trace/reward/reward';
import type { PrintedAnalysis } from './printed-analysis';

const RAW_CONTROL = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** Which traces to print. */
export interface Selection {
  /** Only those with this id. */
  id?: string;
  /** Only those of the record that starts on this line. */
  line?: number;
  /** Only those whose verdict or gold answer in the file differs from ours. */
  conflicts?: boolean;
}

export interface JsonOptions extends Selection {
  /** Whether to estimate tokens where a record has no usage. */
  estimate: boolean;
  /** Names the traces' file, where they come from several. */
  file?: string;
}

/** A trace as the command line prints it. */
export interface Printed {
  text: string;
  modulusUnknown: boolean;
}

/** Null where the trace is not one of those asked for. */
export function analyzeSelected({ record, line }: FileTrace, options: JsonOptions): Trace | null {
  if (options.id !== undefined && String(record.id) !== options.id) return null;
  if (options.line !== undefined && line !== options.line) return null;
  const trace = analyzeRecord(record, options.estimate);
  const { verdictConflict, conflictingGold } = trace.analysis;
  return options.conflicts && !verdictConflict && conflictingGold === null ? null : trace;
}

/** One line of `cotlens analyze --json`. */
export function jsonLine(found: FileTrace, options: JsonOptions): Printed | null {
  const trace = analyzeSelected(found, options);
  if (!trace) return null;
  const modulusUnknown = trace.analysis.graph?.modulusUnknown ?? false;
  return { text: toJson({ file: options.file, ...printedAnalysis(trace, found.line, found.sample) }), modulusUnknown };
}

export function printedAnalysis({ record, analysis, tokens }: Trace, line: number, sample: number): PrintedAnalysis {
  const { graph, parts, suspicion } = analysis;
  const texts = Object.fromEntries(parts.map(({ name, text }) => [name, text]));
  return {
    id: record.id ?? null,
    line,
    sample,
    model: record.model ?? null,
    setting: record.setting ?? null,
    op: analysis.op,
    basis: analysis.basis,
    outcome: analysis.outcome,
    unproved: analysis.unproved,
    expected: analysis.expected,
    answer: analysis.answer,
    modulus: graph?.modulus ?? null,
    modulusUnknown: graph?.modulusUnknown ?? false,
    problemFault: analysis.problemFault?.message ?? null,
    error: record.error ?? null,
    goldConflict: analysis.conflictingGold !== null,
    verdictConflict: analysis.verdictConflict,
    lucky: analysis.lucky,
    necessary: graph?.needed.map(({ name }) => name) ?? [],
    missing: namesOf(analysis.missing),
    parameterHit: analysis.parameterHit,
    reward: rewardOf(analysis),
    parts: Object.fromEntries(parts.map(({ name, counts, missing }) => [name, { counts, missing: namesOf(missing) }])),
    steps: analysis.steps.map(({ part, start, end, parameter, value, role, check, cause, explanation }) => ({
      part,
      start,
      end,
      text: texts[part]!.slice(start, end),
      parameter: parameter?.name ?? null,
      value: isKnown(value) ? value : null,
      role,
      check,
      cause,
      explanation,
    })),
    firstError: analysis.firstError,
    suspicion: suspicion && { ...suspicion, suspects: namesOf(analysis.steps[suspicion.step]!.suspects!) },
    departure: analysis.departure,
    timeline: analysis.timeline,
    shares: analysis.shares,
    tokens: tokens?.count ?? null,
    tokensEstimated: tokens?.estimated ?? false,
    paper: analysis.paper,
  };
}

function namesOf(named: { name: string }[]): string[] {
  return named.map(({ name }) => name);
}

/** JSON that is safe to print: the controls that `JSON.stringify` leaves raw are escaped too. */
export function toJson(data: object): string {
  return stringify(data).replace(RAW_CONTROL, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** JSON numbers may have any length, but `JSON.stringify` refuses bigints. They are rare, so it is tried first. */
function stringify(data: object): string {
  try {
    return JSON.stringify(data);
  } catch {
    const boxed = JSON.stringify(data, (_, value: Value) =>
      typeof value === 'bigint' ? { bigint: `${value}` } : value,
    );
    return boxed.replace(/\{"bigint":"(-?\d+)"\}/g, '$1');
  }
}
