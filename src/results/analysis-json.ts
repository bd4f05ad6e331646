import type { Value } from '../problem/value';
import type { Trace } from './trace';

/** Which traces to print. */
export interface Selection {
  /** Only those with this id. */
  id?: string;
  /** Only those whose verdict or gold answer in the file differs from ours. */
  conflicts?: boolean;
}

export interface JsonOptions extends Selection {
  /** Whether to estimate tokens where a record has no usage. */
  estimate: boolean;
}

/** A trace as the command line prints it. */
export interface Printed {
  text: string;
  modulusUnknown: boolean;
}

/** One line of `cotlens analyze --json`. */
export function analysisJson({ record, analysis, tokens }: Trace, line: number, sample: number): string {
  const { graph, parts, suspicion } = analysis;
  const texts = Object.fromEntries(parts.map(({ name, text }) => [name, text]));
  return stringify({
    id: record.id ?? null,
    line,
    sample,
    model: record.model ?? null,
    setting: record.setting ?? null,
    op: analysis.op,
    basis: analysis.basis,
    outcome: analysis.outcome,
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
    parts: Object.fromEntries(parts.map(({ name, counts, missing }) => [name, { counts, missing: namesOf(missing) }])),
    steps: analysis.steps.map(({ part, start, end, parameter, value, role, check, cause, explanation }) => ({
      part,
      start,
      end,
      text: texts[part]?.slice(start, end),
      parameter: parameter?.name ?? null,
      value,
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
  });
}

function namesOf(named: { name: string }[]): string[] {
  return named.map(({ name }) => name);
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
