import type { Value } from '../../../problem/value';
import { isFigure } from '../../claims/result';
import { isNamed, isNumber } from '../../text/chains';
import { areEqual, evaluate, type Exact, type Expression, remainder, valueOfExact } from '../../text/expression';
import type { Side } from '../../text/parser';
import { isWord, Kind, startsOperand, type Tokens } from '../../text/tokens';

export interface Proof {
  /** Whether the arithmetic holds. Null where it is proved neither way. */
  sound: boolean | null;
  /** Where it does not hold, what the arithmetic gives and what the text says. */
  slip: [actual: Value, written: Value] | null;
}

/** Factors between common units, and between a share and its percentage. */
const CONVERSIONS = [100, 60, 1000, 12, 1e6];
const MEASURE =
  /^(?:second|sec|minute|min|hour|hr|day|week|month|year|cent|penn(?:y|ie)|dime|nickel|quarter|dollar|inch|inche|foot|feet|ft|yard|mile|[kcm]m|(?:kilo|centi|milli)?(?:meter|metre|gram|liter|litre)|[km]g|ml|ounce|oz|pound|lb|ton|cup|pint|quart|gallon|dozen|pair|hundred|thousand|million|billion|degree|radian|st|nd|rd|th)s?$/i;
/** "440-449 is 10" counts a range, and "10^100 is a 1 and 100 zeros" describes. */
const RANGE_OR_KIND = /\d[-–]\d| an? \W*$/;
/** A false equation that the text calls false is the test of a guess, and no slip. */
const DENIAL =
  /\b(?:false|contradict\w*|impossible|absurd|invalid|not (?:true|valid|possible|equal|hold|work|satisf))|n't (?:true|hold|work)|[✗❌≠]|\\neq/i;
const DENIAL_REACH = 80;
/** What may stand before a side only if the side is the tail of something longer. */
const TAILS = new Set([
  Kind.Number,
  Kind.Symbol,
  Kind.Unknown,
  Kind.Close,
  Kind.Percent,
  Kind.Mod,
  Kind.Of,
  Kind.Than,
  Kind.More,
  Kind.Possessive,
  Kind.Boxed,
]);

/** Checks each pair of neighbouring sides that are all numbers. A slip needs proof; any fair doubt leaves it unchecked. */
export function prove(tokens: Tokens, sides: Side[], moduli: number[]): Proof {
  const stated = sides.find(({ modulus }) => modulus !== null)?.modulus ?? null;
  let sound: boolean | null = null;
  let doubted = false;
  for (let at = 1; at < sides.length; at++) {
    const [left, right] = [sides[at - 1]!, sides[at]!];
    if (isNumber(left) && isNumber(right) && stated === null && left.link !== Kind.Equals) continue;
    const [a, b] = [evaluate(left.expression), evaluate(right.expression)];
    const holds =
      (a !== null &&
        b !== null &&
        (agree(a, b, left, right) || (!isNamed(sides[0]!) && runsOn(left, right, Number(a))))) ||
      [stated, ...moduli].some((modulus) => areCongruent(left, right, modulus));
    if (holds) sound = true;
    else if (
      stated !== null ? isResidueKnown(left, right, stated) : a !== null && b !== null && right.link !== Kind.Congruent
    ) {
      const actual = stated === null ? a! : remainder(evaluate(left.expression, stated)!, stated)!;
      const written = b ?? evaluate(right.expression, stated)!;
      if (
        isPlainlyEquated(tokens, left, right, stated) &&
        !mayConvert(tokens, left, right, Number(actual), Number(written))
      )
        return { sound: false, slip: [valueOfExact(actual), valueOfExact(written)] };
      doubted = true;
    }
  }
  return { sound: doubted ? null : sound, slip: null };
}

/** Equal as a person would mean it. */
function agree(exact: Exact, written: Exact, left: Side, right: Side): boolean {
  if (areEqual(exact, written)) return true;
  const [a, b] = [Number(exact), Number(written)];
  if (
    isRounded(a, b) ||
    (right.percent && (isRounded(a * 100, b * 100) || isRounded(a, b * 100) || isClose(a, b * 100)))
  )
    return true;
  // Rounded inputs, such as 0.333 for a third, carry their error into the result.
  const isRough =
    right.link === Kind.About || [...left.leaves, ...right.leaves].some(({ value }) => decimals(Number(value)) > 1);
  return isRough && Math.abs(a - b) <= 0.01 * Math.abs(a);
}

/** In "2 × 3 = 6 + 1 = 7" the 6 both ends one calculation and starts the next. */
function runsOn(left: Side, right: Side, value: number): boolean {
  return !isNumber(left) && !isNumber(right) && startsWith(right.expression, value);
}

function startsWith(expression: Expression, value: number): boolean {
  const own = evaluate(expression);
  if (own !== null && (isClose(Number(own), value) || isRounded(value, Number(own)))) return true;
  const { operation, terms } = expression;
  return (operation === 'sum' || operation === 'product') && startsWith(terms[0]!, value);
}

