import { parseValue } from '../../problem/value';
import { charAt, hashWord, isDigit, isLetter, isLower, isUpper, mix, SEED } from './characters';
import { newToken, type Token } from './token';

const NUMBER = /\d{1,3}(?:(?:,|\{,\}|,\\!|\\,)\d{3})+(?!\d)(?:\.\d+)?|\d*\.\d+|\d+/y;
const SUBSCRIPT = /(?:\}?\\?_(?:\{(?:[^{}\n]|\{[^{}\n]{0,60}\}){1,60}\}|[A-Za-z0-9]+)|[₀-₉]|\.[A-Z][a-z]+)+/y;
const LONGEST_ABBREVIATION = 5;
const MOD = hashWord('mod');

const SPACE = 32;
const DOLLAR = 36;
const COMMA = 44;
const POINT = 46;
const BACKSLASH = 92;
const UNDERSCORE = 95;
const LETTER_E = 101;
const LETTER_I = 105;
const LETTER_S = 115;
const LETTER_Y = 121;
const OPEN_BRACE = 123;
const CLOSE_BRACE = 125;
const SUBSCRIPT_ZERO = 0x2080;

/** The word or identifier that starts at a letter. "Pastries" and "pastry", or "peaches" and "Peach", get one stem. */
export function scanWord(text: string, start: number): Token {
  // The hash of the word so far, and of the word less one, two and three letters.
  let hash = SEED;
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
    less1 = hash;
    hash = mix(hash, c | 32);
    c = charAt(text, ++end);
    if (c >= 97 && c <= 122) continue;
    if (isUpper(c)) {
      capitals++;
      casing ^= 1 << ((end - start) % 30);
    } else if (!isLower(c)) break;
  }

  const length = end - start;
  const plural = length > 1 && text.charCodeAt(end - 1) === LETTER_S && text.charCodeAt(end - 2) !== LETTER_S;
  let cut = plural ? 1 : 0;
  if (length - cut > 3 && text.charCodeAt(end - 1 - cut) === LETTER_E) cut++;
  const stem =
    text.charCodeAt(end - 1 - cut) === LETTER_Y
      ? mix(cut === 0 ? less1 : cut === 1 ? less2 : less3, LETTER_I)
      : cut === 0
        ? hash
        : cut === 1
          ? less1
          : less2;

  const shouted = capitals === length - 1 && length > LONGEST_ABBREVIATION;
  const token = newToken(
    length === 1 || (capitals > 0 && !shouted) ? 'symbol' : 'word',
    start,
    end,
    NaN,
    stem,
    mix(hash, casing),
  );
  token.hash = hash;
  if (c !== SPACE && hash !== MOD) extendIdentifier(text, token);
  return token;
}

/** Takes in digits and subscripts. `F_{C}`, `F_C` and `\text{F}_\text{C}` get one spelling. */
function extendIdentifier(text: string, token: Token): void {
  let end = token.end;
  while (isDigit(charAt(text, end))) end++;
  const next = charAt(text, end);
  const dotted = next === POINT && isUpper(charAt(text, end + 1)) && isUpper(text.charCodeAt(token.start));
  if (dotted || next === UNDERSCORE || next === CLOSE_BRACE || next === BACKSLASH || next >= SUBSCRIPT_ZERO) {
    SUBSCRIPT.lastIndex = end;
    if (SUBSCRIPT.test(text)) end = SUBSCRIPT.lastIndex;
  }
  if (end === token.end) return;
  for (let i = token.end; i < end; i++) {
    const c = text.charCodeAt(i);
    if (c === BACKSLASH) while (isLower(text.charCodeAt(i + 1))) i++;
    else if (isLetter(c) || isDigit(c) || c >= SUBSCRIPT_ZERO) token.spelling = mix(token.spelling, c);
  }
  token.kind = 'symbol';
  token.end = end;
  token.stem = token.hash = token.spelling;
}

/** The number that starts at a digit or a decimal point, with its thousands separators and its dollar sign. */
export function scanNumber(text: string, start: number): Token {
  let end = start;
  let small = 0;
  for (let c = charAt(text, end); isDigit(c); c = charAt(text, ++end)) small = (small * 10 + c - 48) | 0;
  const next = charAt(text, end);
  const separated =
    next === POINT || next === COMMA
      ? isDigit(charAt(text, end + 1)) || charAt(text, end + 1) === BACKSLASH
      : next === OPEN_BRACE || next === BACKSLASH;
  const plain = end - start < 10 && !separated;
  if (!plain) {
    NUMBER.lastIndex = start;
    NUMBER.test(text);
    end = NUMBER.lastIndex;
  }
  const value = plain ? small : parseValue(text.slice(start, end).replace(/[^\d.]/g, ''));
  // In "$5$" the dollar signs only mark maths.
  const priced = charAt(text, start - 1) === DOLLAR && charAt(text, end) !== DOLLAR;
  const from = priced ? start - (charAt(text, start - 2) === BACKSLASH ? 2 : 1) : start;
  return newToken('number', from, end, value, mix(SEED, small));
}
