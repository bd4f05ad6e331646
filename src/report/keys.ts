import type { Graph } from '../problem/graph';
import type { TraceRecord } from '../trace/record';

/**
 * A 53-bit hash that stands for a problem. Ids will not do: two sweeps share them, and two samples may not.
 * With a graph only the problem's own sentences count, so that prompts with different examples still pair up.
 * "Which of these is true?" is another problem with other options, but not with the same ones shuffled.
 */
export function problemKey(text: string, graph: Graph | null, options: string[] = []): number {
  let { start, end } = graph?.question ?? { start: 0, end: text.length };
  for (const { sentence } of graph?.parameters ?? []) {
    if (sentence.end === sentence.start) continue;
    start = Math.min(start, sentence.start);
    end = Math.max(end, sentence.end);
  }
  return hash([text.slice(start, end), ...options.toSorted()], graph?.modulus ?? 0);
}

/** A 53-bit hash that stands for a trace wherever in a file it is. Ids may be absent, or shared by samples. */
export function identityOf({ id, model, setting, problem, reasoning, response, error }: TraceRecord): number {
  return hash([String(id), model, setting, problem, reasoning, response, error], 0);
}

/** Of `count` rows, the copy of a trace that is nearest to where the trace was. */
export function nearestCopy(count: number, near: number, isCopy: (row: number) => boolean): number | undefined {
  const from = Math.min(near, count - 1);
  for (let distance = 0; distance < count; distance++) {
    if (distance <= from && isCopy(from - distance)) return from - distance;
    if (from + distance < count && isCopy(from + distance)) return from + distance;
  }
  return undefined;
}

/** Two FNV-style lanes with different multipliers. White space is skipped, since tools rewrite it. */
function hash(texts: (string | undefined)[], seed: number): number {
  let low = 0x811c9dc5 | 0;
  let high = seed;
  for (const text of texts) {
    for (let at = 0; text !== undefined && at < text.length; at++) {
      // White space becomes a step that changes nothing, since a branch at each word costs more than the hashing.
      const code = text.charCodeAt(at);
      const mask = -Number(code > 32);
      low = Math.imul(low ^ (code & mask), (0x01000193 & mask) | 1);
      high = Math.imul(high ^ (code & mask), (0x5bd1e995 & mask) | 1) ^ ((high >>> 15) & mask);
    }
    // Without a mark between texts, id 1 of model "2b" would be id 12 of model "b".
    low = Math.imul(low, 0x01000193);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
