/** A regular expression's source that matches any of these alternatives. */
export function anyOf(...alternatives: (RegExp | string)[]): string {
  return `(?:${alternatives.map((one) => (typeof one === 'string' ? one : one.source)).join('|')})`;
}

/** The source that matches any of these words, which are written with spaces between them. */
export function anyWord(words: string): string {
  return `\\b${anyOf(...words.trim().split(/\s+/))}\\b`;
}
