import Fraction from 'fraction.js';
import { algebra } from '../algebra/load';
import { anyEqual, type Equality } from './equality';
import { readQuantity, type Quantity } from './quantity';
import type { Single } from './structure';
import { gist, isWords, isYesOrNo } from './words';

/** A decimal with this many significant places is taken for a rounded value. Past the most digits, it is binary noise. */
const FEWEST_PLACES = 6;
const MOST_DIGITS = 12;

const CLOCK = /^(\d{1,2})(?::(\d\d))?(?::00)? ?(?:([ap])\.? ?m|o'clock)?$/i;
const IN_BASE = /^\(?(\d[\dA-F.]*)\)?_\{ ?(\w+) ?\}$/;
const INFINITY = /^([-+]?) ?\\infty$/;
const IDLE_SPACE = / (?!\d)|(?<!\d) /g;
const ONE = new Fraction(1);
/** The units that are only numbers, by their dimension. */
const PURE_NUMBERS: Record<string, Fraction> = { share: new Fraction(1, 100), dozen: new Fraction(12) };

/** Kinds of value with a rule of their own. Each gives null where it does not apply. */
const SPECIAL_KINDS: ((a: string, b: string) => Equality)[] = [sameInfinity, sameTime, sameInBase];

/** Whether two single values are equal. */
export function sameSingle(a: Single, b: Single): Equality {
  if (a.text === b.text) return true;
  if (a.number && b.number) return sameQuantity(a, b);
  for (const sameKind of SPECIAL_KINDS) {
    const equal = sameKind(a.text, b.text);
    if (equal !== null) return equal;
  }
  if (!isWords(a.amount) && !isWords(b.amount)) return sameQuantity(asQuotient(a), asQuotient(b));
  if (gist(a.text) === gist(b.text)) return true;
  return isYesOrNo(a.text) && isYesOrNo(b.text) ? false : null;
}

/** The ratio 3:4 is 3/4. */
function asQuotient(single: Single): Quantity {
  const terms = single.text.split(':').map((term) => term.trim());
  return terms.length === 2 ? readQuantity(`\\frac{${terms[0]}}{${terms[1]}}`) : single;
}

function sameQuantity(a: Quantity, b: Quantity): Equality {
  const equal = anyEqual(conversions(a, b), (factor) => sameAmount(a, b, factor));
  const [degrees, radians] = a.unit ? [a, b] : [b, a];
  if (equal || degrees.unit?.dimension !== 'angle' || radians.unit || !radians.amount.includes('\\pi')) return equal;
  return algebra().sameExpression(`(${degrees.amount})°`, radians.amount);
}

/** What the first amount may be multiplied by to give the second. A unit that only one side names is taken as read. */
function conversions({ unit: from }: Quantity, { unit: to }: Quantity): Fraction[] {
  if (from && to) return from.dimension === to.dimension ? [new Fraction(from.size, to.size)] : [];
  const worth = PURE_NUMBERS[(from ?? to)?.dimension ?? ''];
  return worth ? [ONE, from ? worth : worth.inverse()] : [ONE];
}

function sameAmount(a: Quantity, b: Quantity, factor: Fraction): Equality {
  const slack = Math.max(rounding(a) * factor.valueOf(), rounding(b));
  if (a.number && b.number) {
    const difference = a.number.mul(factor).sub(b.number).abs();
    return difference.n === 0n || difference.valueOf() < slack;
  }
  const converted = factor.equals(ONE) ? latexOf(a) : `${factor.toLatex()}\\cdot(${latexOf(a)})`;
  if (converted.replace(IDLE_SPACE, '') === latexOf(b).replace(IDLE_SPACE, '')) return true;
  const { sameExpression, realValue } = algebra();
  const [x, y] = slack > 0 ? [realValue(converted), realValue(latexOf(b))] : [null, null];
  return x !== null && y !== null ? Math.abs(x - y) < slack : sameExpression(converted, latexOf(b));
}

/** A plain number is written as a fraction, since the parser would read `2 1/2` and `2 million` otherwise. */
function latexOf({ amount, number }: Quantity): string {
  return number && !amount.includes('^') ? number.toLatex() : amount;
}

/** How far a long decimal may lie from the value that it was rounded or cut from. 0 for any other amount. */
function rounding({ amount }: Quantity): number {
  const [, whole, places] = /^-?(\d*)\.(\d+)$/.exec(amount) ?? [];
  if (!places || (Number(whole) ? places : places.replace(/^0+/, '')).length < FEWEST_PLACES) return 0;
  const noise = Math.min(Math.abs(Number(amount)) * 10 ** -MOST_DIGITS, 10 ** -FEWEST_PLACES);
  return Math.max(0.999 * 10 ** -places.length, noise);
}

function sameInfinity(a: string, b: string): Equality {
  const [first, second] = [a, b].map((text) => INFINITY.exec(text)?.[1]?.replace('+', ''));
  return first === undefined && second === undefined ? null : first === second;
}

/** A time that does not say a.m. or p.m. may be either. */
function sameTime(a: string, b: string): Equality {
  const [first, second] = [a, b].map((text) => {
    const [, hour, minute = '0', half] = CLOCK.exec(text) ?? [];
    if (!hour || Number(hour) > 24 || Number(minute) > 59) return null;
    const isAfternoon = half ? half.toLowerCase() === 'p' : Number(hour) > 12 || null;
    return { minutes: (Number(hour) % 12) * 60 + Number(minute), isAfternoon };
  });
  if (!first || !second) return null;
  const eitherHalf = first.isAfternoon === null || second.isAfternoon === null;
  return first.minutes === second.minutes && (eitherHalf || first.isAfternoon === second.isAfternoon);
}

/** One of two numerals may leave out its base. */
function sameInBase(a: string, b: string): Equality {
  const [first, second] = [IN_BASE.exec(a), IN_BASE.exec(b)];
  if (!first && !second) return null;
  return (first?.[1] ?? a) === (second?.[1] ?? b) && (!first || !second || first[2] === second[2]);
}
