import { isKnown } from '../../problem/value';
import { ChainReader, isNumber, type Chain } from '../text/chain';
import type { Side } from '../text/expression';
import { startsExpression, tokenAt, type Token } from '../text/token';
import type { Candidate } from './answer';

const LONGEST_BOX = 1000;

function chainAt(tokens: Token[], at: number): Chain {
  return new ChainReader(tokens, () => NaN).read(at);
}

/** The number that the expression or equation at this token comes to. */
export function valueAt(tokens: Token[], at: number): Candidate | null {
  return startsExpression(tokenAt(tokens, at)) ? valueOfSide(tokens, chainAt(tokens, at).sides.at(-1)) : null;
}

/** The number that a sentence stresses, or else its last. */
export function valueOfSentence(text: string, tokens: Token[], from: number, to: number): Candidate | null {
  let best: Candidate | null = null;
  let bestRank = 0;
  for (let at = from; at < to;) {
    const token = tokens[at]!;
    const before = tokenAt(tokens, at - 1).kind;
    const chain = startsExpression(token) ? chainAt(tokens, at) : null;
    at = chain?.to ?? at + 1;
    const candidate = valueOfSide(tokens, chain?.sides.at(-1));
    if (!candidate) continue;
    const bold = /(?:\*\*|bf\{)\\?\$?$/.test(text.slice(Math.max(0, candidate.start - 5), candidate.start));
    // "… 12 apples in 3 days" ends on a circumstance.
    const aside =
      token.spelling !== 0 ||
      token.kind === 'open' ||
      (chain!.sides.length === 1 && (before === 'in' || before === 'open'));
    const rank = bold ? 3 : aside ? 1 : 2;
    if (rank >= bestRank) [best, bestRank] = [candidate, rank];
  }
  return best;
}

/** What `\boxed{…}` or `<<…>>` holds: a number, or else its text. Null for a placeholder. */
export function valueOfBox(text: string, tokens: Token[], at: number): Candidate | null {
  const marker = tokens[at]!;
  const end = text[marker.start] === '<' ? text.indexOf('>>', marker.end) + 2 : closingBrace(text, marker.end);
  let to = at + 1;
  while (to < tokens.length && tokens[to]!.start < end) to++;
  const content = text
    .slice(marker.end, end)
    .replace(/^\{|\}$|>>$/g, '')
    .trim();
  if (to === at + 1 || /^(?:number|answer|x|\W*)$/.test(content)) return null;
  const { value, percent } = plainValue(tokens.slice(at + 1, to)) ?? { value: content, percent: false };
  return { start: marker.start, end, value, percent };
}

/** The one number that all these tokens come to: "\$1,200", "x = 5", "12 \text{ apples}", but not "2\sqrt{3}". */
function plainValue(tokens: Token[]): Candidate | null {
  const from = tokens.findLastIndex(({ kind }) => kind === 'equals' || kind === 'about') + 1;
  const at = tokens.findIndex(
    ({ kind }, i) => i >= from && (kind === 'number' || kind === 'minus' || kind === 'fraction'),
  );
  if (at < 0 || tokens.slice(from, at).some(({ stem, kind }) => !stem && kind !== 'colon' && kind !== 'possessive'))
    return null;
  const [side] = chainAt(tokens, at).sides;
  const onlyUnits = tokens
    .slice(side?.to)
    .every(({ stem, kind }) => kind !== 'number' && (stem || kind === 'divide' || kind === 'stop'));
  return onlyUnits ? valueOfSide(tokens, side) : null;
}

function valueOfSide(tokens: Token[], side: Side | undefined): Candidate | null {
  if (!side || !isKnown(side.value)) return null;
  const { from, to, operators, operands, groups } = side;
  const fraction = operators === 1 && groups.at(-1)?.kind === 'product' && groups.at(-1)!.inverse.length === 1;
  if (!isNumber(side) && !fraction) return null;
  const { end } = tokens[to - (tokens[to - 1]!.kind === 'mod' ? 2 : 1)]!;
  const percent = side.percent && !fraction;
  const value = percent ? Math.sign(Number(side.value)) * Number(operands[0]!.value) : side.value;
  return { start: tokens[from]!.start, end, value, percent };
}

function closingBrace(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < Math.min(text.length, open + LONGEST_BOX); at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at + 1;
  }
  return open;
}
