import type { Value } from '../../../problem/value';
import type { Arithmetic, Calculation } from './calculations';

/** With fewer calculations than this for each equation that we cannot read, values are not followed. */
const ALGEBRA = 2;
const MOST_ALGEBRA = 8;
/** Among more calculations than this, equal numbers are too often a coincidence. */
const MOST_FOLLOWED = 80;
/** A trace with more dead ends than this, and more than it has needed steps, has rather lost us. */
const MOST_DEAD_ENDS = 8;

/** Gives 0.1 + 0.2 and 0.3 one key. */
export function keyOf(value: Value): Value {
  return typeof value === 'bigint' || Number.isInteger(value) ? value : Math.round(value * 1e6) / 1e6;
}

/**
 * The calculations that the answer depends on, found by following values back from it. Where a needed value comes
 * from prose or algebra that we cannot follow, every number in its sentence counts as needed. Null where much of
 * the text is algebra, or the answer leads back to few of the calculations.
 */
export function neededCalculations(
  { calculations, statements, unread }: Arithmetic,
  answer: Value,
  givens: Set<Value>,
): Set<Calculation> | null {
  const isAlgebra = unread > 1 && (unread * ALGEBRA > calculations.length || unread > MOST_ALGEBRA);
  if (isAlgebra || calculations.length > MOST_FOLLOWED) return null;
  const wanted = new Set([keyOf(answer)]);
  const produced = new Set(calculations.map(({ value }) => keyOf(value)));
  const isUnexplained = (key: Value) => wanted.has(key) && !produced.has(key) && !givens.has(key);

  const bySentence = new Map<number, Value[]>();
  for (const { sentence, value, algebraic } of statements) {
    (bySentence.get(sentence) ?? bySentence.set(sentence, []).get(sentence)!).push(keyOf(value));
    if (algebraic) wanted.add(keyOf(value));
  }

  const needed = new Set<Calculation>();
  let at = statements.length - 1;
  for (const calculation of calculations.toReversed()) {
    for (; at >= 0 && statements[at]!.start > calculation.start; at--) {
      const { value, sentence } = statements[at]!;
      if (!isUnexplained(keyOf(value))) continue;
      for (const other of bySentence.get(sentence) ?? []) wanted.add(other);
      bySentence.delete(sentence);
    }
    const { value, inputs } = calculation;
    if (!wanted.has(keyOf(value)) && !otherForms(value).some(isUnexplained)) continue;
    needed.add(calculation);
    for (const input of inputs) wanted.add(keyOf(input));
  }
  return needed.size > 0 && calculations.length - needed.size <= Math.max(MOST_DEAD_ENDS, needed.size) ? needed : null;
}

/** The slips that no later text puts right, each with whether its wrong value is used again. */
export function lastingSlips(parts: Arithmetic[]): Map<Calculation, boolean> {
  const lasting = new Map<Calculation, boolean>();
  if (!parts.some(({ calculations }) => calculations.some(({ slip }) => slip))) return lasting;
  const reworked = new Set<string>();
  const used = new Set<Value>();
  for (const { calculations, statements } of parts.toReversed()) {
    let at = statements.length - 1;
    for (const calculation of calculations.toReversed()) {
      for (; at >= 0 && statements[at]!.start > calculation.start; at--) used.add(keyOf(statements[at]!.value));
      const { slip, value, inputs, partials, sound } = calculation;
      const key = (result: Value) => `${keyOf(result)} ${[...new Set(inputs.slice(0, 2))].sort().join()}`;
      if (slip && !reworked.has(key(slip[0]))) lasting.set(calculation, used.has(keyOf(value)));
      if (sound) for (const result of [value, ...partials]) reworked.add(key(result));
      for (const input of inputs) used.add(keyOf(input));
    }
  }
  return lasting;
}

/** The ways that later text may restate a result: unsigned, rounded, or as a percentage. */
function otherForms(value: Value): Value[] {
  if (typeof value === 'bigint' || Number.isInteger(value)) return [-value];
  const rounded = [10, 100, 1000].map((scale) => Math.round(value * scale) / scale);
  return [Math.floor(value), Math.ceil(value), ...rounded, value * 100].map(keyOf);
}

/** The calculations that have the inputs and the result of an earlier one. */
export function repeatsIn(calculations: Calculation[]): Set<Calculation> {
  const repeats = new Set<Calculation>();
  const latest = new Map<Value, Calculation[]>();
  for (const calculation of calculations) {
    const { value, inputs } = calculation;
    const alike = latest.get(value) ?? latest.set(value, []).get(value)!;
    const within = (some: Value[], others: Value[]) => some.every((input) => others.includes(input));
    if (
      inputs.length <= MOST_COMPARED &&
      alike.some((other) => within(inputs, other.inputs) && within(other.inputs, inputs))
    )
      repeats.add(calculation);
    else if (inputs.length <= MOST_COMPARED && alike.push(calculation) > MOST_COMPARED) alike.shift();
  }
  return repeats;
}

const MOST_COMPARED = 16;
