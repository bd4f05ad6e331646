import type { Value } from '../problem/value';
import type { Analysis, Cause, Check, PartName, PartSpan, Role } from '../trace/analysis';

/** An analysis as `cotlens analyze --json` prints it and the library returns it. What is unknown is null. */
export interface PrintedAnalysis extends Pick<
  Analysis,
  | 'op'
  | 'basis'
  | 'outcome'
  | 'unproved'
  | 'expected'
  | 'answer'
  | 'verdictConflict'
  | 'lucky'
  | 'parameterHit'
  | 'firstError'
  | 'departure'
  | 'timeline'
  | 'shares'
  | 'paper'
> {
  id: string | number | null;
  /** Where the record starts, from 1. */
  line: number;
  sample: number;
  model: string | null;
  setting: string | null;
  modulus: number | null;
  /** The problem needs a modulus, and nothing says which. */
  modulusUnknown: boolean;
  /** Why the problem gave no graph. */
  problemFault: string | null;
  /** Why the request failed. */
  error: string | null;
  /** The record's gold answer contradicts its problem text. */
  goldConflict: boolean;
  /** The parameters that the question needs, and those of them that get no value. */
  necessary: string[];
  missing: string[];
  /** On a graph, how far the trace gets soundly, from 0 to 1. */
  reward: number | null;
  parts: Partial<Record<PartName, { counts: Record<Role, number>; missing: string[] }>>;
  /** In reading order. */
  steps: PrintedStep[];
  /** In place of a first error: the first wrong value, and the inputs with no value read that could explain it. */
  suspicion: { step: number; suspects: string[] } | null;
  tokens: number | null;
  tokensEstimated: boolean;
}

export interface PrintedStep extends PartSpan {
  text: string;
  parameter: string | null;
  /** Null where it is too large to hold. */
  value: Value | null;
  role: Role | null;
  check: Check;
  cause: Cause | null;
  explanation: string | null;
}
