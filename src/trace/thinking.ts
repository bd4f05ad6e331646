import { anyOf } from '../answer/pattern';
import type { Span } from '../problem/graph';

/** What each family of models writes before and after its thinking. To add a family, add a row. */
const DRESSES: [opening: RegExp, closing: RegExp][] = [
  // DeepSeek-R1, Qwen3, QwQ, GLM, Phi-4, Nemotron
  [/<think>/, /<\/think>/],
  // Asked for in a prompt, or taught by a reward for format
  [/<thinking>/, /<\/thinking>/],
  [/<reasoning>/, /<\/reasoning>/],
  [/<[Tt]hought>/, /<\/[Tt]hought>/],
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
  // gpt-oss, decoded without its special tokens, which leaves the names of its channels glued to the text
  [/(?:assistant)?analysis(?=[A-Z\d])/, /assistantfinal/],
];

const OPENING = new RegExp(`^\\s*${anyOf(...DRESSES.map(([opening]) => opening))}`);
const CLOSING = new RegExp(anyOf(...DRESSES.map(([, closing]) => closing)));

/** Where a reply's thinking is. */
export interface Thinking {
  /** Where its text starts, if the reply opens it. Many chat templates open it in the prompt. */
  opensAt: number | null;
  /** What closes it. */
  closing: Span | null;
}

export function findThinking(reply: string): Thinking {
  const closing = CLOSING.exec(reply);
  return {
    opensAt: OPENING.exec(reply)?.[0].length ?? null,
    closing: closing && { start: closing.index, end: closing.index + closing[0].length },
  };
}
