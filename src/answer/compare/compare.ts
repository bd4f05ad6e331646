import { parseValue, type Value } from '../../problem/value';
import { LONGEST_ANSWER } from '../answer';
import { tidy } from './notation';
import { anyEqual, sameSingle, type Equality } from './singles';
import { readStructures, type Equation, type Inequality, type Structure } from './structure';

const INTEGER = /^-?\d+$/;

/**
 * Whether an answer equals the expected one, in any notation. Null where one of them could not be read. The order
 * matters only in that an answer may show its working: `2 + 4 = 6` answers `6`, but `6` does not answer `x + y = 6`.
 */
export function sameAnswer(answer: string | Value, expected: string | Value, problem = ''): Equality {
  const [a, b] = [String(answer), String(expected)];
  if (a === b) return true;
  if (Math.max(a.length, b.length) > LONGEST_ANSWER) return INTEGER.test(a) && INTEGER.test(b) ? false : null;
  if (INTEGER.test(a) && INTEGER.test(b)) return BigInt(a) === BigInt(b);
  const wanted = readStructures(tidy(b, problem));
  return anyEqual(readStructures(tidy(a, problem)), (given) => anyEqual(wanted, (one) => same(given, one)));
}

/** The number that a written answer comes to, or else its text. */
export function valueOf(written: string, problem = ''): Value | string {
  if (INTEGER.test(written) && written.length <= 20_000) return parseValue(written) || 0;
  if (written.length > LONGEST_ANSWER) return written;
  const structure = readStructures(tidy(written, problem))[0]!;
  const result = structure.kind === 'equation' && isWorking(structure) ? structure.rights[0]! : structure;
  const number = result.kind === 'single' ? result.number : null;
  if (!number) return written;
  const value = number.d === 1n ? parseValue(number.toFraction()) : number.valueOf();
  return typeof value === 'bigint' || Number.isFinite(value) ? value : written;
}

function same(a: Structure, b: Structure): Equality {
  if (a.kind === 'equation')
    return b.kind === 'equation' ? sameEquation(a, b) : anyEqual(a.rights, (side) => same(side, b));
  if (b.kind === 'equation') return isWorking(b) && anyEqual(b.rights, (side) => same(a, side));
  if (a.kind === 'single' && b.kind === 'single') return sameSingle(a, b);
  if (a.kind === 'inequality' && b.kind === 'inequality') return sameInequality(a, b);
  if (!('items' in a && 'items' in b)) return isProse(a) || isProse(b) ? null : false;

  if (a.kind === 'tuple' && b.kind === 'tuple') {
    const bracketsCount = a.items.length === 2 && a.brackets && b.brackets;
    return (!bracketsCount || a.brackets === b.brackets) && inOrder(a.items, b.items);
  }
  // Values that are not named are taken in the order of the point, or of the names that the other side gives them.
  if (a.kind !== b.kind || namesUnknowns(a.items) !== namesUnknowns(b.items)) return inOrder(a.items, b.items);
  return a.items.length === b.items.length ? inAnyOrder(a.items, b.items) : inAnyOrder(members(a), members(b));
}

function sameEquation(a: Equation, b: Equation): Equality {
  const [name, wanted] = [nameOf(a), nameOf(b)];
  const sameRight = () => anyEqual(a.rights, (side) => anyEqual(b.rights, (one) => same(side, one)));
  if (name !== null && name === wanted) return sameRight();
  return same(a.left, b.left) && sameRight();
}

function sameInequality(a: Inequality, b: Inequality): Equality {
  return a.signs.join('') === b.signs.join('') && a.sides.join() === b.sides.join();
}

function inOrder(a: Structure[], b: Structure[]): Equality {
  if (a.length !== b.length) return false;
  const results = a.map((item, at) => same(item, b[at]!));
  return results.includes(false) ? false : results.includes(null) ? null : true;
}

function inAnyOrder(a: Structure[], b: Structure[]): Equality {
  if (a.length !== b.length) return [...a, ...b].some(isProse) ? null : false;
  const unmatched = new Set(b);
  for (const item of a) {
    const found = anyEqual([...unmatched], (other) => {
      const equal = same(item, other);
      return equal && unmatched.delete(other);
    });
    if (!found) return found;
  }
  return true;
}

function members(structure: Structure): Structure[] {
  return structure.kind === 'list' ? structure.items.flatMap(members) : [structure];
}

/** As `x = 2, y = 5` does, and `x = 2, x = 5` does not. */
function namesUnknowns(items: Structure[]): boolean {
  const names = items.map((item) => (item.kind === 'equation' ? nameOf(item) : null));
  return !names.includes(null) && new Set(names).size === names.length;
}

/** What an equation gives a value to: `x`, `f` for `f(x)`, `\angle ABC`, `(x, y)`. Null where its left side is a formula. */
function nameOf({ left }: Equation): string | null {
  if (left.kind === 'tuple') return 'point';
  if (left.kind !== 'single') return null;
  const name = left.text.replace(/(?<=[a-zA-Z}]) ?\([a-z, ]+\)$/, '').replaceAll(' ', '');
  return /^(?:\p{L}|\\(?!frac|sqrt|cdot)|_\{\w+\}|\([\d,]+\)|')+$/u.test(name) ? name : null;
}

/** The equation only names or works out a value, and is not itself the answer. */
function isWorking(equation: Equation): boolean {
  const { left } = equation;
  return nameOf(equation) !== null || (left.kind === 'single' && !/(?<![\\a-z])[a-z]/i.test(left.amount));
}

function isProse(structure: Structure): boolean {
  if (structure.kind === 'list') return structure.items.some(isProse);
  return (
    structure.kind === 'single' && !structure.number && /\p{L}{3} \p{L}/u.test(structure.amount.replace(/\\\w+/g, ''))
  );
}
