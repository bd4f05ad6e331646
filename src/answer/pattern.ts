// Long patterns are put together from short ones that have names.

type Piece = RegExp | string;

/** The source of a pattern that matches any of these. */
export function anyOf(...alternatives: Piece[]): string {
  return `(?:${alternatives.map(sourceOf).join('|')})`;
}

/** The source of a pattern that matches these one after another. */
export function inTurn(...pieces: Piece[]): string {
  return pieces.map(sourceOf).join('');
}

/** The source of a pattern that matches any of these words, which are written with spaces between them. */
export function anyWord(words: string): string {
  return `\\b${anyOf(...words.trim().split(/\s+/))}\\b`;
}

/** A pattern with a group for each of these, so that the group that matched tells which did. */
export function oneGroupEach(alternatives: Piece[], flags: string): RegExp {
  return new RegExp(alternatives.map((one) => `(${sourceOf(one)})`).join('|'), flags);
}

/** Which alternative of a `oneGroupEach` pattern matched, from 0. */
export function whichGroup(match: RegExpExecArray): number {
  return match.indexOf(match[0], 1) - 1;
}

function sourceOf(piece: Piece): string {
  return typeof piece === 'string' ? piece : piece.source;
}
