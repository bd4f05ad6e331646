/** 0 outside the text, where `charCodeAt` would give NaN and slow its callers down. */
export function charAt(text: string, at: number): number {
  return at >= 0 && at < text.length ? text.charCodeAt(at) : 0;
}

export function isDigit(c: number): boolean {
  return c >= 48 && c <= 57;
}

export function isUpper(c: number): boolean {
  return c >= 65 && c <= 90;
}

/** Latin and Cyrillic letters past ASCII count as lower case. × and ÷ sit among them, and Greek letters are maths. */
export function isLower(c: number): boolean {
  if (c < 0xc0) return c >= 97 && c <= 122;
  return c < 0x2b0 ? c !== 0xd7 && c !== 0xf7 : c >= 0x400 && c < 0x530;
}

export function isLetter(c: number): boolean {
  return isLower(c) || isUpper(c);
}

export function isSpace(c: number): boolean {
  return c === 32 || c === 9 || c === 13 || c === 0xa0 || c === 0x202f || c === 0x2009;
}

/** One step of a string hash that stays within V8's small integers. */
export function mix(hash: number, c: number): number {
  return Math.imul(hash ^ c, 0x01000193) & 0x3fffffff;
}

export const SEED = 0x011c9dc5;

/** The case-blind key of a word. Words are compared and looked up by key, and never cut out of the text. */
export function keyOf(text: string, start = 0, end = text.length): number {
  let hash = SEED;
  for (let i = start; i < end; i++) hash = mix(hash, text.charCodeAt(i) | 32);
  return hash;
}