function isResidueKnown(left: Side, right: Side, modulus: number): boolean {
  return residueOf(left, modulus) !== null && residueOf(right, modulus) !== null;
}

function areCongruent(left: Side, right: Side, modulus: number | null): boolean {
  const residue = modulus === null ? null : residueOf(left, modulus);
  return residue !== null && residue === residueOf(right, modulus!);
}

/** Null where there is a division, which under a modulus means an inverse. */
function residueOf({ expression }: Side, modulus: number): number | null {
  const value =
    Number.isSafeInteger(modulus) && modulus > 1 && !divides(expression) ? evaluate(expression, modulus) : null;
  return value === null ? null : remainder(value, modulus);
}

function divides({ operation, terms }: Expression): boolean {
  return (
    operation === 'reciprocal' || (operation === 'power' && terms[1]!.operation === 'negative') || terms.some(divides)
  );
}

/** Whether both sides are whole, and are really said to be equal. */
function isPlainlyEquated(tokens: Tokens, left: Side, right: Side, modulus: number | null): boolean {
  // "1 hour = 60 minutes" converts.
  if (isNumber(left) && modulus === null) return false;
  const [before, after] = [tokens.kind(left.from - 1), tokens.kind(right.to)];
  // "1/3 is 40" names a share, and in "= 60 + 60 is 120" a running sum has begun.
  if (
    right.link === Kind.Is
      ? !isNumber(right) || isFigure(left)
      : right.link > Kind.Congruent || (!isNumber(right) && after === Kind.Is)
  )
    return false;
  const { text, starts, ends } = tokens;
  const isPlainSentence =
    before !== Kind.In && before !== Kind.To && !RANGE_OR_KIND.test(text.slice(starts[left.from], starts[right.from]));
  if (
    (right.link === Kind.Is && !isPlainSentence) ||
    DENIAL.test(text.slice(ends[right.to - 1], ends[right.to - 1]! + DENIAL_REACH))
  )
    return false;
  const isGlued =
    tokens.gapBefore(left.from) === 0 && (isWord(before) || before === Kind.Colon || before === Kind.Comma);
  if (
    TAILS.has(before) ||
    isGlued ||
    (left.expression.operation !== 'negative' &&
      tokens.kind(left.from) === Kind.Minus &&
      tokens.gapBefore(left.from + 1) > 0)
  )
    return false;
  const isRatio = after === Kind.Colon && tokens.kind(right.to + 1) === Kind.Number;
  const goesOn =
    startsOperand(after === Kind.Open ? tokens.kind(right.to + 1) : after) ||
    after === Kind.More ||
    after === Kind.Than;
  return !isRatio && !goesOn && !isStacked(left.expression) && !isStacked(right.expression);
}

/** "6 / 1/2" has no agreed order. */
function isStacked({ operation, terms }: Expression): boolean {
  return (
    (operation === 'product' && terms.filter((term) => term.operation === 'reciprocal').length > 1) ||
    terms.some(isStacked)
  );
}

/** Whether the difference could be a change of unit, or a percentage of what came before, as in "$80 - 25% = $60". */
function mayConvert(tokens: Tokens, left: Side, right: Side, a: number, b: number): boolean {
  if (
    left.percent &&
    left.expression.operation === 'sum' &&
    left.expression.terms.some(
      ({ at, terms }) =>
        terms.length > 0 &&
        tokens.kind(at + 1) === Kind.Percent &&
        tokens.kind(at + 2) !== Kind.Times &&
        tokens.kind(at + 2) !== Kind.Of,
    )
  )
    return true;
  const measures = new Set<number>();
  let hasUnit = left.percent || right.percent;
  for (let at = left.from; at < right.to + 2 && tokens.kind(at) > Kind.Question; at++) {
    if (tokens.kind(at) !== Kind.Word) continue;
    hasUnit = true;
    const isRate = tokens.kind(at - 1) === Kind.Divide || tokens.kind(at - 1) === Kind.In;
    if (!isRate && MEASURE.test(tokens.textOf(at))) measures.add(tokens.stems[at]!);
  }
  if (isFigure(left) && measures.size > 0) return true;
  const isMixed =
    measures.size > 1 && (left.expression.operation === 'sum' || tokens.kind(right.to + 1) === Kind.Number);
  return (
    isMixed ||
    (measures.size > 0 && tokens.kind(right.to + 1) === Kind.Number) ||
    (hasUnit && CONVERSIONS.some((factor) => isClose(a * factor, b) || isClose(a, b * factor)))
  );
}

/** Whether `written` is `exact` rounded either way at its last digit. */
function isRounded(exact: number, written: number): boolean {
  const places = decimals(written);
  return decimals(exact) > places && Math.abs(exact - written) < 10 ** -places;
}

function decimals(value: number): number {
  let places = 0;
  while (places < 12 && Number.isFinite(value) && !isClose(Math.round(value * 10 ** places), value * 10 ** places))
    places++;
  return places;
}

function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-12 * Math.max(Math.abs(a), Math.abs(b));
}
