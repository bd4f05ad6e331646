import type { Graph } from '../problem/graph';

/**
 * A 53-bit hash that stands for a problem. Ids will not do: two sweeps share them, and two samples may not.
 * With a graph only the problem's own sentences count, so that prompts with different examples still pair up.
 */
export function problemKey(text: string, graph: Graph | null): number {
  let { start, end } = graph?.question ?? { start: 0, end: text.length };
  for (const { sentence } of graph?.parameters ?? []) {
    if (sentence.end === sentence.start) continue;
    start = Math.min(start, sentence.start);
    end = Math.max(end, sentence.end);
  }

  // Two FNV-style lanes with different multipliers. White space is skipped, since tools rewrite it.
  let low = 0x811c9dc5 | 0;
  let high = graph?.modulus ?? 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32) continue;
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995) ^ (high >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
