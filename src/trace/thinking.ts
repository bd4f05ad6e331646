import { anyOf } from '../answer/pattern';
import type { Span } from '../problem/graph';

/** What each family of models writes before and after its thinking. To add a family, add a row. */
const DRESSES: [opening: RegExp, closing: RegExp][] = [
  // DeepSeek-R1, Qwen3, QwQ, GLM, Phi-4, Nemotron
  [/<think>/, /<\/think>/],
  // Asked for in a prompt, or taught by a reward for format
  [/<thinking>/, /<\/thinking>/],
  [/<reasoning>/, /<\/reasoning>/],
  [/<thought>/, /<\/thought>/],
  // Magistral
  [/\[THINK\]/, /\[\/THINK\]/],
  // Kimi
  [/◁think▷/, /◁\/think▷/],
  // Seed-OSS
  [/<seed:think>/, /<\/seed:think>/],
  // Sky-T1, OpenThinker
  [/<\|begin_of_thought\|>/, /<\|end_of_thought\|>(?:\s*<\|begin_of_solution\|>)?/],
  // Command A
  [/<\|START_THINKING\|>/, /<\|END_THINKING\|>(?:<\|START_(?:RESPONSE|TEXT)\|>)?/],
  // Gemma 4
  [/<\|channel>thought/, /<channel\|>/],
  // gpt-oss
  [
    /(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>/,
    /(?:<\|end\|>\s*)?(?:<\|start\|>assistant)?<\|channel\|>final[^|]{0,9}(?:\|constrain\|>\w+<)?\|message\|>/,
  ],
];

/** gpt-oss again, decoded without its special tokens, which leaves the names of its channels glued to the text. */
const BARE_CHANNELS = { opening: /^\s*(?:assistant)?analysis(?=[A-Z\d])/, closing: /assistantfinal/ };

const OPENING = new RegExp(anyOf(...DRESSES.map(([opening]) => opening)), 'i');
const CLOSING = new RegExp(anyOf(...DRESSES.map(([, closing]) => closing), BARE_CHANNELS.closing), 'gi');
/** In characters: room for a word of greeting before the thinking opens. */
const LONGEST_PREAMBLE = 80;

/** Where a reply's thinking is. */
export interface Thinking {
  /** Where its text starts, if the reply opens it. Many chat templates open it in the prompt. */
  opensAt: number | null;
  /** What closes it. */
  closing: Span | null;
}

export function findThinking(reply: string): Thinking {
  const opensAt = openingOf(reply.slice(0, LONGEST_PREAMBLE));
  let closing: Span | null = null;
  CLOSING.lastIndex = 0;
  for (let match; (match = CLOSING.exec(reply));) {
    closing = { start: match.index, end: CLOSING.lastIndex };
    // Thinking that opens again at once goes on.
    if (
      reply
        .slice(closing.end, closing.end + LONGEST_PREAMBLE)
        .trimStart()
        .search(OPENING) !== 0
    )
      break;
  }
  // A model that was taught to write both tags may leave out the first one's end.
  const answerTag = closing || opensAt === null ? -1 : reply.indexOf('<answer>');
  return { opensAt, closing: answerTag < 0 ? closing : { start: answerTag, end: answerTag } };
}

/** A preamble is kept as part of the thinking, so that no text is lost. */
function openingOf(start: string): number | null {
  const opening = BARE_CHANNELS.opening.exec(start) ?? OPENING.exec(start);
  if (!opening) return null;
  return start.slice(0, opening.index).trim() === '' ? opening.index + opening[0].length : 0;
}
