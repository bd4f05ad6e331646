import { endsSentence, sentenceEnd, tokenAt, type Token } from '../text/token';
import type { Candidate } from './answer';
import { valueAt, valueOfBox, valueOfSentence } from './values';

export interface Marked extends Candidate {
  /** By a box, `####`, "A:" or "final answer", which outrank a plain "the answer is". */
  formal: boolean;
}

/** Bounds the search in a text that repeats an empty marker. */
const MOST_TRIES = 40;

/** The last value that the text marks as its answer. With `choices`, a lone letter can be one. */
export function lastMarked(text: string, tokens: Token[], choices: boolean): Marked | null {
  let informal: Candidate | null = null;
  for (let at = tokens.length - 1, tries = 0; at >= 0 && tries < MOST_TRIES; at--) {
    const marker = markerAt(text, tokens, at);
    if (!marker || (marker === 'word' && informal)) continue;
    tries++;
    const found = tokens[at]!.kind === 'boxed' ? valueOfBox(text, tokens, at) : valueAfter(text, tokens, at, choices);
    if (!found) continue;
    const { start } = tokens[at]!;
    if (marker === 'sign' || /final\W{1,3}$/i.test(text.slice(Math.max(0, start - 8), start)))
      return { ...found, formal: true };
    informal = found;
  }
  return informal && { ...informal, formal: false };
}

function markerAt(text: string, tokens: Token[], at: number): 'sign' | 'word' | null {
  const { kind, start, end } = tokens[at]!;
  if (kind === 'boxed' || kind === 'hashes') return 'sign';
  if (kind === 'answer') return 'word';
  if (kind !== 'symbol') return null;
  if (end - start > 1)
    return end - start >= 'answer'.length && /^(?:final_?)?answer$/i.test(text.slice(start, end)) ? 'word' : null;
  const opensLine = text.startsWith('A:', start) && tokenAt(tokens, at - 1).kind === 'newline';
  return opensLine && sentenceEnd(tokens, at) >= tokens.length - 1 ? 'sign' : null;
}

/** The value that follows "answer" or `####`, in its sentence or on the next line. */
function valueAfter(text: string, tokens: Token[], marker: number, choices: boolean): Candidate | null {
  const kindAt = (at: number) => tokenAt(tokens, at).kind;
  const isLink = (at: number) => kindAt(at) === 'is' || kindAt(at) === 'colon' || kindAt(at) === 'equals';
  const end = sentenceEnd(tokens, marker);
  const hashes = kindAt(marker) === 'hashes';

  let at = marker + 1;
  if (kindAt(at) === 'of' && kindAt(at + 1) === 'number') at++;
  if (!hashes && kindAt(at) !== 'number') while (at < end && !isLink(at)) at++;
  const direct = at === marker + 1;
  if ((!direct && (at === end || kindAt(end) === 'question')) || isSupposed(tokens, marker)) return null;
  while (isLink(at) || (at < tokens.length && kindAt(at) === 'newline')) at++;

  const opening = kindAt(at) === 'name' ? null : valueAt(tokens, at);
  if (opening || !direct) return opening;
  const to = sentenceEnd(tokens, at);
  const choice = tokenAt(tokens, at + Number(kindAt(at) === 'open'));
  const letter = text.slice(choice.start, choice.end);
  if (choices && /^[A-J]$/.test(letter) && to - at <= 3)
    return { start: choice.start, end: choice.end, value: letter, percent: false };
  // "Answer: she has 5 left" gives one, and "the answer is not 5" does not.
  const labels = kindAt(marker + 1) !== 'is' || kindAt(marker + 2) === 'it' || kindAt(marker + 2) === 'colon';
  return labels && !hashes ? valueOfSentence(text, tokens, at, to) : null;
}

function isSupposed(tokens: Token[], marker: number): boolean {
  for (let at = marker; at > marker - 6 && !endsSentence(tokenAt(tokens, at)); at--)
    if (tokens[at]!.kind === 'if') return true;
  return false;
}
