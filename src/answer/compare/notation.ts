import { closingBracket } from '../brackets';
import { inDigits, NUMBER_IN_WORDS } from '../number-words';
import { anyOf, anyWord } from '../pattern';
import { UNIT_LETTERS } from './units';

type Rewrite = [RegExp, string | ((found: string, ...groups: string[]) => string)];

/** Other spellings of each sign and command, with spaces between them. */
const SPELLINGS: Record<string, string> = {
  '-': '− – — ‐ ‑',
  '/': '⁄ ∕ ÷ \\div',
  ',': '、',
  '.': '。',
  '%': '\\%',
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
  ' ': '\\, \\; \\: \\quad \\qquad ~ \\displaystyle \\textstyle \\rm \\bf',
  '': '\\! \\left \\right \\big \\Big \\bigl \\bigr \\Bigl \\Bigr \\bigg \\Bigg \\( \\) \\[ \\] $ ` € £ ¥ ₹ \\euro \\pounds',
};

const USUAL_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([usual, others]) => others.split(' ').map((other) => [other, usual] as const)),
);

export const FUNCTION_NAMES = 'sqrt arcsin arccos arctan sinh cosh tanh sin cos tan cot sec csc log ln exp';

const NUMBER = /\d+(?:\.\d+)?/.source;
const STYLE = /\\(?:text(?:bf|it|rm|normal|sf|tt)?|math(?:rm|bf|it|sf)|mbox|operatorname|boldsymbol|bm|boxed|fbox)/;
const HEDGE = anyWord('approximately approx about around roughly exactly rs usd inr');

/** In order. Each line undoes one way of dressing an answer. */
const REWRITES: Rewrite[] = [
  // `\boxed`, `\frac` and `\times` lose their first letter to a control character in a string that was not escaped.
  [/[\b]/g, '\\b'],
  [/\f/g, '\\f'],
  [/\t(?=imes|ext|heta|an)/g, '\\t'],
  [/\r(?=ight)/g, '\\r'],
  [/[⁰¹²³⁴-⁹⁺⁻ⁿ]+/g, (raised) => `^{${raised}}`],
  [/[₀-₉]+/g, (lowered) => `_{${lowered}}`],
  [/[¼-¾⅐-⅞]/g, ' $&'],
  [/º/g, '°'],
  [/[^ -~]+/g, (wide) => wide.normalize('NFKC')],
  [/(?<=[\w)]) ?\*\* ?(?=[\d(-])(?!.*\*\*)(?<!\*\*.+\*\* ?)/g, '^'],
  [/\*\*|__|^\*|\*$/g, ''],
  [/(?<=\d)(?:\{,\}|,\\! ?|\\[,!]|\\ )(?=\d{3}(?!\d))/g, ''],
  [/(?:\\text\{)?\\\$\}? ?([\d,.]*\d)(?=$|\.$)/g, '$1 dollars'],
  [/\\\$|\\(?:left|right)\./g, ''],
  [/\\[a-zA-Z]+|\\.|<=|>=|\+\/-|[^\w\s]/g, (sign) => (sign === '\\ ' ? ' ' : (USUAL_SPELLING.get(sign) ?? sign))],
  [/\\mathrm\{([eid])\}/g, '$1'],
  [/(?<=[\d}]\s*)\\(?:text|mathrm)\{\s*([a-zA-Z])(?![a-zA-Z.])/g, (found, letter) => spellUnit(found, letter)],
  [new RegExp(`${STYLE.source} ?\\{((?:[^{}]|\\{(?:[^{}]|\\{[^{}]*\\})*\\})*)\\}`, 'g'), ' $1 '],
  [new RegExp(`${STYLE.source} ?\\{([^{}]*)\\}`, 'g'), ' $1 '],
  [/\s+/g, ' '],
  [/\^ ?\{ ?\\circ ?\}|\^ ?\\circ|\\degree/g, '°'],
  [/° ?[CF]\b/g, '°'],
  [new RegExp(`^ ?(?:${HEDGE}\\.? ?|[≈=] ?)+`, 'i'), ''],
  [/\b(?:negative|minus) (?=\w)/gi, '-'],
  [new RegExp(`(?<![\\d\\\\] ?)${NUMBER_IN_WORDS}`, 'gi'), inDigits],
  [/\binf(?:inity)?\b/gi, '\\infty '],
  [new RegExp(`(?<![a-zA-Z\\\\])${anyOf(...FUNCTION_NAMES.split(' '))}(?= ?[(\\d{\\\\^_]| [a-z]\\b)`, 'g'), '\\$&'],
  [/(?<![a-zA-Z\\])pi\b/g, '\\pi '],
  [/(?<=\d) x (?=\d)/g, '\\cdot '],
  // Plain text does not group as LaTeX does: `2^10`, `x^-1` and `√12` take the whole number.
  [new RegExp(`(\\^|\\\\sqrt(?:\\[\\d+\\])?) ?(-?${NUMBER}|-?[a-zA-Z](?![a-zA-Z]))`, 'g'), '$1{$2}'],
  [/_ ?(\d+|[a-zA-Z])/g, '_{$1}'],
  [/\\frac ?(\d|\{[^{}]*\}) ?(\d|\{[^{}]*\})/g, (_, above, below) => `\\frac${braced(above)}${braced(below)}`],
  [/(?<![\d.])(\d{1,3})((?: \d{3})+)(?![\d/])/g, (_, first, rest) => first + rest.replaceAll(' ', '')],
  [/ ?(?:\\pmod ?\{?\d+\}?|\( ?\\?b?mod(?:ulo)? ?\d+ ?\))[ .]*$/, ''],
  [/ +/g, ' '],
  [/^[ "“]+|[ .,;"”]+$/g, ''],
];

/**
 * One spelling for the many ways to write an answer: plain LaTeX for the mathematics, and bare words for the rest.
 * The problem tells the `m` of "5 m" from a variable.
 */
export function tidy(written: string, problem = ''): string {
  if (/^-?\d+(?:\.\d+)?$/.test(written)) return written;
  let text = written;
  for (const [pattern, replacement] of REWRITES) text = text.replace(pattern, replacement as string);
  return braceArguments(text).replace(/(?<=^-?[\d.,]+) ?([a-zA-Z])(?=$|\^\{[23]\}$|\/[sh])/, (found, letter: string) =>
    letter in UNIT_LETTERS && !hasVariable(problem, letter) ? ` ${UNIT_LETTERS[letter]}` : found,
  );
}

function spellUnit(styled: string, letter: string): string {
  return styled.slice(0, -1) + (UNIT_LETTERS[letter] ?? letter);
}

function braced(argument: string): string {
  return argument.startsWith('{') ? argument : `{${argument}}`;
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

function hasVariable(problem: string, letter: string): boolean {
  return new RegExp(`(?<![a-zA-Z'’./]|\\d |\\d(?=.[ .,?]))${letter}(?![a-zA-Z/])`).test(problem);
}
