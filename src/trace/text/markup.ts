import type { Tokens } from './tokens';

// What later stages need to know of how a text is written, beyond the kinds of its tokens.

const REST_OF_BOLD_LINE = /[^*\n]{1,200}\*\*:?[^\S\n]{0,9}(?:\n|$)/y;

/** Whether the line that this token opens is all in bold. */
export function opensBoldLine({ characters, starts }: Tokens, at: number): boolean {
  const start = starts[at]!;
  return characters.is(start - 1, '*') && characters.is(start - 2, '*') && characters.matches(REST_OF_BOLD_LINE, start);
}

/** How many cells of a table end between two offsets. Tokens cannot tell, since a name can span two cells. */
export function cellsBetween({ characters }: Tokens, start: number, end: number): number {
  let cells = 0;
  for (let at = start; at < end; at++) if (characters.is(at, '|')) cells++;
  return cells;
}

/** The dot of "Aldi·Jam". */
export function isJoiningDot(tokens: Tokens, at: number): boolean {
  return tokens.characters.is(tokens.starts[at]!, '·') && tokens.gapBefore(at) === 0;
}

/** The signs with which a writer marks an equation as false. */
export const SIGN_OF_DENIAL = /[✗❌≠]|\\neq/;

/** "440-449". */
export const RANGE = /\d[-–]\d/;

/** A name or a symbol without accents, LaTeX commands or subscript forms. */
export function plainWords(text: string): string {
  return /^\w*$/.test(text) ? text : text.normalize('NFKD').replace(/\\[a-z]+|[\u0300-\u036f']/g, '');
}

/** `x_{1}` and `\text{x}_1` are x1. */
export function plainSymbol(symbol: string): string {
  return symbol.replace(/\\[a-z]+|\W|_/g, '');
}

/** Without what differs between LaTeX and the plain notation of a model's thinking. */
export function plainExpression(expression: string): string {
  return expression
    .replace(/\\[dt]?frac\{((?:[^{}]|\{[^{}]*\})*)\}\{((?:[^{}]|\{[^{}]*\})*)\}/g, '$1/$2')
    .replace(/\\?sqrt/g, '√')
    .replace(/\\?pi/g, 'π')
    .replace(/\\(?:left|right|cdot|text|boxed|[()[\],!])|[\s${}()*·]/g, '');
}

/** The digits and signs of an expression that any notation keeps. */
export function lastingSigns(expression: string): string[] {
  return [...new Set(expression.match(/[\d+^,]/g))];
}

/** What leads up to the value that a sentence ends on. */
export const LEAD_UP = /^[^]*(?:=|\b(?:is|are|be|equals|get|gives|to)\b)[\s:]*/;

/** Without GSM8K's `<<2*3=6>>`. */
export function withoutNotes(text: string): string {
  return text.replace(/<<[^<>]*>>/g, '');
}
