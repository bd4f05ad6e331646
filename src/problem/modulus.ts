import { add, multiply, subtract } from './value';

const STATED = /\b(?:p?mod|modulo|modulus)\b[\s*{(:=$]*(?:is |of )?(\d{1,9})\b/gi;
const WORKED = /= (\d{1,7}) ([-+*]) (\d{1,7}) = (\d{1,7})(?=[.;]|\s*$)/gm;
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
  let commonFactor = 0;
  let largest = 0;
  for (const solution of solutions.filter((text) => text.includes('Define '))) {
    for (const [, left, sign, right, result] of solution.matchAll(WORKED)) {
      const exact = OPERATIONS[sign as keyof typeof OPERATIONS](Number(left), Number(right));
      commonFactor = gcd(commonFactor, Math.abs(Number(exact) - Number(result)));
      largest = Math.max(largest, Number(result));
    }
  }
  if (commonFactor <= Math.max(largest, 1)) return null;
  for (let factor = 2; factor * factor <= commonFactor; factor++) {
    if (commonFactor % factor === 0) return commonFactor / factor > largest ? null : commonFactor;
  }
  return commonFactor;
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
