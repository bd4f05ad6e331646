import type { Basis, Cause, Outcome } from '../trace/analysis';

/** What is kept of a trace once its text is dropped. Flat, with primitives only, so it is cheap to hold and to send. */
export interface Summary {
  id: string | number | null;
  model: string | null;
  setting: string | null;
  checkpoint: string | number | null;
  /** Equal for the samples of one problem, whichever model or file they come from. */
  problem: number;
  /** Stays the same when the file is rewritten around the trace. Only copies of a trace share it. */
  identity: number;
  op: number | null;
  basis: Basis;
  /** False for a problem that has not been run. */
  attempted: boolean;
  outcome: Outcome;
  unproved: boolean;
  /** The start of the trace's final answer. */
  answer: string | null;
  fileReward: number | null;
  lucky: boolean;
  /** Of the first error: its cause, and its index among the steps. */
  cause: Cause | null;
  errorStep: number | null;
  goldConflict: boolean;
  verdictConflict: boolean;
  modulus: number | null;
  modulusUnknown: boolean;
  /** Steps by role, in the part that is counted. Null where its steps have no roles. */
  necessary: number | null;
  repeat: number | null;
  redundant: number | null;
  /** All the steps of each part. Null where there is no reasoning, or no response follows it. */
  reasoningSteps: number | null;
  responseSteps: number | null;
  /** How many steps the problem needs. */
  necessarySteps: number | null;
  missing: number;
  /** Of the missing, the totals; and those that the text names although we read no value. */
  missingTotals: number;
  missingMentioned: number;
  /** On a graph: parameters that the counted part uses before it defines them, and totals that the response skips. */
  usedEarly: number | null;
  skippedTotals: number | null;
  answersAgree: boolean | null;
  parameterHit: number | null;
  reasoningHit: number | null;
  responseHit: number | null;
  unread: number;
  wasted: number | null;
  afterAnswer: number | null;
  afterRight: number | null;
  lost: boolean;
  neverStopped: boolean;
  /** In characters, since a whole number takes less room than a share. The write-up is a response's work after reasoning. */
  length: number;
  reasoningLength: number | null;
  checkLength: number;
  detourLength: number;
  loopLength: number;
  writeUpLength: number;
  /** Null until known: an estimate arrives after the rest of the row. */
  tokens: number | null;
  tokensEstimated: boolean;
  paperCorrect: boolean | null;
  paperHit: number | null;
  paperSteps: number | null;
  paperReasoningHit: number | null;
  paperReasoningSteps: number | null;
  /** The steps in reading order, or the passages where steps have no roles. See `strip.ts`. */
  strip: string;
}

/** The ways in which a file can disagree with us about a trace. */
export const CONFLICTS = ['verdictConflict', 'goldConflict'] as const;

export type Conflict = (typeof CONFLICTS)[number];

/** The steps of the part that is counted. */
export function countSteps({ reasoningSteps, responseSteps }: Summary): number {
  return Math.max(reasoningSteps ?? 0, responseSteps ?? 0);
}

/** False for a problem that has not been run, and for a request that failed. */
export function hasReply({ attempted, outcome }: Summary): boolean {
  return attempted && outcome !== 'error';
}

/** Whether the model wrote something whose tokens are still to be counted. */
export function lacksTokens(trace: Summary): boolean {
  return trace.tokens === null && hasReply(trace);
}

/** Correct, with no first error on the way, and with a file that agrees. */
export function isPlainlyCorrect(trace: Summary): boolean {
  return trace.outcome === 'correct' && trace.errorStep === null && !CONFLICTS.some((conflict) => trace[conflict]);
}

/** The token count, where it is ours and not the record's. */
export function estimateOf({ tokens, tokensEstimated }: Summary): number | undefined {
  return tokensEstimated ? (tokens ?? undefined) : undefined;
}
