import type { Span } from '../../problem/graph';
import { depthChange } from '../brackets';
import { FUNCTION_NAME } from '../compare/notation';
import { NUMBER_IN_WORDS, SCALES } from '../number-words';
import { anyOf, anyWord, inTurn, oneGroupEach, whichGroup } from '../pattern';

/** A number or a formula in running text. Its span leaves out the delimiters, which `outer` includes. */
export interface Mention extends Span {
  outer: Span;
  /** Which sentence of the text it is in, from 0. */
  sentence: number;
  /** Where that sentence starts. */
  sentenceStart: number;
}

const DELIMITED = anyOf(/\\\[[^]*?\\\]/, /\\\([^]*?\\\)/, /\$\$[^$]+\$\$/, /\$(?:[^$\n\\]|\\.)+\$(?!\d)/);
/** Two dollar signs with words between them are prices, or the ends of two other formulas. */
const WORDS_BETWEEN = /^\$\$?[\d,.]+ [a-z]{2}|(?<![\\{a-z])[a-z]{3,} [a-z]{2,}(?![^{]*\})/i;

const NOT_A_VALUE = anyOf(
  /(?<=\n)[ \t#*]{0,12}\d{1,2}[.)](?=\**[ \t]+\S)/,
  inTurn(anyWord('step case part method figure equation'), / \(?\d+\)?(?=[:.*\n])/),
  inTurn(/\(?\\?/, anyWord('p?mod modulo modulus'), /[ {]+\d+[})]?/),
  /\d+(?:st|nd|rd|th)\b/,
  /<<[^<>\n]*>>/,
);

const ABBREVIATION = anyWord('Rs Mrs? Ms Dr approx vs sq e\\.g i\\.e');
const SENTENCE_END = anyOf(`(?<!${ABBREVIATION})[.!?](?=[*"')]*(?:\\s|$))`, /[。！？\n]/);
/** A line that ends so goes on in the next. */
const LEADS_ON = /(?:[:=]|\bis|\bare)[*\s]*$/;

const CLOCK_OR_RATIO = anyOf(/\d{1,2}(?::\d\d){0,2} ?[ap]\.?m\b/, /\d+(?::\d+)+/);
const GROUPED = /\d{1,3}(?:(?:[, \u00a0\u2009\u202f]|\{,\}|\\,)\d{3})+(?!\d)(?:\.\d+)?/;
const DECIMAL = /(?:\d+(?:\.\d+)?|(?<![a-z.])\.\d+)(?:e[-+]?\d+)?/;
const DECIMAL_COMMA = /(?<![\d,])\d+,\d\d?(?!,?\d)/;
const NUMERAL = anyOf(
  CLOCK_OR_RATIO,
  /\d+ \d+\/\d+/,
  GROUPED,
  DECIMAL_COMMA,
  DECIMAL,
  /[０-９]+(?:．[０-９]+)?/,
  /[¼-¾⅐-⅞]/,
);
const AMOUNT = inTurn(/(?:\\?[$€£¥₹] ?)?/, NUMERAL, `(?: ?${anyOf(...Object.keys(SCALES))}(?![a-z]))?`);

/** What takes an argument, so that a formula cannot end on it. */
const PREFIX = anyOf(`\\\\?(?<![a-z])${FUNCTION_NAME}(?![a-z])`, /[√∛]|(?:the )?square root of/);
const MATRIX = /\\begin\{[pb]matrix\}[^]*?\\end\{[pb]matrix\}/;
const COMMAND = /\\text\w*\{[^{}]*\}|[\\\f][a-z]+|[πθ∞¼-¾]|(?<![a-z])pi\b/;
/** What multiplies the value before it, even across a space. */
const CONSTANT = anyOf(MATRIX, COMMAND);
const VARIABLES = /(?<![a-z'’])[a-z](?![a-z'’])|(?<=\d)[a-z]+/;
const SUFFIX = anyOf(/\\?[%％]|[°⁰¹²³⁴-⁹⁻]|!(?= ?[-+*/=)}])/, anyWord('percent squared cubed (?:degrees.)?below.zero'));
const OPERATOR = anyOf(
  /[-−–+×÷·/^_=≈≡>≤≥±∪∈]|\*(?!\*)|<(?!<)/,
  /\\(?:times|cdot|div|pm|approx|leq?|geq?|cup|in)\b/,
  /(?<=\d )(?:x|times|plus|minus|divided by)(?= \$?\d| the square| pi| sqrt)/,
);
const SIGN_IN_WORDS = '(?:negative |minus )?';

