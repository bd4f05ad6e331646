import type { Value } from '../../problem/value';
import { hashWord } from './characters';
import { endsSentence, isOperator, tokenAt, type Token } from './token';

const LONGEST_UNIT = 6;
const LONGEST_ASIDE = 12;
const X = hashWord('x');

/** Where the words after an operand end: "apples", "miles/hour", "(from step 2)". Only a number has a unit. */
export function unitEnd(tokens: Token[], from: number, valueOf: (token: Token) => Value): number {
  const { kind: operand } = tokenAt(tokens, from - 1);
  const afterNumber = operand !== 'name' && operand !== 'symbol';
  let at = from;
  for (let words = 0; words < LONGEST_UNIT; words++) {
    if (tokenAt(tokens, at).kind === 'open') at = asideEnd(tokens, at);
    else if (afterNumber && isUnitWord(tokens, at, valueOf)) at++;
    else break;
  }
  return at;
}

function isUnitWord(tokens: Token[], at: number, valueOf: (token: Token) => Value): boolean {
  const token = tokenAt(tokens, at);
  const { kind } = token;
  if (kind === 'divide') return tokenAt(tokens, at + 1).kind === 'word';
  if (kind === 'of') return !isShareOf(tokens, at, 0);
  if (kind === 'symbol')
    return !isCross(tokens, at) && token.start > tokenAt(tokens, at - 1).end && Number.isNaN(valueOf(token));
  return (
    kind === 'word' || kind === 'name' || kind === 'in' || kind === 'label' || kind === 'possessive' || kind === 'total'
  );
}

function asideEnd(tokens: Token[], open: number): number {
  if (isOperator(tokenAt(tokens, open + 2)) && tokenAt(tokens, open + 1).kind !== 'word') return open;
  for (let at = open + 1; at < open + LONGEST_ASIDE && !endsSentence(tokenAt(tokens, at)); at++) {
    if (tokens[at]!.kind === 'close') return at + 1;
  }
  return open;
}

/** The letter x between two numbers. */
export function isCross(tokens: Token[], at: number): boolean {
  if (tokenAt(tokens, at).stem !== X) return false;
  const { kind } = tokenAt(tokens, at + 1);
  return kind === 'number' || kind === 'open' || kind === 'fraction';
}

/** "20% of 50" and "2/3 of 9", but not "3 of 5 apples". */
export function isShareOf(tokens: Token[], at: number, share: Value): boolean {
  if (tokenAt(tokens, at).kind !== 'of' || tokenAt(tokens, at + 1).kind !== 'number') return false;
  return share < 1 || tokenAt(tokens, at - 1).kind === 'percent';
}
