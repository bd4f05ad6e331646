import Fraction from 'fraction.js';
import type { Quantity } from './quantity';
import type { Single } from './structure';
import { gist, isWords, isYesOrNo } from './words';

/** Null where one side could not be read, so that they may yet be equal. */
export type Equality = boolean | null;

/** A decimal with this many significant places is taken for a rounded value. Past the most, they are binary noise. */
const FEWEST_PLACES = 6;
const MOST_DIGITS = 12;

const CLOCK = /^(\d{1,2})(?::(\d\d))?(?::00)? ?(?:([ap])\.? ?m|o'clock)?$/i;
const IN_BASE = /^\(?([\dA-F.]+)\)?_\{ ?(\w+) ?\}$/;
const ONE = new Fraction(1);

/** Whether two single values are equal. */
export function sameSingle(a: Single, b: Single): Equality {
  if (a.text.replaceAll(' ', '') === b.text.replaceAll(' ', '') && !a.number === !b.number && !a.number) return true;
  if (a.number && b.number) return sameQuantity(a, b);
  const special = sameTime(a.text, b.text) ?? sameNumeral(a.text, b.text);
  if (special !== null) return special;
  if (!isWords(a.amount) && !isWords(b.amount)) return sameQuantity(a, b);
  if (gist(a.text) === gist(b.text)) return true;
  return isYesOrNo(a.text) && isYesOrNo(b.text) ? false : null;
}

/** True if any is true, and otherwise unknown if any is unknown. */
export function anyEqual<Item>(items: Item[], compare: (item: Item) => Equality): Equality {
  let result: Equality = false;
  for (const item of items) {
    const equal = compare(item);
    if (equal) return true;
    if (equal === null) result = null;
  }
  return result;
}

function sameQuantity(a: Quantity, b: Quantity): Equality {
  return anyEqual(conversions(a, b), (factor) => {
    if (a.number && b.number) return sameNumber(a, b, factor);
    return null;
  });
}

/** What the first amount may be multiplied by to give the second. A unit that only one side names is taken as read. */
function conversions({ unit: from }: Quantity, { unit: to }: Quantity): Fraction[] {
  if (from && to) return from.dimension === to.dimension ? [new Fraction(from.size, to.size)] : [];
  if (from?.dimension === 'share') return [ONE, new Fraction(1, 100)];
  return to?.dimension === 'share' ? [ONE, new Fraction(100)] : [ONE];
}

function sameNumber(a: Quantity, b: Quantity, factor: Fraction): boolean {
  const difference = a.number!.mul(factor).sub(b.number!).abs();
  return difference.n === 0n || difference.valueOf() < Math.max(rounding(a) * factor.valueOf(), rounding(b));
}

/** How far a long decimal may lie from the value that it was rounded or cut from. 0 for any other amount. */
function rounding({ amount }: Quantity): number {
  const [, whole, places] = /^-?(\d*)\.(\d+)$/.exec(amount) ?? [];
  if (!places || (Number(whole) ? places : places.replace(/^0+/, '')).length < FEWEST_PLACES) return 0;
  const noise = Math.min(Math.abs(Number(amount)) * 10 ** -MOST_DIGITS, 10 ** -FEWEST_PLACES);
  return Math.max(0.999 * 10 ** -places.length, noise);
}

/** Null unless both are clock times. One that does not say a.m. or p.m. may be either. */
function sameTime(a: string, b: string): Equality {
  const [first, second] = [a, b].map((text) => {
    const [, hour, minute, half] = CLOCK.exec(text) ?? [];
    if (!hour || Number(hour) > 24 || Number(minute) > 59) return null;
    const afternoon = half ? half.toLowerCase() === 'p' : Number(hour) > 12 || null;
    return { minutes: (Number(hour) % 12) * 60 + Number(minute ?? 0), afternoon };
  });
  if (!first || !second) return null;
  return (
    first.minutes === second.minutes && (first.afternoon ?? second.afternoon) === (second.afternoon ?? first.afternoon)
  );
}

/** Null unless one is a numeral with its base, which the other may leave out. */
function sameNumeral(a: string, b: string): Equality {
  const [first, second] = [a, b].map((text) => (/^\(?\d/.test(text) ? IN_BASE.exec(text) : null));
  if (!first && !second) return null;
  return (first?.[1] ?? a) === (second?.[1] ?? b) && (!first || !second || first[2] === second[2]);
}
