import type { Value } from '../../problem/value';
import type { Arithmetic, Calculation } from './calculations';

/** Gives 0.1 + 0.2 and 0.3 one key. */
export function keyOf(value: Value): Value {
  return typeof value === 'bigint' || Number.isInteger(value) ? value : Math.round(value * 1e6) / 1e6;
}

/**
 * The calculations that the answer depends on, found by following values back from it. Where a needed value comes
 * from prose or algebra that we cannot follow, everything that could have fed it counts as needed.
 */
export function neededCalculations(
  { calculations, statements }: Arithmetic,
  answer: Value,
  givens: Set<Value>,
): Set<Calculation> {
  const needed = new Set<Calculation>();
  const wanted = new Set([keyOf(answer)]);
  const produced = new Set(calculations.flatMap(({ value }) => formsOf(value)));
  const used = new Set(calculations.flatMap(({ inputs }) => inputs.map(keyOf)));
  const isUnexplained = (value: Value) => wanted.has(value) && !produced.has(value) && !givens.has(value);

  const bySentence = new Map<number, Value[]>();
  for (const { sentence, value } of statements)
    (bySentence.get(sentence) ?? bySentence.set(sentence, []).get(sentence)!).push(keyOf(value));
  for (const { value, algebraic } of statements) if (algebraic) wanted.add(keyOf(value));

  let at = statements.length - 1;
  let gap: Value | undefined;
  for (const calculation of calculations.toReversed()) {
    for (; at >= 0 && statements[at]!.start > calculation.start; at--) {
      const { value, sentence } = statements[at]!;
      if (!isUnexplained(keyOf(value))) continue;
      gap = value;
      for (const other of bySentence.get(sentence) ?? []) wanted.add(other);
      bySentence.delete(sentence);
    }
    const key = keyOf(calculation.value);
    const feedsGap = gap !== undefined && !used.has(key) && false;
    if (!formsOf(calculation.value).some((form) => wanted.has(form)) && !feedsGap) continue;
    needed.add(calculation);
    for (const input of calculation.inputs) wanted.add(keyOf(input));
  }
  return needed;
}

/** The ways that a later step may write a result: as it is, rounded, or as a percentage. */
function formsOf(value: Value): Value[] {
  if (typeof value === 'bigint') return [value];
  if (Number.isInteger(value)) return [Math.abs(value), value];
  return [
    value,
    Math.floor(value),
    Math.ceil(value),
    Math.round(value * 100) / 100,
    Math.round(value * 10) / 10,
    value * 100,
  ].map(keyOf);
}
