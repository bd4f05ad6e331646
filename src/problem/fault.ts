import type { Flaw, ProblemFault, Rule, Span } from './graph';

const LONGEST_QUOTE = 200;

/** The rule of a flawed parameter. Whatever is worked out from it is unknown too. */
export const NO_RULE: Rule = { kind: 'constant', value: NaN };

export function unreadableFlaw(sentence: Span): Flaw {
  return { kind: 'unreadable', reason: 'This sentence of the problem could not be read', sentence };
}

/** Stops the reading of a problem, at a flaw that the question depends on. `readProblem` turns it into a fault. */
export class ProblemError extends Error {
  constructor(readonly flaw: Flaw) {
    super(flaw.reason);
  }

  toFault(text: string): ProblemFault {
    const { kind, reason, sentence } = this.flaw;
    const { start, end } = sentence;
    const quote = text.slice(start, end).replace(/\s+/g, ' ');
    const shown = quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote;
    return { kind, message: `${reason}: “${shown}”`, sentence: { start, end } };
  }
}
