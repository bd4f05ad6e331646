import type { Span } from '../../problem/graph';
import { depthChange } from '../brackets';
import { FUNCTION_NAMES } from '../compare/notation';
import { NUMBER_IN_WORDS, SCALES } from '../number-words';
import { anyOf } from '../pattern';

/** A number or a formula in running text. Its span leaves out the delimiters, which `outer` includes. */
export interface Mention extends Span {
  outer: Span;
  /** Which sentence of the text it is in, from 0. */
  sentence: number;
  /** Where that sentence starts. */
  sentenceStart: number;
}

const DELIMITED = anyOf(
  /\\\[[^]*?\\\]/,
  /\\\([^]*?\\\)/,
  /\$\$[^$]+\$\$/,
  // Two prices are no formula: there are words between them, or the second dollar sign has a digit after it.
  /\$(?:[^$\n\\]|\\.)+\$(?!\d)/,
);
const WORDS_BETWEEN = /(?<![\\{a-z])[a-z]{3,} [a-z]{2,}(?![^{]*\})|^\$\$?[\d,.]+ [a-z]{2}/i;

const NOT_A_VALUE = anyOf(
  /(?<=\n)[ \t#*]*\d{1,2}[.)](?=\**[ \t]+\S)/,
  /\b(?:step|case|part|method|figure|equation) \(?\d+\)?(?=[:.*]|\n)/,
  /\(?\b(?:mod|modulo|modulus) \d+\)?/,
  /\d+(?:st|nd|rd|th)\b/,
  /<<[^<>\n]*>>/,
);
const SENTENCE_END = /[.!?](?=[*"')]*(?:\s|$))(?<!\b(?:Rs|Mrs?|Ms|Dr|approx|vs|sq|e\.g|i\.e)\.)|[。！？\n]/;

const FUNCTION = anyOf(...FUNCTION_NAMES.split(' '), 'pi');
const NUMERAL = anyOf(
  /\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\b)?|\d{1,2} ?[ap]\.?m\b|\d+(?::\d+)+/,
  /\d+ \d+\/\d+/,
  /\d{1,3}(?:(?:,|\{,\}|\\,|[ \u00a0\u2009\u202f])\d{3})+(?!\d)(?:\.\d+)?/,
  /(?:\d+(?:\.\d+)?|(?<![\p{L}.])\.\d+)(?:e[-+]?\d+)?/u,
  /[０-９]+(?:．[０-９]+)?|[¼-¾⅐-⅞]/,
);
const OPERAND = anyOf(
  `(?:\\\\?[$€£¥₹] ?)?${NUMERAL}(?: ?${anyOf(...Object.keys(SCALES))}(?![a-z]))?`,
  `(?<![a-z])${FUNCTION}(?![a-z])`,
  /\\text\w*\{[^{}]*\}|[\\\f][a-z]+|[πθ∞√∛]/,
  /(?<![a-z'’])[a-z](?![a-z'’])/,
);
const SUFFIX = /\\?[%％]|[°⁰¹²³⁴-⁹⁻]|!(?=\s?[-+*/=)}])/;
const OPERATOR = /[-−–+×÷·/^_=≈≡<>≤≥±]|\*(?!\*)|\\(?:times|cdot|div|pm|approx|leq?|geq?|cup)\b|(?<=\d )x(?= \$?\d)/;

const TOKEN = new RegExp(
  `(${DELIMITED})|(${NOT_A_VALUE})|(${SENTENCE_END.source})|((?:negative |minus )?${NUMBER_IN_WORDS})|` +
    `((?:negative |minus |[-−–±+]|\\\\?\\{|[([])*${OPERAND})|[a-z][a-z\\d'’]*`,
  'giu',
);
const PIECE = new RegExp(`( *)(?:(${OPERATOR.source})|(${SUFFIX.source})|(${OPERAND})|(\\\\?[{}]|[()[\\],]))`, 'yiu');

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
    // A line that ends on "is" or a colon goes on in the next.
    if (/(?:[:=]|\bis|\bare)[*\s]*$/.test(text.slice(Math.max(0, at - 12), at))) return;
    if (/[\p{L}\d]/u.test(text.slice(sentenceStart, at))) sentence++;
    sentenceStart = at;
  }

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: found, 1: delimited, 3: stop, 4: inWords, 5: operand, index: start } = match;
    const end = start + found.length;
    const isPrice = delimited?.startsWith('$') && WORDS_BETWEEN.test(delimited);
    if (stop) endSentence(end);
    else if (inWords) add({ start, end });
    else if (delimited && !isPrice) {
      add({ start, end }, /^\$[^$]/.test(found) ? 1 : 2);
      if (/\.\s*(?:\\[\])]|\$)+$/.test(found)) endSentence(end);
    } else if (operand || isPrice) {
      const formula = bareFormula(text, start);
      if (formula) add(formula);
      TOKEN.lastIndex = formula?.end ?? start + 1;
    }
  }
  return mentions;
}

/** The longest whole formula that starts here, in text with no delimiters. */
function bareFormula(text: string, start: number): Span | null {
  let end = start;
  let depth = 0;
  let joins = true;
  PIECE.lastIndex = start + (/^(?:negative|minus) /i.exec(text.slice(start, start + 9))?.[0].length ?? 0);
  for (let piece = PIECE.exec(text); piece; piece = PIECE.exec(text)) {
    const { 1: space, 2: operator, 3: suffix, 4: operand, 5: mark = '' } = piece;
    const change = mark ? depthChange(mark.at(-1)!) : 0;
    const apart = space && !joins && depth === 0 && !operator && !suffix && !/^[\\π√]|^pi|^sqrt/.test(operand ?? '');
    if (apart || depth + change < 0 || (mark === ',' && depth === 0)) break;
    depth += change;
    joins = !!operator || /^[√∛]$|^\\?(?:sqrt|log|ln|sin|cos|tan)$/.test(operand ?? '');
    if (depth === 0 && !joins) end = PIECE.lastIndex;
  }
  const found = text.slice(start, end);
  return /^[a-z]?$/i.test(found) ? null : { start, end };
}
