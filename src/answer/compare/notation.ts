import { closingBracket } from '../brackets';
import { chineseInDigits, inDigits, NUMBER_IN_CHINESE, NUMBER_IN_WORDS } from '../number-words';
import { anyOf, anyWord, inTurn } from '../pattern';
import { UNIT_LETTERS } from './units';

type Rewrite = [RegExp, string | ((found: string, ...groups: string[]) => string)];

/** Other spellings of each sign and command, with spaces between them. */
const SPELLINGS: Record<string, string> = {
  '-': '− – — ‐ ‑',
  '/': '⁄ ∕ ÷ \\div',
  ',': '、',
  '.': '。',
  '%': '\\%',
  '^': '**',
  '|': '\\vert \\lvert \\rvert \\mid',
  '<': '\\lt',
  '>': '\\gt',
  '≤': '<= ⩽ ≦ \\le \\leq \\leqslant',
  '≥': '>= ⩾ ≧ \\ge \\geq \\geqslant',
  '≠': '\\ne \\neq',
  '≈': '\\approx \\simeq',
  '=': '\\equiv ≡',
  '∈': '\\in',
  '∪': '\\cup',
  '±': '+/- \\pm',
  '∓': '\\mp',
  '\\{': '\\lbrace',
  '\\}': '\\rbrace',
  '(': '⟨ \\langle',
  ')': '⟩ \\rangle',
  '\\cdot ': '* × · ⋅ ∙ \\times \\ast',
  '\\frac': '\\dfrac \\tfrac \\cfrac',
  '\\binom': '\\dbinom \\tbinom',
  '\\sqrt ': '√',
  '\\sqrt[3] ': '∛',
  '\\pi ': 'π',
  '\\theta ': 'θ',
  '\\alpha ': 'α',
  '\\beta ': 'β',
  '\\infty ': '∞',
  '\\emptyset ': '∅ \\varnothing',
  '\\lfloor ': '⌊',
  '\\rfloor ': '⌋',
  '\\lceil ': '⌈',
  '\\rceil ': '⌉',
  '\\angle ': '∠',
  '\\sum': '∑',
  '\\prod': '∏',
  '\\int': '∫',
  '\\to ': '→ \\rightarrow \\longrightarrow',
  ' ': '\\, \\; \\: \\quad \\qquad ~ \\displaystyle \\textstyle \\rm \\bf',
  '': '\\! \\limits \\left \\right \\big \\Big \\bigl \\bigr \\Bigl \\Bigr \\bigg \\Bigg \\( \\) \\[ \\] $ ` € £ ¥ ₹ \\euro \\pounds',
};

const USUAL_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([usual, others]) => others.split(' ').map((other) => [other, usual] as const)),
);

export const FUNCTION_NAME = anyOf(
  ...'sqrt arcsin arccos arctan sinh cosh tanh sin cos tan cot sec csc log ln exp'.split(' '),
);

const everywhere = (...pieces: (RegExp | string)[]) => new RegExp(inTurn(...pieces), 'g');

const STYLE = inTurn(
  /\\/,
  anyOf(/text(?:bf|it|rm|normal|sf|tt)?|math(?:rm|bf|it|sf)/, /mbox|operatorname|boldsymbol|bm|underline|boxed|fbox/),
  / ?/,
);
/** Braces with up to two levels of braces inside. */
const GROUP = /\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}/;
const HEDGE = anyWord('approximately approx about around roughly exactly rs usd inr');
const NOT_A_COMMAND = /(?<![a-zA-Z\\])/;
const DIGIT_OR_GROUP = ` ?(?:(\\d)|${GROUP.source})`;

/** `\boxed`, `\frac` and `\times` lose their first letter to a control character in a string that was not escaped. */
const ESCAPES: Rewrite[] = [
  [/[\b]/g, '\\b'],
  [/\f/g, '\\f'],
  [/\t(?=imes|ext|heta|an)/g, '\\t'],
  [/\r(?=ight)/g, '\\r'],
  [/\\\\(?=frac|sqrt|pi|text)(?!.*\\end)/g, '\\'],
];

