/** Phrases that say the same, under the one that stands for them. */
const SYNONYMS: Record<string, string[]> = {
  yes: ['true', '是', '对', '正确'],
  no: ['false', '否', '不是', '错', '错误'],
  none: ['emptyset', 'empty set', 'no solution', 'no solutions', 'no real solution', 'no real solutions', '无解'],
  undefined: ['does not exist', 'dne'],
};

const USUAL_PHRASE = new Map(
  Object.entries(SYNONYMS).flatMap(([usual, others]) => others.map((other) => [other, usual] as const)),
);

/** Whether tidied text is language, not mathematics. */
export function isWords(text: string): boolean {
  if (/\\(?:cases|int)/.test(text)) return false;
  if (/^(?:no|\\emptyset)$/i.test(text) || /\p{Script=Han}/u.test(text)) return true;
  return (text.replace(/\\[a-z]+|_\{\w+\}/gi, ' ').match(/[a-z]{3,}/gi) ?? []).some(isWord);
}

/** Letters with no vowel, or that are neighbours in the alphabet, are a product of variables: `mgh`, `abc`, `zyx`. */
export function isWord(letters: string): boolean {
  const sorted = [...letters.toLowerCase()].sort().join('');
  return letters.length > 2 && /[aeiouy]/.test(sorted) && !'abcdefghijklmnopqrstuvwxyz'.includes(sorted);
}

/** Words that open a phrase and add nothing to it. */
const OPENERS = /^(?:(?:the|an?|all|any|every|for|it|they|there|is|are|set of) )+(?=\p{L}{2}|\d)/u;

/** Words without their case, punctuation, articles and plurals. */
export function gist(text: string): string {
  const phrase = text
    .toLowerCase()
    .replace(/(?<=\p{L})-(?=\p{L})|[\\.,;:!?'’"`()]/gu, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(OPENERS, '')
    .replaceAll(' the ', ' ');
  // A lone word may be a name.
  return USUAL_PHRASE.get(phrase) ?? (phrase.includes(' ') ? phrase.replace(/(?<=[a-z]{2}[^s ])s\b/g, '') : phrase);
}

export function isYesOrNo(text: string): boolean {
  return /^(?:yes|no)$/.test(gist(text));
}

export function isSentence(text: string): boolean {
  return /\p{L}{3} \p{L}{2}/u.test(text.replace(/\\\w+/g, ''));
}
