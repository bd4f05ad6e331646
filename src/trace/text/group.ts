import { add, multiply, subtract, type Value } from '../../problem/value';

/** A run of additions and subtractions, or of multiplications and divisions. */
export interface Group {
  kind: 'sum' | 'product';
  /** What is added or multiplied, and what is subtracted or divided by. */
  direct: Value[];
  inverse: Value[];
  value: Value;
}

export const divide = (a: Value, b: Value): Value => Number(a) / Number(b);

const OPERATIONS = { sum: [add, subtract], product: [multiply, divide] } as const;

export function extend(group: Group, operand: Value, inverse: boolean): Group {
  (inverse ? group.inverse : group.direct).push(operand);
  group.value = OPERATIONS[group.kind][inverse ? 1 : 0](group.value, operand);
  return group;
}

export function groupOf(kind: Group['kind'], first: Value): Group {
  return { kind, direct: [first], inverse: [], value: first };
}
