// A bundle of its own, because the vocabulary is 1 MB and most files never need it.
import { countTokens } from 'gpt-tokenizer/encoding/cl100k_base';

/** A trace may well contain `<|endoftext|>`, which then counts as ordinary text. */
const OPTIONS = { disallowedSpecial: new Set<string>() };

export function count(text: string): number {
  return countTokens(text, OPTIONS);
}
