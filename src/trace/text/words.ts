import { parseValue } from '../../problem/value';
import { hashWord, isDigit, isLetter, isLower, isUpper, mix, SEED } from './characters';
import { newToken, type Token } from './token';

const NUMBER = /\d{1,3}(?:(?:,|\{,\}|,\\!|\\,)\d{3})+(?!\d)(?:\.\d+)?|\d*\.\d+|\d+/y;
const SUBSCRIPT = /(?:\}?\\?_(?:\{(?:[^{}\n]|\{[^{}\n]{0,60}\}){1,60}\}|[A-Za-z0-9]+)|[₀-₉]|\.[A-Z][a-z]+)+/y;
const LONGEST_ABBREVIATION = 5;
const MOD = hashWord('mod');

const enum Char {
  None = 0,
  Space = 32,
  Dollar = 36,
  Comma = 44,
  Point = 46,
  Backslash = 92,
  Underscore = 95,
  E = 101,
  I = 105,
  S = 115,
  Y = 121,
  OpenBrace = 123,
  CloseBrace = 125,
  SubscriptZero = 0x2080,
}

function charAt(text: string, at: number): Char {
  return at >= 0 && at < text.length ? text.charCodeAt(at) : Char.None;
}

/** The word or identifier that starts at a letter. "Pastries" and "pastry", or "peaches" and "Peach", get one stem. */
export function scanWord(text: string, start: number): Token {
  // The hash of the word so far, and of the word less one, two and three letters.
  let hash = SEED;
  let less1 = SEED;
  let less2 = SEED;
  let less3: number;
  let spelling = SEED;
  let capitals = 0;
  let end = start;
  let c: number = text.charCodeAt(end);
  for (;;) {
    less3 = less2;
    less2 = less1;
    less1 = hash;
    hash = mix(hash, c | 32);
    spelling = mix(spelling, c);
    c = charAt(text, ++end);
    if (c >= 97 && c <= 122) continue;
    if (isUpper(c)) capitals++;
    else if (!isLower(c)) break;
  }

  const length = end - start;
  const plural = length > 1 && text.charCodeAt(end - 1) === Char.S && text.charCodeAt(end - 2) !== Char.S;
  let cut = plural ? 1 : 0;
  if (length - cut > 3 && text.charCodeAt(end - 1 - cut) === Char.E) cut++;
  const stem =
    text.charCodeAt(end - 1 - cut) === Char.Y
      ? mix(cut === 0 ? less1 : cut === 1 ? less2 : less3, Char.I)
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
    spelling,
  );
  token.hash = hash;
  if (c !== Char.Space && hash !== MOD) extendIdentifier(text, token);
  return token;
}

/** Takes in digits and subscripts. `F_{C}`, `F_C` and `\text{F}_\text{C}` get one spelling. */
function extendIdentifier(text: string, token: Token): void {
  let end = token.end;
  while (isDigit(charAt(text, end))) end++;
  const next = charAt(text, end);
  const dotted = next === Char.Point && isUpper(charAt(text, end + 1)) && isUpper(text.charCodeAt(token.start));
  if (
    dotted ||
    next === Char.Underscore ||
    next === Char.CloseBrace ||
    next === Char.Backslash ||
    next >= Char.SubscriptZero
  ) {
    SUBSCRIPT.lastIndex = end;
    if (SUBSCRIPT.test(text)) end = SUBSCRIPT.lastIndex;
  }
  if (end === token.end) return;
  for (let i = token.end; i < end; i++) {
    const c = text.charCodeAt(i);
    if (c === Char.Backslash) while (isLower(text.charCodeAt(i + 1))) i++;
    else if (isLetter(c) || isDigit(c) || c >= Char.SubscriptZero) token.spelling = mix(token.spelling, c);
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
    next === Char.Point || next === Char.Comma
      ? isDigit(charAt(text, end + 1)) || charAt(text, end + 1) === Char.Backslash
      : next === Char.OpenBrace || next === Char.Backslash;
  const plain = end - start < 10 && !separated;
  if (!plain) {
    NUMBER.lastIndex = start;
    NUMBER.test(text);
    end = NUMBER.lastIndex;
  }
  const value = plain ? small : parseValue(text.slice(start, end).replace(/[^\d.]/g, ''));
  // In "$5$" the dollar signs only mark maths.
  const priced = charAt(text, start - 1) === Char.Dollar && charAt(text, end) !== Char.Dollar;
  const from = priced ? start - (charAt(text, start - 2) === Char.Backslash ? 2 : 1) : start;
  return newToken('number', from, end, value, mix(SEED, small));
}
