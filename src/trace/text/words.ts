import { charAt, isDigit, isLetter, isLower, isUpper, keyOf, mix, SEED } from './characters';
import type { Phrases } from './phrases';

const NUMBER = /\d{1,3}(?:(?:,|\{,\}|,\\!|\\,)\d{3})+(?!\d)(?:\.\d+)?|\d*\.\d+|\d+/y;
const SPACED_THOUSANDS = /(?: \d{3})+(?!\d)/y;
const SUBSCRIPT = /(?:\}?\\?_(?:\{(?:[^{}\n]|\{[^{}\n]{0,60}\}){1,60}\}|[\p{L}\d]+)|[₀-ₜᵢ-ᵥ]|\.[A-Za-z]+)+/uy;
/** What may follow a number with no space, and not be an unknown. */
const SUFFIX = /(?:st|nd|rd|th|[kmc]m|[km]g|m[lL]|lbs?|oz|ft|mph|mins?|hrs?|[a-z]{4,20})\b/y;
const LONGEST_ABBREVIATION = 5;
const CAPITALISED_KEYWORDS = ['mod', 'total', 'let'].map((word) => keyOf(word));

const code = (character: string): number => character.charCodeAt(0);
const [SPACE, DOLLAR, COMMA, POINT, BACKSLASH, UNDERSCORE] = [...' $,.\\_'].map(code);
const [OPEN_BRACE, CLOSE_BRACE, E, F, I, S, V, Y] = [...'{}efisvy'].map(code);
const FIRST_SUBSCRIPT = code('ᵢ');

/**
 * Reads the word or symbol that starts at a letter, and returns its end. "Pastries" and "pastry", or "wolves" and
 * "Wolf", get one stem.
 */
export function scanWord(text: string, start: number, phrases: Phrases): number {
  // The key of the word so far, and of the word less one, two and three letters.
  let key = SEED;
  let less1 = SEED;
  let less2 = SEED;
  let less3: number;
  let capitals = 0;
  let casing = isUpper(text.charCodeAt(start)) ? 1 : 0;
  let end = start;
  let c = text.charCodeAt(end);
  for (;;) {
    less3 = less2;
    less2 = less1;
    less1 = key;
    key = mix(key, c | 32);
    c = charAt(text, ++end);
    if (c >= 97 && c <= 122) continue;
    if (isUpper(c)) {
      capitals++;
      casing ^= 1 << ((end - start) % 30);
    } else if (!isLower(c)) break;
  }

  const length = end - start;
  let cut = length > 1 && text.charCodeAt(end - 1) === S && text.charCodeAt(end - 2) !== S ? 1 : 0;
  if (length - cut > 3 && text.charCodeAt(end - 1 - cut) === E) cut++;
  const ending = text.charCodeAt(end - 1 - cut);
  let stem = cut === 0 ? key : cut === 1 ? less1 : less2;
  if (ending === Y || ending === F) stem = mix(cut === 0 ? less1 : cut === 1 ? less2 : less3, ending === Y ? I! : V!);

  const spelling = mix(key, casing);
  const isKeyword = CAPITALISED_KEYWORDS.includes(key);
  const longer = c === SPACE || (isKeyword && isDigit(c)) ? end : identifierEnd(text, end);
  const shouted = capitals === length - 1 && (length > LONGEST_ABBREVIATION || isKeyword);
  if (longer > end) {
    phrases.symbol(start, longer, keyOf(text, start, longer), spellingWith(spelling, text, end, longer));
  } else if (length === 1 || (capitals > 0 && !shouted) || isCoefficient(text, start, isKeyword))
    phrases.symbol(start, end, stem, spelling);
  else phrases.word(start, end, key, stem, spelling);
  return longer;
}

/** "2rs" is a product of unknowns, and "2nd" or "2kg" is not. */
function isCoefficient(text: string, start: number, isKeyword: boolean): boolean {
  if (isKeyword || !isDigit(charAt(text, start - 1))) return false;
  SUFFIX.lastIndex = start;
  return !SUFFIX.test(text);
}

/** Takes in digits and subscripts. */
function identifierEnd(text: string, end: number): number {
  while (isDigit(charAt(text, end))) end++;
  const next = charAt(text, end);
  const dotted = next === POINT && isLetter(charAt(text, end + 1));
  if (!dotted && next !== UNDERSCORE && next !== CLOSE_BRACE && next !== BACKSLASH && next < FIRST_SUBSCRIPT)
    return end;
  SUBSCRIPT.lastIndex = end;
  return SUBSCRIPT.test(text) ? SUBSCRIPT.lastIndex : end;
}

/** `F_{C}`, `F_C` and `\text{F}_\text{C}` get one spelling. */
function spellingWith(spelling: number, text: string, from: number, to: number): number {
  for (let i = from; i < to; i++) {
    const c = text.charCodeAt(i);
    if (c === BACKSLASH) while (isLower(text.charCodeAt(i + 1))) i++;
    else if (isLetter(c) || isDigit(c) || c >= FIRST_SUBSCRIPT) spelling = mix(spelling, c);
  }
  return spelling;
}

/** Reads the number that starts at a digit or a point, with its separators and its dollar sign, and returns its end. */
export function scanNumber(text: string, start: number, phrases: Phrases): number {
  let end = start;
  let small = 0;
  for (let c = charAt(text, end); isDigit(c); c = charAt(text, ++end)) small = (small * 10 + c - 48) | 0;
  const next = charAt(text, end);
  const separated =
    next === POINT || next === COMMA
      ? isDigit(charAt(text, end + 1)) || charAt(text, end + 1) === BACKSLASH
      : next === OPEN_BRACE || next === BACKSLASH;
  let plain = end - start < 10 && !separated;
  if (!plain) {
    NUMBER.lastIndex = start;
    NUMBER.test(text);
    end = NUMBER.lastIndex;
  }
  // In "$5$" the dollar signs only mark maths.
  const priced = charAt(text, start - 1) === DOLLAR && charAt(text, end) !== DOLLAR;
  SPACED_THOUSANDS.lastIndex = end;
  if (next === SPACE && (priced || text[end + 1] === '0') && SPACED_THOUSANDS.test(text))
    [end, plain] = [SPACED_THOUSANDS.lastIndex, false];
  const from = priced ? start - (charAt(text, start - 2) === BACKSLASH ? 2 : 1) : start;
  phrases.number(from, end, mix(SEED, small), plain ? small : Number(digitsOf(text.slice(start, end))));
  return end;
}

export function digitsOf(numeral: string): string {
  return numeral.replace(/[^\d.]/g, '');
}
