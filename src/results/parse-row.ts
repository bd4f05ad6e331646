import { isUtf8 } from 'node:buffer';
import { DEEPEST_NESTING } from './limits';

/** One JSON object of a file, in whatever format. */
export type Row = Record<string, unknown>;

/** Null for a blank line. */
export type Parsed = { row: Row; text: string } | { reason: string } | null;

/** Strings are matched so that what is inside them is passed over. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;

export function parseRow(bytes: Buffer): Parsed {
  if (!isUtf8(bytes)) return { reason: 'The text is not UTF-8, or is cut off. Save the file as UTF-8.' };
  return parseRowText(bytes.toString());
}

export function parseRowText(line: string): Parsed {
  const text = line.trim();
  if (text === '') return null;
  if (nestsTooDeeply(text)) return { reason: `The record is nested more than ${DEEPEST_NESTING} levels deep.` };
  let value = parseJson(text);
  if (value === undefined) value = parseExactly(text);
  if (isRow(value)) return { row: value, text };
  if (value !== undefined) return { reason: 'The value is not a JSON object.' };
  if (text.startsWith("{'")) return { reason: 'This is a Python dict, not JSON. Write it with json.dumps.' };
  const cutOff = text.startsWith('{') && !/\},?$/.test(text.slice(-2));
  return { reason: cutOff ? 'The record is cut off.' : 'The text is not valid JSON.' };
}

/** Slower, but takes what Python writes, and gives integers past 2^53 as strings, which keep every digit. */
export function parseExactly(text: string): Row | undefined {
  const value = parseJson(withoutPythonisms(text));
  return isRow(value) ? value : undefined;
}

export function isRow(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Python writes NaN, Infinity and integers of any length. A comma is left over where lines came from an array. */
function withoutPythonisms(text: string): string {
  if (!/^\{/.test(text) || !/\},?$/.test(text.slice(-2)) || !hasClosedStrings(text)) return '';
  return text.replace(/,$/, '').replace(STRING_OR_NUMBER, (token) => {
    if (/^-?[NI]/.test(token)) return 'null';
    return /^-?\d{16,}$/.test(token) ? `"${token}"` : token;
  });
}

/** An unclosed string would make `STRING_OR_NUMBER` start again at each quote inside it, in quadratic time. */
function hasClosedStrings(text: string): boolean {
  let at = text.indexOf('"');
  while (at >= 0) {
    const end = endOfString(text, at);
    if (end === text.length) return false;
    at = text.indexOf('"', end + 1);
  }
  return true;
}

function nestsTooDeeply(text: string): boolean {
  if (text.length <= DEEPEST_NESTING) return false;
  for (let at = 0, depth = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === '}' || character === ']') depth--;
    else if ((character === '{' || character === '[') && ++depth > DEEPEST_NESTING) return true;
  }
  return false;
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
