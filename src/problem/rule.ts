import type { Definition, Rule } from './graph';
import { add, multiply, reduce, subtract, type Value } from './value';

/** The rule's reduced value, given a value for each parameter. */
export function evaluate(rule: Rule, valueOf: (index: number) => Value, modulus: number | null): Value {
  if (rule.kind === 'constant') return reduce(rule.value, modulus);
  if (rule.kind === 'parameter') return valueOf(rule.index);

  let result: Value | undefined;
  for (const term of rule.terms) {
    const value = evaluate(term, valueOf, modulus);
    if (result === undefined) result = value;
    else if (rule.kind === 'sum') result = add(result, value);
    else result = rule.kind === 'product' ? multiply(result, value) : subtract(result, value);
  }
  return reduce(result ?? 0, modulus);
}

export type Operand = Extract<Rule, { kind: 'constant' | 'parameter' }>;

/** The rule's constants and parameters, left to right. */
export function operandsOf(rule: Rule, found: Operand[] = []): Operand[] {
  if (rule.kind === 'constant' || rule.kind === 'parameter') found.push(rule);
  else for (const term of rule.terms) operandsOf(term, found);
  return found;
}

/** A problem's constants are residues, so whatever its modulus is, it is above this. */
export function largestConstant(definitions: Definition[]): Value {
  let largest: Value = 0;
  for (const operand of definitions.flatMap(({ rule }) => operandsOf(rule))) {
    if (operand.kind === 'constant' && operand.value > largest) largest = operand.value;
  }
  return largest;
}