const UNICODE: Rewrite[] = [
  [/[⁰¹²³⁴-⁹⁺⁻ⁿ]+/g, '^{$&}'],
  [/[₀-₉]+/g, '_{$&}'],
  [/[¼-¾⅐-⅞]/g, ' $&'],
  [/º/g, '°'],
  [/\p{Emoji_Presentation}/gu, ''],
  [/[^ -~]+/g, (wide) => wide.normalize('NFKC')],
];

const MARKUP: Rewrite[] = [
  [/\*\*([^*]+)\*\*(?![\d(])/g, '$1'],
  [/^[*_]+|[*_]+$/g, ''],
  [/\\(?:text)?color\{\w+\}/g, '\\text'],
  [/(?<=\$[\d.]+)[kKMB]$/g, (letter) => ` ${MONEY_SCALES[letter.toUpperCase()]}`],
  [/(?<=\d)(?:\{,\}|,\\! ?|\\[,! ]|')(?=\d{3}(?!\d))/g, ''],
  [/(?:\\text\{)?\\\$\}? ?([\d,.]*\d)(?=\.?$)/g, '$1 dollars'],
  [/\\\$|\\(?:left|right)\.|(?<=\\\\)\[[\d.]+(?:pt|ex|em|mm)\]/g, ''],
  [/\\[a-zA-Z]+|\\.|<=|>=|\+\/-|\*\*|[^\w\s]/g, (sign) => (sign === '\\ ' ? ' ' : (USUAL_SPELLING.get(sign) ?? sign))],
  [/\s+/g, ' '],
  [/\\mathrm\{([eid])\}/g, '$1'],
  // In braces, what is in cases is safe from being split.
  [/(?:\\begin\{d?cases\}|\\\{ ?\\begin\{(?:array\} ?\{[a-z| ]*|aligned)\})(.*?)\\end\{\w+\}/g, '\\cases{$1}'],
  [/(?<=[\d}] ?\\(?:text|mathrm)\{ ?)[a-zA-Z](?![a-zA-Z.])/g, (letter) => UNIT_LETTERS[letter] ?? letter],
  // Twice, for a style within a style.
  [everywhere(STYLE, GROUP), ' $1 '],
  [everywhere(STYLE, GROUP), ' $1 '],
  [/ +/g, ' '],
  [/\^ ?\{ ?\\circ ?\}|\^ ?\\circ|\\degree/g, '°'],
  [/° ?[CF]\b/g, '°'],
];

const MONEY_SCALES: Record<string, string> = { K: 'thousand', M: 'million', B: 'billion' };
/** "The total is", and the like, before a number. */
const LEADING_CLAUSE = /^ ?(?:[A-Za-z]{2,} ){1,6}(?:is|are|has|equals) (?=[-\d\\])/g;

const WORDS: Rewrite[] = [
  [new RegExp(`^ ?(?:${HEDGE}\\.? ?|[≈=] ?)+`, 'i'), ''],
  [LEADING_CLAUSE, ''],
  [/(?<=\d)(?:st|nd|rd|th|\^\{? ?(?:st|nd|rd|th) ?\}?)(?![a-z])/g, ''],
  [/^([\d.]+)(°| degrees)? below zero/g, '-$1'],
  [new RegExp(`^${NUMBER_IN_CHINESE}`, 'g'), chineseInDigits],
  // The letter of an option, before its value
  [/^ ?\([A-E]\) (?=[\d\\-])/g, ''],
  [/ ?\( ?or ([^()]*)\)/g, ' or $1'],
  [/\(? ?\\?[pb]?mod(?:ulo)? ?\{?(\d+)\}? ?\)?[ .]*$/g, ' (mod $1)'],
  [new RegExp(`(?<![\\d\\\\] ?)${NUMBER_IN_WORDS}`, 'gi'), inDigits],
  [/(?<=\d) and a half/g, '.5'],
  [/\b(?:negative|minus) (?=\w)/gi, '-'],
  [/(?<=\d) (x|times|plus|divided by) (?=\d|the |pi|sqrt)/g, (_, word) => IN_SIGNS[word]!],
  [/(?<=^ ?\d+) (squared|cubed)/g, (_, word) => IN_SIGNS[word]!],
  [/(?:the )?square root of /gi, '\\sqrt '],
  [/\binf(?:inity)?\b/gi, '\\infty '],
];

const IN_SIGNS: Record<string, string> = {
  x: '\\cdot ',
  times: '\\cdot ',
  plus: '+',
  'divided by': '/',
  squared: '^2',
  cubed: '^3',
};

/** Plain text does not group as LaTeX does: `2^10`, `x^-1` and `√12` take the whole number. */
const PLAIN_TEXT: Rewrite[] = [
  [everywhere(NOT_A_COMMAND, FUNCTION_NAME, /(?= ?[(\d{\\^_]| [a-z]\b)/), '\\$&'],
  [everywhere(NOT_A_COMMAND, /pi\b/), '\\pi '],
  [everywhere(/(\^|\\sqrt(?:\[\d+\])?) */, /(-?(?:\d+(?:\.\d+)?|[a-zA-Z](?![a-zA-Z])))/), '$1{$2}'],
  [/_ ?(\d+|[a-zA-Z])/g, '_{$1}'],
  [everywhere(/\\frac/, DIGIT_OR_GROUP, DIGIT_OR_GROUP), (_, a, b, c, d) => `\\frac{${a ?? b}}{${c ?? d}}`],
  [/\{([^{}]*)\\choose([^{}]*)\}/g, '\\binom{$1}{$2}'],
  [/(?<![\d.])\d{1,3}(?: \d{3})+(?![\d/])/g, (grouped) => grouped.replaceAll(' ', '')],
  [/ +/g, ' '],
  [/^[ "“]+|[ .,;"”]+$/g, ''],
];

/** In order, each with what a text must have for any of its rewrites to apply. */
const STAGES: [clue: RegExp, rewrites: Rewrite[]][] = [
  [/[\b\f\t\r]|\\\\/, ESCAPES],
  [/[^ -~]/, UNICODE],
  [/[^\w ]|_| {2}/, MARKUP],
  [/^ ?[≈=(]|[^ -~]|(?<![\\a-z])[a-z]{2}|mod|inf| x /i, WORDS],
  [/./, PLAIN_TEXT],
];

/** The letter of "5 m", "420g" or "3 m/s". */
const LETTER_AFTER_NUMBER = /(?<=^-?[\d.,]+) ?([a-zA-Z])(?=$|\^\{[23]\}$|\/[sh])/;

/**
 * One spelling for the many ways to write an answer: plain LaTeX for the mathematics, and bare words for the rest.
 * The problem tells the `m` of "5 m" from a variable, and says where "2 million" is 2 because it asks in millions.
 */
export function tidy(written: string, problem = ''): string {
  if (/^-?\d+(?:\.\d+)?$/.test(written)) return written;
  let text = written;
  for (const [clue, rewrites] of STAGES)
    if (clue.test(text))
      for (const [pattern, replacement] of rewrites) text = text.replace(pattern, replacement as string);
  const scale = /(?<=\d) (thousand|million|billion)\b/.exec(text);
  if (scale && new RegExp(`(?:in|many) ${scale[1]}s?\\b`).test(problem)) text = text.replace(scale[0], '');
  return braceArguments(text).replace(LETTER_AFTER_NUMBER, (found, letter: string) =>
    letter in UNIT_LETTERS && !hasVariable(problem, letter) ? ` ${UNIT_LETTERS[letter]}` : found,
  );
}

/** `\sqrt(x + 1)` and `2^(n - 1)` as LaTeX writes them. */
function braceArguments(text: string): string {
  let result = text;
  for (const { 0: found, index } of text.matchAll(/(?:\^|\\sqrt(?:\[\d+\])?) ?\(/g)) {
    const open = index + found.length - 1;
    const close = closingBracket(text, open);
    if (close > 0) result = `${result.slice(0, open)}{${result.slice(open + 1, close)}}${result.slice(close + 1)}`;
  }
  return result;
}

/** The letter stands alone somewhere, and not as the unit of a number. */
function hasVariable(problem: string, letter: string): boolean {
  const alone = inTurn(/(?<![a-zA-Z'’./])/, letter, /(?![a-zA-Z/])/);
  const unit = inTurn(/(?:\d\$? ?|\\(?:text|mathrm)\{[ ~]?)/, letter, /(?=[ .,?}]|$)/);
  return new RegExp(alone).test(problem.replace(new RegExp(unit, 'g'), ''));
}
