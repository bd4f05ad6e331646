import Fraction from 'fraction.js';
import { SCALES } from '../number-words';
import { anyOf, anyWord } from '../pattern';
import { readNumeral } from './numerals';
import { isUnitName, unitNamed, unitOf, type Unit } from './units';
import { isWord } from './words';

/** A single value, apart from its unit. */
export interface Quantity {
  /** In LaTeX. */
  amount: string;
  /** The amount, where it is a plain number. */
  number: Fraction | null;
  /** Null where there is none, or it only names what is counted. */
  unit: Unit | null;
}

const SIGN = /[%°]/;
const LATIN_WORD = /(?<![\\a-zA-Z])[a-zA-Z]{2,}/;
const CHINESE_WORD = /(?![万亿])\p{Script=Han}+/u;
const REMARK = /(?<= )\((?=[ a-zA-Z]{4})/;
const UNIT_START = new RegExp(anyOf(SIGN, LATIN_WORD, CHINESE_WORD, REMARK), 'gu');

const ENDS_AN_AMOUNT = new RegExp(`${anyOf(/[\d})]/, /\\pi/, ...Object.keys(SCALES))}$`);
/** What a unit may hold besides words: powers, a slash, and a remark in brackets. */
const UNIT_TEXT = new RegExp(`^${anyOf(/[\p{L}%°/ .'’-]/u, /\^\{-?\d\}/, /\\cdot/, /\([^()]*\)/)}*$`, 'u');
/** Words that change the value before them, so that what they are part of is no unit. */
const OPERATIVE = new RegExp(
  anyOf(
    anyWord(`or not plus minus factorial root halves thirds fourths fifths ${Object.keys(SCALES).join(' ')}`),
    /^(?:squared|cubed)/,
    /\b(?:than|times|of|by) [a-z]$/,
    /^[ap]\.?m\b/,
  ),
  'i',
);
const TWO_UNITS = /^(\d+) ?([a-z]+) (\d+) ?([a-z]+)$/;

/** Reads tidied text. */
export function readQuantity(text: string): Quantity {
  const number = readNumeral(text);
  return (number ? null : (inTwoUnits(text) ?? withUnit(text))) ?? { amount: text, number, unit: null };
}

function withUnit(text: string): Quantity | null {
  for (const { 0: first, index } of text.matchAll(UNIT_START)) {
    const amount = text.slice(0, index).trim();
    const words = text.slice(index);
    if (!ENDS_AN_AMOUNT.test(amount) || !startsUnit(first, text[index - 1] === ' ')) continue;
    if (!UNIT_TEXT.test(words) || OPERATIVE.test(words.replace(/\(.*\)/, ''))) return null;
    // The degrees of `\sin 30°` are the angle's, not the result's.
    if (first === '°' && /\\(?:sin|cos|tan|cot|sec|csc)/.test(amount)) return null;
    return { amount, number: readNumeral(amount), unit: unitOf(words) };
  }
  return null;
}

/** Letters that are no word are a product of variables. */
function startsUnit(first: string, isApart: boolean): boolean {
  if (Object.hasOwn(SCALES, first)) return false;
  return !/^[a-z]/i.test(first) || isUnitName(first) || (isWord(first) && (isApart || first.length > 3));
}

/** "3 hours 24 minutes", in the first of its units. */
function inTwoUnits(text: string): Quantity | null {
  const [, major = '', majorName = '', minor = '', minorName = ''] =
    TWO_UNITS.exec(text.replace(/,? and |, /, ' ')) ?? [];
  const [unit, small] = [unitNamed(majorName), unitNamed(minorName)];
  if (!unit || unit.dimension !== small?.dimension || unit.size <= small.size) return null;
  const number = new Fraction(BigInt(minor) * BigInt(small.size), BigInt(unit.size)).add(BigInt(major));
  return { amount: number.toFraction(), number, unit };
}
