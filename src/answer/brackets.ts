const OPENING = '([{';
const CLOSING = ')]}';

/** How a character changes the depth of brackets. All kinds count alike, since an interval mixes them. */
export function depthChange(character: string): number {
  return OPENING.includes(character) ? 1 : CLOSING.includes(character) ? -1 : 0;
}

/** Where the bracket at `open` is closed, or -1. */
export function closingBracket(text: string, open: number): number {
  for (let at = open, depth = 0; at < text.length; at++) {
    depth += depthChange(text[at]!);
    if (depth === 0) return at;
  }
  return -1;
}

/** The text cut at each separator outside brackets, and the separators. The pattern must be global. */
export function splitOutside(text: string, separator: RegExp): { pieces: string[]; separators: string[] } {
  const pieces: string[] = [];
  const separators: string[] = [];
  let from = 0;
  let at = 0;
  let depth = 0;
  for (const { 0: found, index } of text.matchAll(separator)) {
    for (; at < index; at++) depth += depthChange(text[at]!);
    if (depth > 0) continue;
    pieces.push(text.slice(from, index).trim());
    separators.push(found);
    from = index + found.length;
  }
  pieces.push(text.slice(from).trim());
  return { pieces, separators };
}
