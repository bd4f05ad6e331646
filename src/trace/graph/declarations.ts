import type { Parameter } from '../../problem/graph';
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

  // The tail of a list that we could not pair up.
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

/** The letter of a "Define … as h" whose phrase is not one name of the problem. Its index, or 0. */
export function foreignDefinitionAt(tokens: Token[], define: number): number {
  let names = 0;
  for (let at = define + 1; at < define + 16 && !endsSentence(tokenAt(tokens, at)); at++) {
    if (tokens[at]!.mention) names++;
    // In "Aldi's Tofu's Cloves", Aldi is only the start of a name that we do not know.
    if (tokens[at]!.mention?.owned && tokens[at + 1]?.kind === 'word' && tokens[at + 2]?.kind === 'possessive') names++;
    if (tokens[at]!.kind === 'as') return names !== 1 && tokenAt(tokens, at + 1).kind === 'symbol' ? at + 1 : 0;
  }
  return 0;
}

/** "A, B and C = Tea, Jam and Soup in Tesco". The last name lends its owner to the lone items before it. */
export function listDeclarationAt(
  tokens: Token[],
  from: number,
): { pairs: [Token, Parameter[]][]; next: number } | null {
  const second = tokenAt(tokens, from + 1).kind;
  if (second !== 'comma' && second !== 'and') return null;
  const symbols = listAt(tokens, from, 'symbol');
  if (symbols.items.length < 2 || !['equals', 'is', 'colon', 'in'].includes(tokenAt(tokens, symbols.next).kind))
    return null;
  const names = listAt(tokens, symbols.next + 1, 'name');
  if (names.items.length !== symbols.items.length) return null;
  const mentions = names.items.map(({ mention }) => mention!);
  const lender = mentions.find(({ firm }) => firm)?.candidates[0];
  const candidatesOf = ({ candidates, owned }: Mention) =>
    owned && lender
      ? [...candidates, ...owned].filter(
          ({ owner, item }) =>
            owner === lender.owner || (item === lender.item && !candidates.some((each) => each.item === item)),
        )
      : candidates;
  return { pairs: symbols.items.map((symbol, i) => [symbol, candidatesOf(mentions[i]!)]), next: names.next };
}

const LONGEST_LIST = 8;

function listAt(tokens: Token[], from: number, kind: 'symbol' | 'name'): { items: Token[]; next: number } {
  const items: Token[] = [];
  let next = from;
  for (let at = from; tokenAt(tokens, at).kind === kind && items.length < LONGEST_LIST;) {
    items.push(tokens[at]!);
    next = ++at;
    if (tokenAt(tokens, at).kind === 'comma') at++;
    if (tokenAt(tokens, at).kind === 'and') at++;
    if (at === next) break;
  }
  return { items, next };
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
    const next = tokenAt(tokens, at + 1);
    if (!promoted && next.stem) continue;
    const before = tokenAt(tokens, at - 1);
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
