import type { ProblemFault, Span } from './graph';

const LONGEST_QUOTE = 200;

/** Stops the reading of a problem. `readProblem` turns it into a `ProblemFault`. */
export class ProblemError extends Error {
  constructor(
    readonly kind: ProblemFault['kind'],
    reason: string,
    readonly sentence: Span,
  ) {
    super(reason);
  }

  toFault(text: string): ProblemFault {
    const { start, end } = this.sentence;
    const quote = end - start > LONGEST_QUOTE ? `${text.slice(start, start + LONGEST_QUOTE)}…` : text.slice(start, end);
    return { kind: this.kind, message: `${this.message}: “${quote}”`, sentence: { start, end } };
  }
}
