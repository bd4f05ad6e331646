/** A number. Integers past 2^53 are bigints and all others are not, so `===` compares any two exactly. */
export type Value = number | bigint;

/** Past this many bits a value is unknown (NaN): repeated squaring would otherwise exhaust memory. */
const LARGEST = 1n << 65_536n;

export function add(a: Value, b: Value): Value {
  if (typeof a === 'number' && typeof b === 'number' && isSafe(a + b)) return a + b;
  return isWhole(a) && isWhole(b) ? narrow(BigInt(a) + BigInt(b)) : Number(a) + Number(b);
}

export function subtract(a: Value, b: Value): Value {
  return add(a, -b);
}

export function multiply(a: Value, b: Value): Value {
  // Adding 0 turns -0 into 0.
  if (typeof a === 'number' && typeof b === 'number' && isSafe(a * b)) return a * b + 0;
  return isWhole(a) && isWhole(b) ? narrow(BigInt(a) * BigInt(b)) : Number(a) * Number(b);
}

/** The residue in 0..modulus-1, or the value itself where there is no modulus. */
export function reduce(value: Value, modulus: number | null): Value {
  if (modulus === null) return value;
  if (typeof value === 'number' && value >= 0 && value < modulus) return value;
  const remainder = typeof value === 'number' ? value % modulus : Number(value % BigInt(modulus));
  return remainder < 0 ? remainder + modulus : remainder + 0;
}

export function congruent(a: Value, b: Value, modulus: number | null): boolean {
  return a === b || reduce(a, modulus) === reduce(b, modulus);
}

export function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/** Reads plain decimal digits, with an optional sign and point. */
export function parseValue(digits: string): Value {
  const value = Number(digits);
  if (isSafe(value) || !/^-?\d+$/.test(digits)) return value;
  return digits.length > 20_000 ? NaN : narrow(BigInt(digits));
}

export function isKnown(value: Value): boolean {
  return typeof value === 'bigint' || Number.isFinite(value);
}

function isSafe(value: number): boolean {
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function isWhole(value: Value): boolean {
  return typeof value === 'bigint' || Number.isInteger(value);
}

function narrow(value: bigint): Value {
  if (isSafe(Number(value))) return Number(value);
  return value > LARGEST || value < -LARGEST ? NaN : value;
}
