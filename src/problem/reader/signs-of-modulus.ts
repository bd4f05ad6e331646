import type { Graph, Rule } from '../graph';
import { evaluate, largestConstant } from '../rule';
import type { Value } from '../value';
import { parseInfix } from './infix';

/** Under a smaller one, nearly any slip would pass for a reduction. */
const SMALLEST_MODULUS = 5;
const SPEAKS_OF_MODULUS = /\b(?:[bp]?mod|modulo|modulus)\b|≡|\\equiv\b/i;
/** Numbers and signs up to an equals sign, and the bare number after it. */
const CALCULATION =
  /(?<![\s\d(+*×·−-])([\s\d(+*×·−-][\s\d()+*×·−-]{2,200})=(?=\s*(\d+)(?!\.?\d|\s*[+*×·−/^(-]\s*[\d(]))/g;

/**
 * Whether a problem of bare equations, here solved plainly, has a modulus that it does not state. It has if its gold
 * answer is the plain one reduced, or if some working speaks of a modulus or reduces a result, as in "9 × 9 = 1".
 */
export function pointsToModulus(plain: Graph, gold: Value | null, workings: string[]): boolean {
  if (workings.some((working) => SPEAKS_OF_MODULUS.test(working))) return true;
  const calculations = workings.flatMap(calculationsIn);
  // Constants, operands and the gold answer would all be residues.
  let largest = Math.max(SMALLEST_MODULUS - 1, Number(largestConstant(plain.parameters)), Number(gold));
  const isReduced = (exact: Value, result: Value) =>
    Number.isInteger(result) &&
    result >= 0 &&
    Math.abs(Number(exact) - Number(result)) > Math.max(largest, Number(result));

  if (gold !== null && isReduced(plain.asked.residue, gold)) return true;
  for (const { operands } of calculations) largest = Math.max(largest, ...operands);
  return calculations.some(({ exact, result }) => isReduced(exact, result));
}

function calculationsIn(working: string): { operands: number[]; exact: Value; result: number }[] {
  const plainSigns = working.replace(/\\(?:times|cdot)\b/g, '×');
  return Array.from(plainSigns.matchAll(CALCULATION)).flatMap(([, expression, result]) => {
    // An expression of numbers alone is already a rule.
    const rule = parseInfix(expression!) as Rule | null;
    if (!rule) return [];
    const operands = expression!.match(/\d+/g)!.map(Number);
    // "81 = 1" reduces an exact result, and has no operands.
    return [
      { operands: operands.length > 1 ? operands : [], exact: evaluate(rule, () => NaN, null), result: Number(result) },
    ];
  });
}
