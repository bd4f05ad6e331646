import type { Step } from '../analysis';
import type { PartText } from '../parts';
import { endsSentence, sentenceEnd, tokenAt, type Token } from '../text/token';
import type { Answer, Candidate } from './answer';
import { lastMarked } from './markers';
import { valueOfSentence } from './values';

export interface AnswerHints {
  /** The problem has a graph, so a lone letter is a symbol, and a number that the text moves on from is no answer. */
  onGraph?: boolean;
  /** The part's last step on the asked quantity. */
  conclusion?: Step;
}

/** In characters. In a text that goes on longer than this, an earlier "the answer is" was only a thought on the way. */
const CLOSING_STRETCH = 200;

/** The answer that a part ends on. Reasoning that was cut off has none. */
export function findAnswer(
  { name, own: text, cutOff }: PartText,
  tokens: Token[],
  hints: AnswerHints = {},
): Answer | null {
  if (cutOff && name === 'reasoning') return null;
  const { onGraph = false, conclusion } = hints;
  const answer = ({ start, end, value, percent }: Candidate, stated: boolean) => ({
    part: name,
    start,
    end,
    value,
    percent,
    stated,
  });

  const marked = lastMarked(text, tokens, !onGraph);
  const lastWord = Math.max(cutOff ? text.length : 0, conclusion?.start ?? 0);
  if (marked && (marked.formal || lastWord - marked.end < CLOSING_STRETCH)) return answer(marked, true);
  if (cutOff) return null;
  const closing = conclusion ? { ...conclusion, percent: false } : closingValue(text, tokens, onGraph);
  return closing && answer(closing, false);
}

function closingValue(text: string, tokens: Token[], lastSentenceOnly: boolean): Candidate | null {
  const last = tokens.findLastIndex(({ kind, spelling }) => kind === 'number' && !spelling);
  if (last < 0) return null;
  const to = sentenceEnd(tokens, last);
  if (lastSentenceOnly && tokens.slice(to).some(({ stem }) => stem)) return null;
  let from = last;
  while (!endsSentence(tokenAt(tokens, from - 1))) from--;
  return valueOfSentence(text, tokens, from, to);
}
