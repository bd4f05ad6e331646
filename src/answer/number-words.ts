import { anyOf } from './pattern';

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const PARTS: Record<string, number> = {
  half: 2,
  halves: 2,
  third: 3,
  quarter: 4,
  fourth: 4,
  fifth: 5,
  sixth: 6,
  seventh: 7,
  eighth: 8,
  ninth: 9,
  tenth: 10,
};

/** Words that multiply the number before them. */
export const SCALES: Record<string, number> = {
  hundred: 100,
  thousand: 1e3,
  lakh: 1e5,
  million: 1e6,
  crore: 1e7,
  billion: 1e9,
  trillion: 1e12,
  万: 1e4,
  亿: 1e8,
};

/** Only a unit adds to a ten: "one two" and "twenty twenty" are two numbers each. */
const BELOW_HUNDRED = anyOf(`${anyOf(...TENS)}(?:[ -]${anyOf(...SMALL.slice(1, 10))}\\b)?`, ...SMALL.toReversed());
const SCALE = anyOf(...Object.keys(SCALES));
const PART = anyOf(...Object.keys(PARTS));

/** "forty-two", "a hundred and five", "two thirds", "one and a half". */
export const NUMBER_IN_WORDS =
  `\\b(?:${BELOW_HUNDRED}|a(?= ${SCALE}))(?: ${SCALE}\\b(?:(?: and|(?<=and|ion),)?[ -]${BELOW_HUNDRED}\\b)?)*` +
  `(?: and a half|[ -]${PART}s?)?\\b`;

/** The digits of a match of `NUMBER_IN_WORDS`. */
export function inDigits(phrase: string): string {
  const words = phrase.toLowerCase().split(/,? |-/);
  let total = 0;
  let group = 0;
  for (const [at, word] of words.entries()) {
    const part = PARTS[word] ?? PARTS[word.slice(0, -1)];
    // "Twenty-fifth" is a place in a row, and no fraction.
    if (word in PARTS && TENS.includes(words[at - 1]!)) return String(total + group + part!);
    if (part) return words[at - 1] === 'a' ? `${total + group}.5` : `${total + group}/${part}`;
    const scale = SCALES[word];
    if (scale === 100) group = (group || 1) * scale;
    else if (scale) [total, group] = [total + (group || 1) * scale, 0];
    else group += TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : Math.max(0, SMALL.indexOf(word));
  }
  return String(total + group);
}

const CHINESE_DIGITS = '零一二三四五六七八九';
const CHINESE_PLACES: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

/** Below a hundred million. 一共 and 一定 are words, not numbers. */
export const NUMBER_IN_CHINESE = `(?!一[共定])[${CHINESE_DIGITS}两十][${CHINESE_DIGITS}两十百千万]*(?!分之)`;

export function chineseInDigits(numeral: string): string {
  // A year is read out digit by digit.
  if (!/[十百千万两]/.test(numeral))
    return numeral.replace(/./g, (character) => String(CHINESE_DIGITS.indexOf(character)));
  let [total, group, digit] = [0, 0, 0];
  for (const character of numeral.replaceAll('两', '二')) {
    const place = CHINESE_PLACES[character];
    if (character === '万') [total, group, digit] = [(group + digit) * 1e4, 0, 0];
    else if (place) [group, digit] = [group + (digit || 1) * place, 0];
    else digit = CHINESE_DIGITS.indexOf(character);
  }
  return String(total + group + digit);
}
