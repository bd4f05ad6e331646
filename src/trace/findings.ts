import type { Missing, Reference, Step } from './analysis';
import type { PartAnswer } from './parts';
import type { Token } from './text/token';

/** What reading a trace gives on any basis. `analyze` grades it and derives the rest. */
export interface Findings {
  steps: Step[];
  references: Reference[];
  parts: PartFindings[];
  missing: Missing[];
  necessarySteps: number | null;
  answer: PartAnswer | null;
  /** Indexes into `steps`, or -1. */
  firstError: number;
  answerReached: number;
}

export interface PartFindings {
  tokens: Token[];
  missing: Missing[];
  equations: number;
  unread: number;
  /** How many needed parameters have their owner and item in one sentence. Null without a graph. */
  paired: number | null;
}
