import { closingBracket, splitOutside } from '../brackets';
import { rowsOfCases } from '../cases';
import { readQuantity, type Quantity } from './quantity';

/** How an answer is put together from single values. */
export type Structure = Single | List | Tuple | Equation | Inequality;

export interface Single extends Quantity {
  kind: 'single';
  text: string;
}

/** A list, a set or a union: the order does not count. */
export interface List {
  kind: 'list';
  items: Structure[];
  /** It is in braces, so it is no point written without its brackets. */
  isSet?: boolean;
}

/** A point, an interval, a vector or a matrix. */
export interface Tuple {
  kind: 'tuple';
  items: Structure[];
  /** As in `[)`. Null where they say nothing, as around a matrix. */
  brackets: string | null;
}

export interface Equation {
  kind: 'equation';
  left: Structure;
  /** The last exact side, and then any that approximate it. */
  rights: Structure[];
}

/** One that is no interval. Its sides ascend. */
export interface Inequality {
  kind: 'inequality';
  sides: string[];
  signs: string[];
}

/** Bounds the recursion, and the doubling that each ± brings. */
const DEEPEST = 8;

const SEPARATOR = /[,;] ?(?:(?:and|or) )?|∪| (?:and|or|U) |[和或]/g;
const THOUSANDS = /(?<![\d.]|\d,)[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)/g;
const MATRIX = /^(.*?)[([]? ?\\begin\{(?:[pbB]?matrix|smallmatrix|array\} ?\{[a-z| ]*)\}(.*)\\end\{\w+\} ?[)\]]?$/;
const VARIABLE = /^(?:[a-zA-Z]|\\(?!pi|infty)[a-z]+)(?:_\{\w+\})?$/;
/** The opening of `{x | x > 2}`. */
const SUCH_THAT = /^ ?[a-z](?: ?∈[^|:]*)? ?[|:]/;
const REVERSED: Record<string, string> = { '>': '<', '≥': '≤' };
const BELOW = single('-\\infty');
const ABOVE = single('\\infty');

/** The ways to read tidied text. There are two where a comma may group thousands or part two values. */
export function readStructures(text: string): Structure[] {
  const joined = text.includes(',') ? text.replace(THOUSANDS, (number) => number.replaceAll(',', '')) : text;
  return joined === text || /,0\d\d/.test(text) ? [read(joined, 0)] : [read(joined, 0), read(text, 0)];
}

function read(text: string, depth: number): Structure {
  const whole = single(text);
  if (whole.number || depth > DEEPEST) return whole;
  const inner = (piece: string) => read(piece.trim(), depth + 1);
  for (const reader of [matrix, system, list, relation, plusOrMinus, bracketed]) {
    const structure = reader(text, inner);
    if (structure) return structure;
  }
  return /^(?:\\mathbb\{R\}|all real(?: number)?s)$/i.test(text) ? interval('(', BELOW, ABOVE, ')') : whole;
}

type Read = (piece: string) => Structure;

function single(text: string): Single {
  return { kind: 'single', text, ...readQuantity(text) };
}

function matrix(text: string, inner: Read): Tuple | null {
  const [, factor = '', body] = (text.includes('\\begin') && MATRIX.exec(text)) || [];
  if (body === undefined || /[=,]|\\begin/.test(factor + body)) return null;
  const tuple = (items: Structure[]): Tuple => ({ kind: 'tuple', items, brackets: null });
  const rows = body
    .split('\\\\')
    .filter((row) => row.trim())
    .map((row) => row.split('&').map((cell) => inner(factor.trim() ? `${factor}(${cell})` : cell)));
  return tuple(rows.length === 1 || rows.every((row) => row.length === 1) ? rows.flat() : rows.map(tuple));
}

