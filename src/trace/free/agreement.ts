import { sameNumber } from '../grading';
import { isNumber } from '../text/chain';
import type { Side } from '../text/expression';
import { tokenAt, type Token } from '../text/token';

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

  // "1 hour = 60 minutes" converts, and "x = 2, so 3x = 6" may use an old x.
  if (left.operators === 0 || left.operands.some(({ kind }) => kind !== 'number')) return null;
  if (right.operands.some(({ kind }) => kind !== 'number') || (right.dangling && !tokens[right.to]!.stem)) return null;
  const link = tokens[left.to]!.kind;
  if (link === 'colon' || link === 'arrow' || link === 'bar' || (link === 'is' && !isNumber(right))) return null;
  const before = tokenAt(tokens, left.from - 1);
  if (
    before.kind === 'other' ||
    before.kind === 'close' ||
    before.kind === 'symbol' ||
    before.kind === 'number' ||
    before.kind === 'of'
  )
    return null;
  const after = tokenAt(tokens, right.to);
  if (after.kind === 'other' || after.kind === 'number') return null;

  const worded =
    left.percent ||
    right.percent ||
    after.stem !== 0 ||
    tokens.slice(left.from, left.to).some(({ kind }) => kind === 'word');
  if (worded && CONVERSIONS.some((factor) => sameNumber(a * factor, b) || sameNumber(a, b * factor))) return null;
  // "$80 - 25% = $60" takes the share of what came before.
  if (
    left.percent &&
    left.operands.length === 2 &&
    tokens.slice(left.from, left.to).some(({ kind }) => kind === 'plus' || kind === 'minus')
  )
    return null;
  // "6 / 1/2" has no agreed order.
  const stacked = left.groups.some(({ kind, inverse }) => kind === 'product' && inverse.length > 1);
  return stacked ? null : false;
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
