import type { Answer } from '../answer/answer';
import { findAnswer, type AnswerHints } from '../answer/find/find-answer';
import type { Part, PartName, PartSpan } from './analysis';
import { finishSaysCutOff, stopsMidSentence } from './cut-off';
import type { ThinkingHabit, TraceRecord } from './record';
import { findThinking } from './thinking';
import { endOfEcho, endOfTurn, startOfNextQuestion } from './turn';

export interface PartText extends Pick<Part, 'name' | 'text' | 'field' | 'offset' | 'overlong'> {
  /** The text as the model's own turn: a prompt that it repeats is blank, and it ends where the model runs on. */
  own: string;
  /** The model was stopped in this part, or stopped in the middle of a sentence. */
  cutOff: boolean;
}

export type PartAnswer = Answer & PartSpan;

/** In characters, about half a million tokens. Only a model that loops writes more, and reading it would fill memory. */
export const LONGEST_READ = 2_000_000;

/** The text in which steps are read. It ends with a sentence, since half an equation could look like a slip. */
export function textToRead({ own }: PartText): string {
  if (own.length <= LONGEST_READ) return own;
  return own.slice(0, Math.max(own.lastIndexOf('\n', LONGEST_READ), own.lastIndexOf('. ', LONGEST_READ), 0));
}

/** The trace's reasoning and response, from separate fields or split where its thinking closes. None is empty. */
export function splitParts(record: TraceRecord): PartText[] {
  const { reasoning = '', response = '', thinkingHabit } = record;
  const { start, end, opensAt, closing } = layoutOf(record);
  const hasField = reasoning.trim() !== '';
  const toldCutOff = end === null ? finishSaysCutOff(record.finish) : false;
  // The habit of the model's other traces yields to any sign in this one that it was finished.
  const habit = thinkingHabit && !closing && toldCutOff !== false && !endsOnAnswer(response) ? thinkingHabit : null;
  const unclosed = !closing && (opensAt !== null || (habit === 'prompted' && !hasField));

  const parts: PartText[] = [];
  function add(name: PartName, from: number, to: number): void {
    const source = response.slice(from, to);
    // A plain response keeps its offsets; a part that was cut out of one starts at its first word.
    const isWhole = from === 0 && name === 'response';
    const text = isWhole ? source : source.trim();
    const offset = isWhole ? 0 : to - source.trimStart().length;
    const echo = Math.max(0, start - offset);
    const turn = text.slice(echo, end === null ? undefined : Math.max(0, end - offset));
    const own = name === 'response' ? turn.slice(0, startOfNextQuestion(turn, record.problem) ?? undefined) : turn;
    if (/\S/.test(own)) parts.push(partText(name, 'response', text, offset, ' '.repeat(echo) + own));
  }

  if (hasField) parts.push(partText('reasoning', 'reasoning', reasoning, 0, reasoning));
  // Some servers send the reasoning twice: in its own field, and in tags.
  else if (closing || unclosed) add('reasoning', opensAt ?? start, closing?.start ?? response.length);
  if (!unclosed) add('response', closing?.end ?? 0, response.length);

  const last = parts.at(-1);
  if (last && last.own.length === last.text.length && !(closing && last.name === 'reasoning')) {
    const breaksHabit = last.name === 'reasoning' ? habit !== null : habit === 'own' && !hasField;
    last.cutOff = toldCutOff ?? (unclosed || breaksHabit || stopsMidSentence(last.text));
  }
  return parts;
}

/** The answer that a part ends on. Reasoning that was cut off has none. */
export function answerOf(
  { name, own, cutOff }: PartText,
  { question, onGraph, conclusion }: Omit<AnswerHints, 'cutOff'>,
): PartAnswer | null {
  const answer = cutOff && name === 'reasoning' ? null : findAnswer(own, { question, cutOff, onGraph, conclusion });
  if (!answer) return null;
  const { start, end, text, value, stated } = answer;
  return { start, end, text, value, stated, part: name };
}

/** Whether the trace was stopped before its end. One that was stopped at once has no part to say so. */
export function isCutOff(record: TraceRecord, parts: PartText[]): boolean {
  const last = parts.at(-1);
  const toldCutOff = finishSaysCutOff(record.finish);
  if (last) return last.cutOff || toldCutOff === true;
  const { opensAt, closing } = layoutOf(record);
  return toldCutOff ?? (opensAt !== null && !closing);
}

/** How a trace came by thinking that it closed. One with none is `plain` where it surely finished. */
export type Manner = ThinkingHabit | 'plain' | 'unsure';

export function mannerOf(record: TraceRecord): Manner {
  const { reasoning, response = '' } = record;
  const { opensAt, closing } = layoutOf(record);
  if (closing) return opensAt === null ? 'prompted' : 'own';
  if (reasoning) return response.trim() ? 'apart' : 'unsure';
  return opensAt === null && endsOnAnswer(response) ? 'plain' : 'unsure';
}

/** Where the model's turn, and the thinking in it, lie in the response. */
function layoutOf({ response = '', problem }: TraceRecord) {
  const start = endOfEcho(response, problem);
  const length = endOfTurn(response.slice(start));
  const { opensAt, closing } = findThinking(response.slice(start, length === null ? undefined : start + length));
  return {
    start,
    end: length === null ? null : start + length,
    opensAt: opensAt === null ? null : start + opensAt,
    closing: closing && { start: start + closing.start, end: start + closing.end },
  };
}

/** In characters: room for an answer with its marker. */
const LAST_SENTENCE = 200;

/** A cut falls at random, so it seldom falls just after a stated answer. */
function endsOnAnswer(response: string): boolean {
  const ending = response.slice(-LAST_SENTENCE);
  const answer = findAnswer(ending);
  return answer !== null && answer.stated && !/[,?]|[.\n]\s*\p{L}/u.test(ending.slice(answer.end));
}

function partText(name: PartName, field: PartName, text: string, offset: number, own: string): PartText {
  return { name, field, text, offset, own, overlong: text.length > LONGEST_READ, cutOff: false };
}
