import { createRequire } from 'node:module';
import type { TraceRecord } from '../trace/record';

/** The tokenizer is quadratic in the length of a word, and a stuck model can write one of a megabyte. */
const WINDOW = 512;
/** Longer texts are counted in this many windows, evenly spread, and the count is scaled up. */
const MOST_WINDOWS = 16;

let tokenizer: typeof import('./tokenizer') | undefined;

/** About how many tokens the model wrote, by OpenAI's cl100k_base. Null where it wrote nothing. */
export function estimateTokens({ reasoning, response }: TraceRecord): number | null {
  if (reasoning === undefined && response === undefined) return null;
  return Math.round(estimate(reasoning ?? '') + estimate(response ?? ''));
}

function estimate(text: string): number {
  if (text === '') return 0;
  const { count } = (tokenizer ??= createRequire(__filename)('./tokenizer') as typeof import('./tokenizer'));
  const stride = Math.max(WINDOW, Math.ceil(text.length / MOST_WINDOWS));
  let tokens = 0;
  let counted = 0;
  for (let at = 0; at < text.length; at += stride) {
    const window = text.slice(wordStart(text, at), wordStart(text, at + WINDOW));
    tokens += count(window);
    counted += window.length;
  }
  return (tokens * text.length) / counted;
}

/** Cutting just before a space splits no token. */
function wordStart(text: string, at: number): number {
  const space = at === 0 ? 0 : text.slice(at, at + 64).search(/(?<=\S) /);
  return at + Math.max(0, space);
}