const TOKENS = {
  delimited: DELIMITED,
  skipped: NOT_A_VALUE,
  stop: SENTENCE_END,
  inWords: SIGN_IN_WORDS + NUMBER_IN_WORDS,
  formula: inTurn(SIGN_IN_WORDS, /(?:[-−–±+([]|\\?\{){0,9}/, anyOf(AMOUNT, PREFIX, CONSTANT, VARIABLES)),
  word: /[a-z][a-z\d'’]*/,
};
const TOKEN = oneGroupEach(Object.values(TOKENS), 'gi');
const TOKEN_KINDS = Object.keys(TOKENS) as (keyof typeof TOKENS)[];

const PIECES = {
  space: / +|negative |minus (?<!\d minus )/,
  operator: OPERATOR,
  suffix: SUFFIX,
  prefix: PREFIX,
  constant: CONSTANT,
  operand: anyOf(AMOUNT, VARIABLES),
  bracket: /\\?[{}]|[()[\]]/,
  comma: ',',
};
const PIECE = oneGroupEach(Object.values(PIECES), 'yi');
const PIECE_KINDS = Object.keys(PIECES) as (keyof typeof PIECES)[];

/** The numbers and formulas of a short text, in order. */
export function findMentions(text: string): Mention[] {
  const mentions: Mention[] = [];
  let sentence = 0;
  let sentenceStart = 0;
  function add(outer: Span, margin = 0): void {
    const inner = text.slice(outer.start + margin, outer.end - margin);
    const start = outer.start + margin + inner.length - inner.trimStart().length;
    mentions.push({ start, end: start + inner.trim().replace(/[.,]$/, '').length, outer, sentence, sentenceStart });
  }
  function endSentence(at: number): void {
    if (LEADS_ON.test(text.slice(Math.max(0, at - 12), at))) return;
    if (/[^\s*\\\]$]/.test(text.slice(sentenceStart, at))) sentence++;
    sentenceStart = at;
  }

  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const { 0: found, index: start } = match;
    const end = start + found.length;
    const kind = TOKEN_KINDS[whichGroup(match)];
    if (kind === 'stop') endSentence(end);
    else if (kind === 'inWords') add({ start, end });
    else if (kind === 'delimited' && !(found.startsWith('$') && WORDS_BETWEEN.test(found))) {
      add({ start, end }, /^\$[^$]/.test(found) ? 1 : 2);
      if (/\.\s*(?:\\[\])]|\$\$?)$/.test(found)) endSentence(end);
    } else if (kind === 'delimited' || kind === 'formula') {
      const formulaEnd = endOfFormula(text, start);
      // A lone letter is more often a word or a name.
      if (!/^[a-z]?$/i.test(text.slice(start, formulaEnd))) add({ start, end: formulaEnd });
      TOKEN.lastIndex = Math.max(formulaEnd, start + 1);
    }
  }
  return mentions;
}

/** The end of the longest whole formula that starts here, in text with no delimiters. */
function endOfFormula(text: string, start: number): number {
  let end = start;
  let depth = 0;
  let wantsMore = true;
  let isApart = false;
  PIECE.lastIndex = start;
  for (let piece; (piece = PIECE.exec(text));) {
    const kind = PIECE_KINDS[whichGroup(piece)];
    const startsAnother = isApart && !wantsMore && (kind === 'operand' || kind === 'bracket');
    if (depth === 0 && (startsAnother || kind === 'comma')) break;
    isApart = kind === 'space';
    if (isApart) continue;
    if (kind === 'bracket') depth += depthChange(piece[0].at(-1)!);
    if (depth < 0) break;
    wantsMore = kind === 'operator' || kind === 'prefix';
    if (depth === 0 && !wantsMore) end = PIECE.lastIndex;
  }
  return end;
}
