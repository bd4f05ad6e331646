import type { Summary } from './summary';

/** No tokenizer takes more. A count beyond it is mostly of reasoning that the server kept to itself. */
const MOST_TOKENS_A_CHARACTER = 3;

/**
 * The tokens in so many of a trace's characters. Records do not say where each token lies, so the trace's count is
 * spread evenly over its text. Null where it has no count, or one that its text cannot account for.
 */
export function tokensIn({ tokens, length }: Summary, characters: number | null): number | null {
  if (tokens === null || characters === null || length === 0) return null;
  return tokens > MOST_TOKENS_A_CHARACTER * length ? null : (tokens * characters) / length;
}

/** The characters up to the end of the first right answer. */
export function lengthToRight({ afterRight, length }: Summary): number | null {
  return afterRight === null ? null : Math.round((1 - afterRight) * length);
}

/** As in EvalScope, a trace with no reasoning apart is all thinking. */
export function thinkingLength({ reasoningLength, length }: Summary): number {
  return reasoningLength ?? length;
}

/** The characters of thinking up to the first right answer. Null where the thinking never has it. */
export function firstCorrectLength(trace: Summary): number | null {
  const length = lengthToRight(trace);
  return length !== null && length <= thinkingLength(trace) ? length : null;
}

export function reflectionLength(trace: Summary): number | null {
  const length = firstCorrectLength(trace);
  return length === null ? null : thinkingLength(trace) - length;
}

export function workLength({ length, checkLength, detourLength, loopLength, writeUpLength }: Summary): number {
  return length - checkLength - detourLength - loopLength - writeUpLength;
}
