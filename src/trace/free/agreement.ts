import { isKnown } from '../../problem/value';
import { sameNumber } from '../grading';
import { isNumber } from '../text/chain';
import type { Side } from '../text/expression';
import { tokenAt, type Kind, type Token } from '../text/token';

/** Factors between common units, and between a share and its percentage. */
const CONVERSIONS = [100, 60, 1000, 12, 1e6];

/** Whether two sides of an equation agree as a person would mean them. Null where we cannot be sure that they do not. */
export function agrees(left: Side, right: Side, tokens: Token[]): boolean | null {
  if (sameNumber(left.value, right.value)) return true;
  const [a, b] = [Number(left.value), Number(right.value)];
  if (isRounded(a, b) || (right.percent && isRounded(a * 100, b * 100)) || (right.percent && isRounded(a, b * 100)))
    return true;
  // Rounded inputs, such as 0.333 for a third, carry their error into the result.
  if (left.operands.some(({ value }) => decimals(Number(value)) > 1) && Math.abs(a - b) <= 0.01 * Math.abs(a))
    return true;

  return isPlainArithmetic(left, right, tokens) && !mayConvert(left, right, tokens) ? false : null;
}

const WEAK_LINKS = new Set<Kind>(['colon', 'arrow', 'bar']);
const CONTINUATIONS = new Set<Kind>(['other', 'close', 'symbol', 'number', 'of']);

/** Whether both sides are whole, hold only numbers, and are really said to be equal. */
function isPlainArithmetic(left: Side, right: Side, tokens: Token[]): boolean {
  // "1 hour = 60 minutes" converts, and "x = 2, so 3x = 6" may use an old x.
  if (left.operators === 0 || [...left.operands, ...right.operands].some(({ kind }) => kind !== 'number')) return false;
  const link = tokens[left.to]!.kind;
  const after = tokenAt(tokens, right.to);
  // "1/3 is 40" names a share, and in "= 60 + 60 is 120" a running sum has begun.
  if (link === 'is' ? !isNumber(right) || isFraction(left, tokens) : right.operators > 0 && after.kind === 'is')
    return false;
  if (WEAK_LINKS.has(link) || after.kind === 'other' || after.kind === 'number' || (right.dangling && !after.stem))
    return false;

  const [before, first, second] = [tokenAt(tokens, left.from - 1), tokens[left.from]!, tokens[left.from + 1]!];
  const isTail =
    CONTINUATIONS.has(before.kind) ||
    (before.end === first.start && before.stem !== 0) ||
    (first.kind === 'minus' && second.start > first.end);
  // A letter that we took for a unit may be an unknown: "6/5 X = 48".
  const letter = tokenAt(tokens, left.to - 1);
  // "6 / 1/2" has no agreed order.
  const stacked = left.groups.some(({ kind, inverse }) => kind === 'product' && inverse.length > 1);
  return !isTail && !stacked && (letter.kind !== 'symbol' || letter.stem === after.stem);
}

/** Whether the difference could be a change of unit, or a percentage of what came before, as in "$80 - 25% = $60". */
function mayConvert(left: Side, right: Side, tokens: Token[]): boolean {
  if (left.percent && left.operands.length === 2 && left.groups.at(-1)?.kind === 'sum') return true;
  const [a, b] = [Number(left.value), Number(right.value)];
  const hasUnit =
    tokenAt(tokens, right.to).stem !== 0 || tokens.slice(left.from, left.to).some(({ kind }) => kind === 'word');
  return (
    (hasUnit || left.percent || right.percent) &&
    CONVERSIONS.some((factor) => sameNumber(a * factor, b) || sameNumber(a, b * factor))
  );
}

/** A number over a number that does not divide it, which is a value and no calculation. */
export function isFraction(side: Side, tokens: Token[]): boolean {
  const divides = tokens[side.from]!.kind === 'fraction' || tokens[side.from + 1]?.kind === 'divide';
  return side.operators === 1 && divides && isKnown(side.value) && !Number.isInteger(side.value);
}

/** Whether `written` is `exact` rounded either way at its last digit. */
function isRounded(exact: number, written: number): boolean {
  const places = decimals(written);
  return decimals(exact) > places && Math.abs(exact - written) < 10 ** -places;
}

function decimals(value: number): number {
  let places = 0;
  while (places < 9 && !sameNumber(Math.round(value * 10 ** places), value * 10 ** places)) places++;
  return places;
}
