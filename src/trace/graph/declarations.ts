import type { Mention, Token } from '../text/token';
import { endsSentence, isOperator, tokenAt } from '../text/token';

/** A symbol and the name that the trace gives it. */
export interface Declaration {
  symbol: Token;
  mention: Mention;
  /** The token to go on from. */
  next: number;
  /** Introduced by "Define" or "Let", so it may give a letter a new meaning. */
  announced: boolean;
}

const NOTHING: Mention = { candidates: [], firm: true, owned: null };

/**
 * The declaration that starts at this name or symbol: "Define NAME as A", "NAME (A)", "NAME: A", "Let A be NAME",
 * "A: NAME" or "A (NAME)".
 */
export function declarationAt(tokens: Token[], at: number): Declaration | null {
  const first = tokens[at]!;
  const before = tokenAt(tokens, at - 1);
  const announced = before.kind === 'define' || before.kind === 'let';
  const joint = tokenAt(tokens, at + 1).kind;
  const second = tokenAt(tokens, at + 2);
  const after = tokenAt(tokens, at + 3);
  const bracketed = joint === 'open' && after.kind === 'close';

  if (first.mention) {
    const { mention } = first;
    if (second.kind !== 'symbol') return null;
    if (joint === 'as') return { symbol: second, mention, next: at + 2, announced };
    if (bracketed || (joint === 'comma' && after.kind === 'comma'))
      return { symbol: second, mention, next: at, announced };
    const labels =
      joint === 'colon' ||
      joint === 'bar' ||
      joint === 'arrow' ||
      (announced && (joint === 'is' || joint === 'equals'));
    return labels && !isOperator(after) ? { symbol: second, mention, next: at + 2, announced } : null;
  }

  // In "A, B = X and Y" the order decides, which the spelling and the values tell us more safely.
  if ((before.kind === 'comma' || before.kind === 'and') && tokenAt(tokens, at - 2).kind === 'symbol') return null;
  const links =
    joint === 'is' ||
    joint === 'equals' ||
    joint === 'colon' ||
    joint === 'as' ||
    joint === 'bar' ||
    joint === 'in' ||
    joint === 'arrow';
  if (!links && !bracketed) return null;
  if (!second.mention) {
    const foreign = announced && joint === 'is' && second.kind === 'word' && !namesSomething(tokens, at + 2);
    return foreign ? { symbol: first, mention: NOTHING, next: at + 2, announced } : null;
  }
  if (isOperator(after)) return null;
  return { symbol: first, mention: second.mention, next: bracketed ? at : at + 2, announced };
}

function namesSomething(tokens: Token[], from: number): boolean {
  for (let at = from; at < from + 8 && !endsSentence(tokenAt(tokens, at)); at++) if (tokens[at]!.mention) return true;
  return false;
}

const LONGEST_BARE_SYMBOL = 4;

/** Makes symbols of the plain words that a trace uses as such: `vi = 17`, or "Define NAME as beer; so beer = 3". */
export function promoteWords(tokens: Token[]): void {
  let promoted: Set<number> | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    if (token.kind !== 'word') continue;
    const before = tokenAt(tokens, at - 1);
    const next = tokenAt(tokens, at + 1);
    const assigned =
      next.kind === 'equals' &&
      token.end - token.start <= LONGEST_BARE_SYMBOL &&
      before.kind !== 'word' &&
      before.kind !== 'number';
    const defined = before.kind === 'as' && tokenAt(tokens, at - 3).kind === 'define' && !next.stem;
    if (assigned || defined) (promoted ??= new Set()).add(token.spelling);
    if (promoted?.has(token.spelling) && (!next.stem || isOperator(before) || defined)) token.kind = 'symbol';
  }
}
