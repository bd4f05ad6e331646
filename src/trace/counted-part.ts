import type { Analysis, Part } from './analysis';

/**
 * The part whose steps stand beside the number needed: the one with more steps, which is mostly the reasoning.
 * A response goes over the reasoning's ground again, so the two together would double a flawless trace.
 */
export function countedPart({ parts, steps }: Pick<Analysis, 'parts' | 'steps'>): Part | undefined {
  // Steps are in reading order, so the middle one lies in the larger part.
  const middle = steps[(steps.length - 1) >> 1];
  return parts.find(({ name }) => name === middle?.part) ?? parts[0];
}
