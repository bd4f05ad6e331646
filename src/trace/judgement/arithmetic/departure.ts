import type { Value } from '../../../problem/value';
import type { Calculation, OperandRun } from './calculations';
import { keyOf, repeatsIn } from './flow';
import type { Reference } from './reference';

/** Longer groups than this are not compared, which bounds the work. */
const MOST_TERMS = 24;
const MOST_GROUPS = 200;

/**
 * The first calculation that leaves every right path, in a trace whose answer is wrong. A result is on a right path
 * if the reference has it, or if it only takes the reference's operations in another order.
 */
export function findDeparture(
  calculations: Calculation[],
  needed: Set<Calculation>,
  reference: Reference,
  givens: Set<Value>,
): Calculation | undefined {
  const matched = matchResults(calculations, reference, givens);
  const theirs = [...flatten(reference.calculations).values()].slice(0, MOST_GROUPS);
  const sums = new Map(theirs.filter(({ kind }) => kind === 'sum').map((sum) => [keyOf(sum.value), sum]));
  const ours = flatten(calculations);

  /** For each value, the kind of the next group that takes it in. */
  const users = new Map<Value, OperandRun['kind']>();
  /** The values that go into a sum, at once or by way of products. */
  const summed = new Set<Value>();
  let departure: Calculation | undefined;
  const goal = keyOf(reference.calculations.at(-1)!.value);
  for (const calculation of calculations.toReversed()) {
    // Whatever came before, a trace that has reached the right answer goes wrong after it.
    if (departure && keyOf(calculation.value) === goal && needed.has(calculation)) break;
    const { value, groups } = calculation;
    const group = groups.at(-1) && ours.get(groups.at(-1)!);
    // Part of one of the reference's sums is right only while the trace goes on adding to it; so too for products.
    // A factor that is spread over a sum's terms is right while the trace adds those up.
    const user = users.get(keyOf(value));
    const fits = (terms: Map<Value, OperandRun>) =>
      group !== undefined && theirs.some((whole) => isPartOf(group, whole, terms));
    const isSummed = summed.has(keyOf(value));
    const reordered = fits(new Map()) ? user === group?.kind : isSummed && fits(sums);
    // A dead end takes the blame only if nothing that the answer depends on can.
    const outranked = departure && needed.has(departure) && !needed.has(calculation);
    if (!reordered && !matched.has(calculation) && !outranked) departure = calculation;
    users.delete(keyOf(value));
    for (const { kind, direct, inverse } of groups) {
      for (const term of [...direct, ...inverse]) {
        users.set(keyOf(term), kind);
        if (isSummed || groups.at(-1)!.kind === 'sum') summed.add(keyOf(term));
      }
    }
  }
  return departure;
}

/** The calculations that give a result of the reference. Each result counts once, since small numbers recur by chance. */
function matchResults(calculations: Calculation[], reference: Reference, givens: Set<Value>): Set<Calculation> {
  const left = new Map<Value, number>();
  for (const number of reference.numbers) if (!givens.has(number)) left.set(number, 1);
  for (const result of reference.results) left.set(result, 0);
  for (const { value, partials } of reference.calculations) {
    for (const key of new Set([value, ...partials].map(keyOf))) left.set(key, left.get(key)! + 1);
  }
  const matched = new Set<Calculation>();
  const repeats = repeatsIn(calculations);
  const matchedValues = new Set<Value>();
  for (const calculation of calculations) {
    const { value } = calculation;
    // Cents and dollars, or a percentage and a share, are the same quantity.
    const key = [value, Number(value) * 100, Number(value) / 100].map(keyOf).find((form) => left.get(form));
    if (key === undefined && !(repeats.has(calculation) && matchedValues.has(value))) continue;
    if (key !== undefined) left.set(key, left.get(key)! - 1);
    matchedValues.add(value);
    matched.add(calculation);
  }
  return matched;
}

/** Each group with the results of earlier groups of its kind spliced in, so that the order of operations is gone. */
function flatten(calculations: Calculation[]): Map<OperandRun, OperandRun> {
  const flat = new Map<OperandRun, OperandRun>();
  const byValue = new Map<Value, OperandRun>();
  for (const group of calculations.flatMap(({ groups }) => groups)) {
    const spliced: OperandRun = { ...group, direct: [], inverse: [] };
    const splice = (terms: Value[], same: Value[], opposite: Value[]) => {
      for (const term of terms) {
        const source = byValue.get(keyOf(term));
        if (source?.kind !== group.kind) same.push(keyOf(term));
        else if (same.length + opposite.length < MOST_TERMS) {
          same.push(...source.direct);
          opposite.push(...source.inverse);
        }
      }
    };
    splice(group.direct, spliced.direct, spliced.inverse);
    splice(group.inverse, spliced.inverse, spliced.direct);
    if (spliced.direct.length + spliced.inverse.length > MOST_TERMS) continue;
    flat.set(group, spliced);
    byValue.set(keyOf(group.value), spliced);
  }
  return flat;
}

/** Whether the whole has all the part's terms, the same way up. A factor may be one term of a sum. */
function isPartOf(part: OperandRun, whole: OperandRun, sums: Map<Value, OperandRun>): boolean {
  if (part.kind !== whole.kind) return false;
  const stands = (term: Value, other: Value) => {
    const sum = part.kind === 'product' ? sums.get(other) : undefined;
    return term === other || (sum !== undefined && (sum.direct.includes(term) || sum.inverse.includes(term)));
  };
  const within = (terms: Value[], others: Value[]) => {
    const left = [...others];
    return terms.every((term) => {
      const at = left.findIndex((other) => stands(term, other));
      return at >= 0 && left.splice(at, 1);
    });
  };
  return within(part.direct, whole.direct) && within(part.inverse, whole.inverse);
}
