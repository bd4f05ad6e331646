import Complex from 'complex.js';
import Fraction from 'fraction.js';

/** A value: exact while it is rational and of modest size, and always as a pair of floats. */
export interface Numeric {
  exact: Fraction | null;
  /** Not finite where it is undefined, too large, or lost in rounding. */
  near: Complex;
  /** How large the terms were that it was summed from. Its rounding error is in proportion to that. */
  scale: number;
}

const TOLERANCE = 1e-12;
/** A value that may be out by more than this share of itself, or of 1, is unknown. */
const COARSEST = 1e-7;
/** In bits. Room for 2000! and 4^4000. */
const LARGEST_EXACT = 20_000;
export const UNKNOWN = inexact(new Complex(NaN, NaN));

export const CONSTANTS: Record<string, Numeric> = {
  Pi: inexact(Complex.PI),
  e: inexact(Complex.E),
  ExponentialE: inexact(Complex.E),
  i: inexact(Complex.I),
  ImaginaryUnit: inexact(Complex.I),
};

export type Operator = (...operands: Numeric[]) => Numeric;

/** A function of floats. Near a zero its error is that of its argument. */
const floating =
  (name: 'sin' | 'cos' | 'tan' | 'cot' | 'sec' | 'csc' | 'asin' | 'acos' | 'atan' | 'sinh' | 'cosh' | 'tanh' | 'log') =>
  ({ near }: Numeric) =>
    inexact(near[name](), Math.min(near.abs(), 100));

export const OPERATORS: Record<string, Operator> = {
  Add: (...terms) => terms.reduce(add),
  Subtract: subtract,
  Negate: negate,
  Multiply: (...factors) => factors.reduce(times),
  Divide: (a, b) => times(a, power(b, whole(-1))),
  Power: power,
  Square: (x) => times(x, x),
  Sqrt: (x) => asPreciseAs(x, x.near.sqrt()),
  Root: (x, degree) => power(x, power(degree, whole(-1))),
  Abs: (x) => (x.exact ? exactly(x.exact.abs()) : inexact(new Complex(x.near.abs()), x.scale)),
  Floor: floor,
  Ceil: (x) => negate(floor(negate(x))),
  Factorial: factorial,
  Max: (...values) => values.reduce((a, b) => (b.near.re > a.near.re ? b : a)),
  Min: (...values) => values.reduce((a, b) => (b.near.re < a.near.re ? b : a)),
  Degrees: (x) => times(x, inexact(Complex.PI.div(180))),
  Ln: floating('log'),
  Log: (x, base = whole(10)) => logarithm(x, base),
  Lg: (x) => logarithm(x, whole(10)),
  Lb: (x) => logarithm(x, whole(2)),
  Sin: floating('sin'),
  Cos: floating('cos'),
  Tan: floating('tan'),
  Cot: floating('cot'),
  Sec: floating('sec'),
  Csc: floating('csc'),
  Arcsin: floating('asin'),
  Arccos: floating('acos'),
  Arctan: floating('atan'),
  Sinh: floating('sinh'),
  Cosh: floating('cosh'),
  Tanh: floating('tanh'),
};

export function sameValue(a: Numeric, b: Numeric): boolean {
  if (a.exact && b.exact) return a.exact.equals(b.exact);
  return a.near.sub(b.near).abs() <= TOLERANCE * (a.scale + b.scale);
}

export function isFinite({ near }: Numeric): boolean {
  return near.isFinite();
}

/** The same text for values that are equal, but for the rare pair that rounds two ways. */
export function approximately({ exact, near }: Numeric): string {
  return exact ? exact.toFraction() : [near.re, near.im].map((part) => part.toPrecision(10)).join();
}

export function add(a: Numeric, b: Numeric): Numeric {
  if (a.exact && b.exact && fits(a.exact, b.exact)) return exactly(a.exact.add(b.exact));
  // A term too small to show in the sum would let 10^20 + √2 pass for 10^20 + √3.
  const [small, large] = [a, b].sort((x, y) => x.scale - y.scale) as [Numeric, Numeric];
  const isLost = small.scale > 0 && small.scale < 1000 * TOLERANCE * large.scale;
  return isLost ? UNKNOWN : inexact(a.near.add(b.near), a.scale + b.scale);
}

/** For a value that is only an estimate, which may drop a small term. */
export function addRoughly(a: Numeric, b: Numeric): Numeric {
  const sum = add(a, b);
  return sum === UNKNOWN ? inexact(a.near.add(b.near), a.scale + b.scale) : sum;
}

