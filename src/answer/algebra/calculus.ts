// Estimates of real values. Each is unknown unless its method shows that it has converged.
import { estimated, type Numeric, sameValue, UNKNOWN } from './numeric';

/** NaN where it has no real value. */
type RealFunction = (x: number) => number;

/** The share of its size to which an estimate must be known, and is then compared. */
const PRECISION = 1e-9;
/** The share of a sum below which a term no longer counts. */
const NEGLIGIBLE = 1e-17;

/** How many terms each partial sum has. They are even, so that an alternating series moves one way. */
const COUNTS = [8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256];
/** How many negligible terms in a row end a series. */
const FADED = 8;

/** The sum or product of the terms 0, 1 and on. */
export function series(term: RealFunction, kind: 'Sum' | 'Product'): Numeric {
  const neutral = kind === 'Sum' ? 0 : 1;
  const partials: number[] = [];
  let [total, largest, change, faded] = [neutral, 0, 0, 0];
  for (let count = 1; count <= COUNTS.at(-1)!; count++) {
    const value = term(count - 1);
    if (Number.isNaN(value)) return UNKNOWN;
    total = kind === 'Sum' ? total + value : total * value;
    change = Math.abs(value - neutral);
    largest = Math.max(largest, change);
    faded = change < NEGLIGIBLE * largest ? faded + 1 : 0;
    if (faded === FADED) return within(total, 0, largest);
    if (COUNTS.includes(count)) partials.push(total);
  }
  // Every second partial sum of 1 - 1 + 1 … agrees too.
  return change < largest / 10 ? extrapolated(COUNTS, partials) : UNKNOWN;
}

/** The reciprocals of the distances from which a limit is approached. Odd and even alternate, to expose `(-1)^n`. */
const APPROACH = [4, 7, 12, 19, 30, 47, 74, 115, 180, 281, 440];

/** `side` is 1 from above, -1 from below and 0 from both. */
export function limit(f: RealFunction, target: number, side: number): Numeric {
  const from = (sign: number) =>
    extrapolated(
      APPROACH,
      APPROACH.map((n) => f(Number.isFinite(target) ? target + sign / n : Math.sign(target) * n)),
    );
  if (side !== 0 || !Number.isFinite(target)) return from(side);
  const [above, below] = [from(1), from(-1)];
  return sameValue(above, below) ? above : UNKNOWN;
}

/** Where values that were taken at each n lead as n grows, by Neville's scheme in 1/n. */
function extrapolated(ns: number[], values: number[]): Numeric {
  let row: number[] = [];
  let best = { value: NaN, error: Infinity };
  values.forEach((value, at) => {
    const next = [value];
    row.forEach((earlier, order) => {
      const ratio = ns[at]! / ns[at - 1 - order]!;
      next.push((ratio * next[order]! - earlier) / (ratio - 1));
    });
    // Rounding spoils the later rows, and the first few can agree by chance.
    const error = Math.abs(next.at(-1)! - row.at(-1)!);
    if (at >= ns.length / 2 && error < best.error) best = { value: next.at(-1)!, error };
    row = next;
  });
  return within(best.value, best.error, Math.max(...values.filter(Number.isFinite).map(Math.abs)));
}

/** The step of the tanh-sinh rule, and how many are taken each way. */
const STEP = 1 / 32;
const STEPS = 128;

export function integral(f: RealFunction, from: number, to: number): Numeric {
  if (from > to) return integral((x) => -f(x), to, from);
  if (from === -Infinity)
    return integral((x) => f(-x) + (to === Infinity ? f(x) : 0), to === Infinity ? 0 : -to, Infinity);
  let [fine, coarse, size, tails] = [0, 0, 0, 0];
  for (const sign of [1, -1]) {
    let term = NaN;
    for (let at = sign > 0 ? 0 : 1; at <= STEPS; at++) {
      const [x, weight] = nodeAt(sign * at * STEP, from, to);
      const next = f(x) * weight * STEP;
      // Far out, a function overflows or a node meets its end. What is left is no more than the last term.
      if (!Number.isFinite(next) || x === from || x === to) break;
      term = next;
      fine += term;
      size += Math.abs(term);
      if (at % 2 === 0) coarse += 2 * term;
    }
    tails += Math.abs(term);
  }
  return within(fine, Math.abs(fine - coarse) + tails, size);
}

/** A place in the range, and its weight. */
function nodeAt(t: number, from: number, to: number): [x: number, weight: number] {
  const odds = Math.exp(Math.PI * Math.sinh(t));
  const slope = Math.PI * Math.cosh(t) * odds;
  if (to === Infinity) return [from + Math.sqrt(odds), slope / (2 * Math.sqrt(odds))];
  const width = to - from;
  return [t < 0 ? from + (width * odds) / (1 + odds) : to - width / (1 + odds), (width * slope) / (1 + odds) ** 2];
}

/** `size` is that of what the value was worked out from. It sets the rounding, and is all that 0 can be held against. */
function within(value: number, error: number, size: number): Numeric {
  const allowed = PRECISION * Math.max(Math.min(size, 1), Math.abs(value));
  return Number.isFinite(value) && error + size * Number.EPSILON <= allowed ? estimated(value, allowed) : UNKNOWN;
}
