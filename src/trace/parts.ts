import type { Answer } from '../answer/answer';
import { findAnswer, type AnswerHints } from '../answer/find/find-answer';
import type { Part, PartName, PartSpan } from './analysis';
import type { TraceRecord } from './record';

export interface PartText extends Pick<Part, 'name' | 'text' | 'field' | 'offset'> {
  /** The text up to where a model with no stop sequence starts inventing the next problem. */
  own: string;
  /** The model was stopped in this part, or stopped in the middle of a sentence. */
  cutOff: boolean;
}

export type PartAnswer = Answer & PartSpan;

const OPENING = /^\s*<think(?:ing)?>/;
const CLOSING = /<\/think(?:ing)?>/;
const NEXT_PROBLEM = /\n(?:Question|Q|Problem|Background)(?: \d+)?:/g;
const ANSWERED = /(?:(?:answer is|####|\\boxed)[^\n]*|\nA: \S+)\s*$/i;
const HIT_LIMIT = /^(?:length|max_(?:output_|completion_)?tokens|model_length)$/i;

/** The trace's reasoning and response, from separate fields or split at `</think>`. Empty parts are left out. */
export function splitParts({ reasoning = '', response = '', finish = '' }: TraceRecord): PartText[] {
  const parts: PartText[] = [];
  function add(name: PartName, field: PartName, from: number, to: number): void {
    const source = (field === 'reasoning' ? reasoning : response).slice(from, to);
    const text = source.trim();
    // A plain response keeps its offsets; a part that was cut out of one starts at its first word.
    const whole = from === 0 && name === field;
    const shown = whole ? source : text;
    if (text)
      parts.push({
        name,
        field,
        cutOff: false,
        text: shown,
        own: name === 'response' ? beforeNextProblem(shown) : shown,
        offset: whole ? 0 : from + source.length - source.trimStart().length,
      });
  }

  const start = OPENING.exec(response)?.[0].length ?? 0;
  const closing = response.includes('</think') ? CLOSING.exec(response) : null;
  const unclosed = start > 0 && !closing;
  add('reasoning', 'reasoning', 0, reasoning.length);
  // Some servers send the reasoning twice: in its own field, and in tags.
  if (parts.length === 0 && (closing || unclosed))
    add('reasoning', 'response', start, closing?.index ?? response.length);
  if (!unclosed) add('response', 'response', closing ? closing.index + closing[0].length : 0, response.length);

  const last = parts.at(-1);
  const closed = last?.name === 'reasoning' && closing !== null;
  if (last && !closed && last.own === last.text)
    last.cutOff = unclosed || HIT_LIMIT.test(finish) || stopsMidSentence(last.text);
  return parts;
}

/** The answer that a part ends on. Reasoning that was cut off has none. */
export function answerOf({ name, own, cutOff }: PartText, hints: Omit<AnswerHints, 'cutOff'>): PartAnswer | null {
  const answer = cutOff && name === 'reasoning' ? null : findAnswer(own, { ...hints, cutOff });
  return answer && { ...answer, part: name };
}

function beforeNextProblem(text: string): string {
  NEXT_PROBLEM.lastIndex = 0;
  for (let match = NEXT_PROBLEM.exec(text); match; match = NEXT_PROBLEM.exec(text)) {
    const { index } = match;
    if (ANSWERED.test(text.slice(Math.max(0, index - 120), index))) return text.slice(0, index);
  }
  return text;
}

export function hitTokenLimit({ finish = '' }: TraceRecord): boolean {
  return HIT_LIMIT.test(finish);
}

/** A closing "so she has 12 apples" lacks only its full stop, while "so she has" or "12 +" lacks more. */
function stopsMidSentence(text: string): boolean {
  const tail = text.trimEnd().slice(-60);
  if (/(?:[,:;=+×(\\]|[^-]-| \*|\b(?:the|an?|of|is|to|and|so|by|in|that|each|has|plus|minus|times))$/.test(tail))
    return true;
  return /\p{L}$/u.test(tail) && !/(?:\d[^\s]*(?: [\p{L}'-]+){0,4}|answer\W+(?:is\W+)?\w+|^\w+)$/iu.test(tail);
}
