import type { Analysis, Basis, Cause, Outcome, Part } from '../trace/analysis';
import type { TraceRecord } from '../trace/record';
import { problemKey } from './problem-key';
import { stripOf } from './strip';

/** What is kept of a trace once its text is dropped. Flat, with primitives only, so it is cheap to hold and to send. */
export interface Summary {
  id: string | number | null;
  model: string | null;
  setting: string | null;
  /** Equal for the samples of one problem, whichever model or file they come from. */
  problem: number;
  op: number | null;
  basis: Basis;
  /** False for a problem that has not been run. */
  attempted: boolean;
  outcome: Outcome;
  lucky: boolean;
  /** Of the first error: its cause, and its index among the steps. */
  cause: Cause | null;
  errorStep: number | null;
  goldConflict: boolean;
  verdictConflict: boolean;
  modulus: number | null;
  modulusUnknown: boolean;
  /** Steps by role, in both parts together. */
  necessary: number;
  repeat: number;
  redundant: number;
  /** How many of those steps are in the reasoning. Null where there is no reasoning. */
  reasoningSteps: number | null;
  /** How many steps the problem needs. */
  necessarySteps: number | null;
  missing: number;
  /** Of the missing, the totals; and those that the text names although we read no value. */
  missingTotals: number;
  missingMentioned: number;
  parameterHit: number | null;
  reasoningHit: number | null;
  responseHit: number | null;
  unread: number;
  wasted: number | null;
  afterAnswer: number | null;
  /** Null until known: an estimate arrives after the rest of the row. */
  tokens: number | null;
  tokensEstimated: boolean;
  paperCorrect: boolean | null;
  paperHit: number | null;
  paperSteps: number | null;
  paperReasoningHit: number | null;
  paperReasoningSteps: number | null;
  /** The steps in reading order, a letter each. See `strip.ts`. */
  strip: string;
}

/** The ways in which a file can disagree with us about a trace. */
export const CONFLICTS = ['verdictConflict', 'goldConflict'] as const;

export type Conflict = (typeof CONFLICTS)[number];

export function summarize(record: TraceRecord, analysis: Analysis): Summary {
  const { graph, parts, missing, shares, paper } = analysis;
  const reasoning = parts.find((part) => part.name === 'reasoning');
  const response = parts.find((part) => part.name === 'response');
  return {
    id: record.id ?? null,
    model: record.model ?? null,
    setting: record.setting ?? null,
    problem: problemKey(record.problem, graph),
    op: analysis.op,
    basis: analysis.basis,
    attempted: parts.length > 0 || record.response !== undefined || analysis.outcome === 'error',
    outcome: analysis.outcome,
    lucky: analysis.lucky,
    cause: analysis.firstError?.cause ?? null,
    errorStep: analysis.firstError?.step ?? null,
    goldConflict: analysis.conflictingGold !== null,
    verdictConflict: analysis.verdictConflict,
    modulus: graph?.modulus ?? null,
    modulusUnknown: graph?.modulusUnknown ?? false,
    necessary: (reasoning?.counts.necessary ?? 0) + (response?.counts.necessary ?? 0),
    repeat: (reasoning?.counts.repeat ?? 0) + (response?.counts.repeat ?? 0),
    redundant: (reasoning?.counts.redundant ?? 0) + (response?.counts.redundant ?? 0),
    reasoningSteps: reasoning ? countSteps(reasoning.counts) : null,
    necessarySteps: analysis.necessarySteps,
    missing: missing.length,
    missingTotals: missing.filter(({ parameter }) => parameter?.kind === 'total').length,
    missingMentioned: missing.filter(({ mentioned }) => mentioned).length,
    parameterHit: analysis.parameterHit,
    reasoningHit: hitOfPart(reasoning, analysis),
    responseHit: hitOfPart(response, analysis),
    unread: shares.unread,
    wasted: shares.wasted,
    afterAnswer: shares.afterAnswer,
    tokens: record.tokens ?? null,
    tokensEstimated: false,
    paperCorrect: paper.correct,
    paperHit: paper.parameterHit,
    paperSteps: paper.steps,
    paperReasoningHit: paper.reasoning?.parameterHit ?? null,
    paperReasoningSteps: paper.reasoning?.steps ?? null,
    strip: stripOf(analysis.steps),
  };
}

export function countSteps({ necessary, repeat, redundant }: Part['counts']): number {
  return necessary + repeat + redundant;
}

function hitOfPart(part: Part | undefined, { parameterHit, necessarySteps }: Analysis): number | null {
  if (!part || parameterHit === null || !necessarySteps) return null;
  return Math.max(0, 1 - part.missing.length / necessarySteps);
}
