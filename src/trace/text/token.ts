import type { Parameter, Span } from '../../problem/graph';
import type { Value } from '../../problem/value';

/** Words, signs and LaTeX commands that mean the same share a kind, so that nothing later knows about notation. */
export type Kind =
  | Operand
  | Operator
  | Prefix
  | Link
  | Boundary
  | 'open'
  | 'close'
  | 'comma'
  | 'semicolon'
  | 'possessive'
  | 'percent'
  | 'mod'
  | 'fraction'
  | 'boxed'
  | 'hashes'
  | 'other'
  | WordKind;

type Operand = 'number' | 'symbol' | 'name';
type Operator = 'plus' | 'minus' | 'times' | 'divide' | 'power' | 'lessThan';
/** An operator that comes before its operands: "the sum of", "dividing". */
export type Prefix = 'sumOf' | 'differenceOf' | 'productOf' | 'quotientOf' | 'removalOf';
type Link = 'equals' | 'about' | 'is' | 'arrow' | 'bar' | 'colon';
type Boundary = 'stop' | 'question' | 'newline';
type WordKind =
  | 'word'
  | 'and'
  | 'answer'
  | 'as'
  | 'define'
  | 'has'
  | 'if'
  | 'in'
  | 'it'
  | 'label'
  | 'let'
  | 'more'
  | 'of'
  | 'so'
  | 'to'
  | 'total';

export interface Token extends Span {
  kind: Kind;
  /** A number's value, or the modulus of a `mod`. Otherwise NaN. */
  value: Value;
  /** A hash of a word or number that ignores case and plurals. 0 for a sign. */
  stem: number;
  /** A hash of a word's exact letters, which is what tells two symbols apart. 0 for a number in digits. */
  spelling: number;
  /** A word's `hashWord`. */
  hash: number;
  /** Set on a `name`. */
  mention: Mention | null;
}

/** What a stretch of words from the problem could stand for. */
export interface Mention {
  /** Empty where it names something that the problem does not have. */
  candidates: Parameter[];
  /** The words alone settle it. */
  firm: boolean;
  /** For a lone entity, the parameters that it owns. */
  owned: Parameter[] | null;
}

export function newToken(kind: Kind, start: number, end: number, value: Value = NaN, stem = 0, spelling = 0): Token {
  return { kind, start, end, value, stem, spelling, hash: 0, mention: null };
}

/** Stands before the first token and after the last, so that looking around needs no bounds check. */
export const EDGE: Token = newToken('newline', -1, -1);

export function tokenAt(tokens: Token[], index: number): Token {
  return index >= 0 && index < tokens.length ? tokens[index]! : EDGE;
}

export function endsSentence({ kind }: Token): boolean {
  return kind === 'stop' || kind === 'newline' || kind === 'question';
}

/** The index of the token that ends the sentence in which `from` lies. */
export function sentenceEnd(tokens: Token[], from: number): number {
  while (from < tokens.length && !endsSentence(tokens[from]!)) from++;
  return from;
}

export function isOperator({ kind }: Token): boolean {
  return (
    kind === 'plus' ||
    kind === 'minus' ||
    kind === 'times' ||
    kind === 'divide' ||
    kind === 'power' ||
    kind === 'lessThan'
  );
}

export function startsExpression({ kind }: Token): boolean {
  if (kind === 'word') return false;
  return (
    kind === 'name' ||
    kind === 'number' ||
    kind === 'symbol' ||
    kind === 'open' ||
    kind === 'minus' ||
    kind === 'fraction' ||
    kind === 'boxed' ||
    isPrefix(kind)
  );
}

export function isPrefix(kind: Kind): kind is Prefix {
  return (
    kind === 'sumOf' || kind === 'differenceOf' || kind === 'productOf' || kind === 'quotientOf' || kind === 'removalOf'
  );
}