/** Equations behind one brace, with no conditions, are a list. */
function system(text: string, inner: Read): List | null {
  const rows = /^\\cases\{/.test(text) && text.endsWith('}') ? rowsOfCases(text.slice('\\cases{'.length, -1)) : [];
  const isSystem = rows.length > 1 && rows.every(([, condition]) => condition === '');
  return isSystem ? { kind: 'list', items: rows.map(([value]) => inner(value)) } : null;
}

function list(text: string, inner: Read): List | null {
  const pieces = splitOutside(text, SEPARATOR).pieces.filter(Boolean);
  if (pieces.length < 2) return null;
  return {
    kind: 'list',
    items: pieces.flatMap((piece) => {
      const item = inner(piece);
      return item.kind === 'list' && piece.includes('±') ? item.items : [item];
    }),
  };
}

function plusOrMinus(text: string, inner: Read): List | null {
  if (!/[±∓]/.test(text) || text.startsWith('\\{')) return null;
  const signed = (upper: string, lower: string) => inner(text.replaceAll('±', upper).replaceAll('∓', lower));
  return { kind: 'list', items: [signed('+', '-'), signed('-', '+')] };
}

function relation(text: string, inner: Read): Structure | null {
  const { pieces, separators: signs } = splitOutside(text, /[=≈∈<>≤≥≠]|(?<=[a-zA-Z]{2} ?):/g);
  if (signs.length === 0 || pieces.includes('')) return null;
  if (signs[0] === '∈') return inner(text.slice(text.indexOf('∈') + 1));
  if (signs.some((sign) => '<>≤≥≠'.includes(sign))) return inequality(pieces, signs, inner);
  if (/[±∓]/.test(text)) return null;
  const exact = signs.findLastIndex((sign) => sign !== '≈') + 1;
  return { kind: 'equation', left: inner(pieces[0]!), rights: pieces.slice(exact).map(inner) };
}

/** Bounds on one variable become the interval that they describe. */
function inequality(written: string[], writtenSigns: string[], inner: Read): Structure {
  const descends = writtenSigns.every((sign) => sign in REVERSED);
  const sides = descends ? written.toReversed() : written;
  const signs = descends ? writtenSigns.map((sign) => REVERSED[sign]!).reverse() : writtenSigns;
  const at = sides.length === 3 ? 1 : sides.findIndex((side) => VARIABLE.test(side));
  const lone = sides.length === 3 || sides.filter((side) => VARIABLE.test(side)).length === 1;
  if (sides.length > 3 || !lone || !VARIABLE.test(sides[at]!)) return { kind: 'inequality', sides, signs };
  if (signs.join('') === '≠') {
    const hole = inner(sides[1 - at]!);
    return { kind: 'list', items: [interval('(', BELOW, hole, ')'), interval('(', hole, ABOVE, ')')] };
  }
  if (!signs.every((sign) => '<≤'.includes(sign))) return { kind: 'inequality', sides, signs };
  const [low, high] = [sides[at - 1], sides[at + 1]];
  return interval(
    signs[at - 1] === '≤' ? '[' : '(',
    low ? inner(low) : BELOW,
    high ? inner(high) : ABOVE,
    signs[at] === '≤' ? ']' : ')',
  );
}

function interval(open: string, low: Structure, high: Structure, close: string): Tuple {
  return { kind: 'tuple', items: [low, high], brackets: open + close };
}

function bracketed(text: string, inner: Read): Structure | null {
  const open = text.startsWith('\\{') ? 1 : 0;
  if (!/^\\?[([{]/.test(text) || closingBracket(text, open) !== text.length - 1) return null;
  const body = text.slice(open + 1, -1 - open);
  if (text[open] === '{') {
    const members = inner(body.replace(SUCH_THAT, '').trim() || '\\emptyset');
    return members.kind === 'list' ? { ...members, isSet: true } : members;
  }
  const { pieces } = splitOutside(body, /[,;]/g);
  if (pieces.length === 1) return inner(body);
  return { kind: 'tuple', items: pieces.map(inner), brackets: text[0]! + text.at(-1)! };
}
