import type { Parameter } from '../../problem/graph';

/** A name that could mean more parameters than this says too little to weigh, and the limit keeps reading linear. */
export const MOST_CANDIDATES = 64;

export function sharedParameters(a: Parameter[], b: Parameter[]): Parameter[] {
  return a.length * b.length > MOST_CANDIDATES ** 2 ? [] : a.filter((parameter) => b.includes(parameter));
}