/** A real number that is known to within `error`. */
export function estimated(value: number, error: number): Numeric {
  return inexact(new Complex(value), error / TOLERANCE);
}

export function subtract(a: Numeric, b: Numeric): Numeric {
  return add(a, negate(b));
}

export function negate(x: Numeric): Numeric {
  return times(whole(-1), x);
}

export function times(a: Numeric, b: Numeric): Numeric {
  if (a.exact && b.exact && fits(a.exact, b.exact)) return exactly(a.exact.mul(b.exact));
  const scale = Math.max(a.scale * b.near.abs(), b.scale * a.near.abs());
  return unlessUnderflow(inexact(a.near.mul(b.near), scale), a, b);
}

function power(base: Numeric, exponent: Numeric): Numeric {
  const { exact: x } = base;
  const { exact: n } = exponent;
  if (x?.n === 0n) return exponent.near.re > 0 ? base : UNKNOWN;
  if (x && n?.d === 1n && x.abs().equals(1)) return n.n % 2n === 0n ? whole(1) : base;
  if (x && n?.d === 1n && log2(x.n * x.d) * Number(n.n) <= LARGEST_EXACT) {
    const raised = new Fraction((x.s * x.n) ** n.n, x.d ** n.n);
    return exactly(n.s < 0n ? raised.inverse() : raised);
  }
  // An odd root of a negative number is the real one.
  if (n && n.d % 2n === 1n && base.near.im === 0 && base.near.re < 0) {
    const magnitude = power(inexact(base.near.neg()), exponent);
    return n.n % 2n === 0n ? magnitude : negate(magnitude);
  }
  return unlessUnderflow(asPreciseAs(base, base.near.pow(exponent.near)), base);
}

/** A power or a root is known to no more digits than its base. */
function asPreciseAs({ near, scale }: Numeric, result: Complex): Numeric {
  return inexact(result, near.isZero() ? 0 : (result.abs() * scale) / near.abs());
}

function logarithm(x: Numeric, base: Numeric): Numeric {
  return inexact(x.near.log().div(base.near.log()));
}

function floor({ exact, near, scale }: Numeric): Numeric {
  if (exact) return exactly(exact.floor());
  // log₂ 8 may come out just under 3.
  const floored = Math.floor(near.re + TOLERANCE * scale);
  return near.im === 0 && scale < 1e9 ? whole(floored) : UNKNOWN;
}

function factorial({ exact }: Numeric): Numeric {
  const n = exact?.d === 1n ? exact.valueOf() : -1;
  if (n < 0 || n * Math.log2(n / Math.E) > LARGEST_EXACT) return UNKNOWN;
  let product = 1n;
  for (let factor = 2; factor <= n; factor++) product *= BigInt(factor);
  return exactly(new Fraction(product));
}

function unlessUnderflow(result: Numeric, ...operands: Numeric[]): Numeric {
  return result.near.isZero() && !operands.some(({ near }) => near.isZero()) ? UNKNOWN : result;
}

export function whole(n: number): Numeric {
  return Number.isInteger(n) ? exactly(new Fraction(BigInt(n))) : UNKNOWN;
}

export function exactly(exact: Fraction): Numeric {
  const float = floatOf(exact);
  return { ...(float === 0 && exact.n !== 0n ? UNKNOWN : inexact(new Complex(float))), exact };
}

/** Both terms of a modest fraction may be too large for a float. */
function floatOf({ s, n, d }: Fraction): number {
  const excess = BigInt(Math.max(0, Math.floor(log2(n < d ? n : d)) - 64));
  return Number(s * (n >> excess)) / Number(d >> excess);
}

function inexact(near: Complex, scale = 0): Numeric {
  const size = near.abs();
  // What is left of 10^15 √2 - 10^15 √2 would pass for any small number.
  const isLost = TOLERANCE * scale > COARSEST * Math.max(size, 1);
  return { exact: null, near: isLost ? Complex.NAN : near, scale: Math.max(scale, size) };
}

function fits(a: Fraction, b: Fraction): boolean {
  return bitsOf(a) + bitsOf(b) <= 2 * LARGEST_EXACT;
}

export function bitsOf({ n, d }: Fraction): number {
  return log2(n + 1n) + log2(d);
}

function log2(n: bigint): number {
  const float = Number(n);
  return float < Infinity ? Math.log2(float) : 4 * n.toString(16).length;
}

/** NaN where it is not a real number. */
export function realOf({ near }: Numeric): number {
  return near.isFinite() && near.im === 0 ? near.re : NaN;
}
