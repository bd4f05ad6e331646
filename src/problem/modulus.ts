import { add, greatestCommonDivisor, multiply, subtract } from './value';

/** What a user or a record may say of a modulus. "none" is plain arithmetic. */
export type ModulusChoice = number | 'none';

const STATED = /\b(?:p?mod|modulo|modulus)\b[\s*{(:=$]*(?:(?:is|of)\s+)?(\d{1,9})\b/gi;
const WORKED = /=\s+(\d{1,7})\s+([-+*])\s+(\d{1,7})\s+=\s+(\d{1,7})(?=[.;]|\s*$)/gm;
const OPERATIONS = { '+': add, '-': subtract, '*': multiply };

/** The modulus that a prompt states, if it states exactly one. */
export function statedModulus(text: string): number | null {
  if (!/mod/i.test(text)) return null;
  const stated = new Set(Array.from(text.matchAll(STATED), (match) => Number(match[1])));
  const [modulus = 0] = stated;
  return stated.size === 1 && modulus > 1 ? modulus : null;
}

/** The one modulus under which every calculation of these worked solutions is right and reduced. */
export function modulusOfSolutions(solutions: string[]): number | null {
  const { divides = 0, exceeds = 0 } = boundsOf(solutions) ?? {};
  if (divides <= Math.max(exceeds, 1)) return null;
  for (let factor = 2; factor * factor <= divides; factor++) {
    if (divides % factor === 0) return divides / factor > exceeds ? null : divides;
  }
  return divides;
}

/** Whether every calculation of a worked solution is right and reduced under a modulus. Null if it shows none. */
export function solutionFits(solution: string, modulus: number): boolean | null {
  const bounds = boundsOf([solution]);
  return bounds && bounds.divides % modulus === 0 && modulus > bounds.exceeds;
}

/** A modulus divides what each calculation drops, and exceeds each of its numbers. */
function boundsOf(solutions: string[]): { divides: number; exceeds: number } | null {
  let divides = 0;
  let exceeds = -1;
  for (const solution of solutions.filter((text) => /Define\s/.test(text))) {
    for (const match of solution.matchAll(WORKED)) {
      const [left, right, result] = [Number(match[1]), Number(match[3]), Number(match[4])];
      const exact = OPERATIONS[match[2] as keyof typeof OPERATIONS](left, right);
      divides = greatestCommonDivisor(divides, Math.abs(Number(exact) - result));
      exceeds = Math.max(exceeds, left, right, result);
    }
  }
  return exceeds < 0 ? null : { divides, exceeds };
}
