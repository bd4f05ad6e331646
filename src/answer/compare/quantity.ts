import Fraction from 'fraction.js';
import { SCALES } from '../number-words';
import { anyOf, anyWord } from '../pattern';
import { isUnitName, unitNamed, type Unit } from './units';

/** A single value, apart from its unit. */
export interface Quantity {
  /** In LaTeX. */
  amount: string;
  /** The amount, where it is a plain number. */
  number: Fraction | null;
  unit: Unit | null;
}

/** Past this power of ten a number is left to the algebra, which does not write it out. */
const LARGEST_EXPONENT = 400;

const DECIMAL = /(\d+(?:\.\d*)?|\.\d+)/.source;
const OVER = anyOf(`\\\\frac\\{ ?(-?) ?${DECIMAL} ?\\}\\{ ?${DECIMAL} ?\\}`);

/** Each way to write a number with no algebra, after its sign. */
const NUMERALS: [RegExp, (...groups: string[]) => Fraction | null][] = (
  [
    [DECIMAL, (digits) => decimal(digits)],
    [`${DECIMAL} ?/ ?${DECIMAL}`, (above, below) => ratio(above, below)],
    [OVER, (minus, above, below) => ratio(above, below)?.mul(minus ? -1 : 1) ?? null],
    [/(\d+) (\d+)\/(\d+)/.source, mixed],
    [/(\d+) ?\\frac\{(\d+)\}\{(\d+)\}/.source, mixed],
    [/(\d*\.\d*)\\(?:overline|bar) ?\{?(\d+)\}?/.source, (fixed, cycle) => new Fraction(`0${fixed}(${cycle})`)],
    [`${DECIMAL}[eE]([-+]?\\d+)`, scientific],
    [`${DECIMAL} ?\\\\cdot 10\\^\\{([-+]?\\d+)\\}`, scientific],
    [`${DECIMAL} ?(${anyOf(...Object.keys(SCALES))})`, (digits, scale) => decimal(digits).mul(SCALES[scale]!)],
  ] satisfies [string, (...groups: string[]) => Fraction | null][]
).map(([source, read]) => [new RegExp(`^${source}$`), read]);

/** Words that change the value before them, so that what they begin is no unit. */
const OPERATIVE = new RegExp(
  anyWord(`or not plus minus squared cubed factorial root ${Object.keys(SCALES).join(' ')}`),
  'i',
);
const UNIT_START = /[%°]|(?<![\\a-zA-Z])[a-zA-Z]{2,}|(?![万亿])\p{Script=Han}+|(?<= )\((?=[ a-zA-Z]{4})/gu;
/** What a unit may hold besides words: powers, a slash, and a remark in brackets. */
const UNIT_TEXT = /^(?:[\p{L}%°/ .'’-]|\^\{-?\d\}|\\cdot|\([^()]*\))*$/u;

/** Reads tidied text. */
export function readQuantity(text: string): Quantity {
  const whole = plainNumber(text);
  if (whole) return { amount: text, number: whole, unit: null };
  return compound(text) ?? withUnit(text) ?? { amount: text, number: null, unit: null };
}

function plainNumber(text: string): Fraction | null {
  const unsigned = text.replace(/^[-+] ?/, '');
  for (const [pattern, read] of NUMERALS) {
    const match = pattern.exec(unsigned);
    if (match) return read(...match.slice(1))?.mul(text.startsWith('-') ? -1 : 1) ?? null;
  }
  return null;
}

function withUnit(text: string): Quantity | null {
  for (const { 0: first, index } of text.matchAll(UNIT_START)) {
    const amount = text.slice(0, index).trim();
    const words = text.slice(index);
    if (!/[\d})]$|\\pi$|\d ?\p{L}+$/u.test(amount) || !UNIT_TEXT.test(words)) continue;
    // Letters that are no word are a product of variables.
    const isWord = !/^[a-zA-Z]/.test(first) || (text[index - 1] === ' ' && /^(?=.*[aeiouy]).{3}/i.test(first));
    if (!isWord && !isUnitName(first)) continue;
    if (first in SCALES) continue;
    if (OPERATIVE.test(words.replace(/(?<=[a-z] )(?:squared|cubed)$|\(.*\)/, ''))) return null;
    // The degrees of `\sin 30°` are the angle's, not the result's.
    if (first === '°' && /\\(?:sin|cos|tan|cot|sec|csc)/.test(amount)) return null;
    return { amount, number: plainNumber(amount), unit: unitOf(words) };
  }
  return null;
}

/** "3 hours and 24 minutes", in the first of its units. */
function compound(text: string): Quantity | null {
  const [, major, majorName = '', minor, minorName = ''] =
    /^(\d+) ?([a-z]+),? (?:and )?(\d+) ?([a-z]+)$/.exec(text) ?? [];
  const [unit, small] = [unitNamed(majorName), unitNamed(minorName)];
  if (!unit || unit.dimension !== small?.dimension || unit.size <= small.size) return null;
  const number = decimal(minor!).mul(small.size).div(unit.size).add(decimal(major!));
  return { amount: number.toFraction(), number, unit };
}

function unitOf(words: string): Unit | null {
  const name = words.replace(/^%.*/, 'percent').replace(/^°.*/, 'degree');
  const power = /^(?:square|sq\b)|\^\{2\}$|squared$/.test(name) ? 2 : /^cubic|\^\{3\}$|cubed$/.test(name) ? 3 : 1;
  const unit = unitNamed(name.replace(/^(?:square|sq\.?|cubic) | ?\^\{[23]\}$| squared$| cubed$/, ''));
  if (!unit) return null;
  const size = unit.size ** power;
  return Number.isSafeInteger(size) ? { dimension: unit.dimension + (power > 1 ? power : ''), size } : null;
}

function decimal(digits: string): Fraction {
  const [whole, places = ''] = digits.split('.');
  return new Fraction(BigInt(whole! + places), 10n ** BigInt(places.length));
}

function ratio(above: string, below: string): Fraction | null {
  return Number(below) === 0 ? null : decimal(above).div(decimal(below));
}

function mixed(whole: string, above: string, below: string): Fraction | null {
  return ratio(above, below)?.add(decimal(whole)) ?? null;
}

function scientific(digits: string, exponent: string): Fraction | null {
  const power = Number(exponent);
  if (Math.abs(power) > LARGEST_EXPONENT) return null;
  const scale = 10n ** BigInt(Math.abs(power));
  return power < 0 ? decimal(digits).div(scale) : decimal(digits).mul(scale);
}
