import { isKnown, parseValue, type Value } from '../../problem/value';
import { algebra } from '../algebra/load';
import { LONGEST_ANSWER } from '../answer';
import { splitOutside } from '../brackets';
import { allEqual, anyEqual, type Equality } from './equality';
import { tidy } from './notation';
import { sameSingle } from './singles';
import { readStructures, type Equation, type Inequality, type List, type Structure, type Tuple } from './structure';
import { isSentence } from './words';

const INTEGER = /^(?:0|-?[1-9]\d*)$/;
/** "…, where c is a constant". An answer may add one, but not leave out the gold answer's. */
const QUALIFIER = /,? (?:where|for (?:all|any|some|every)|\\forall) .*|,? (?:when|at) [a-z] ?=[^,]*$/;

/**
 * Whether an answer equals the expected one, in any notation. Null where one of them could not be read. The order
 * matters only in that an answer may say more: `2 + 4 = 6` answers `6`, but `6` does not answer `x + y = 6`.
 */
export function sameAnswer(answer: string | Value, expected: string | Value, problem = ''): Equality {
  const [a, b] = [String(answer), String(expected)];
  if (a === b) return true;
  if (INTEGER.test(a) && INTEGER.test(b)) return false;
  if (Math.max(a.length, b.length) > LONGEST_ANSWER) return null;
  const [given, wanted] = [tidy(a, problem), tidy(b, problem)];
  if (given === wanted) return given !== '';
  if (hasDecimalComma(given, wanted) || hasDecimalComma(wanted, given)) return true;
  if (leavesUnworked(given, wanted, problem)) return false;
  const readings = readStructures(QUALIFIER.test(wanted) ? given : given.replace(QUALIFIER, ''));
  return anyEqual(readStructures(wanted), (one) => anyEqual(readings, (reading) => same(reading, one)));
}

/** "3,5" may be two values, so it is 3.5 only beside that number. */
function hasDecimalComma(text: string, other: string): boolean {
  return /^-?\d+,\d\d?$/.test(text) && other.includes('.') && Number(text.replace(',', '.')) === Number(other);
}

/** The operations that a problem may ask for, and the words for them. */
const OPERATIONS = {
  '\\sum': /sum\b|sum_|series/i,
  '\\prod': /prod/i,
  '\\int': /\\int|integra[lt]/i,
  '\\lim': /\\lim|limit/i,
};

/** To write down the sum that the problem asks for is not to work it out. */
function leavesUnworked(given: string, wanted: string, problem: string): boolean {
  return Object.entries(OPERATIONS).some(
    ([command, asked]) =>
      given.includes(command) &&
      !wanted.includes(command) &&
      asked.test(problem) &&
      splitOutside(given, /=/g).pieces.at(-1)!.includes(command),
  );
}

/** The number that a written answer comes to, or else its text. */
export function valueOf(written: string, problem = ''): Value | string {
  const value = INTEGER.test(written) ? parseValue(written) : numberIn(written, problem);
  return isKnown(value) ? value : written;
}

function numberIn(written: string, problem: string): Value {
  if (written.length > LONGEST_ANSWER) return NaN;
  const structure = readStructures(tidy(written, problem))[0]!;
  const result = structure.kind === 'equation' && isWorking(structure) ? structure.rights[0]! : structure;
  if (result.kind !== 'single' || !result.number) return NaN;
  return result.number.d === 1n ? parseValue(result.number.toFraction()) : result.number.valueOf();
}

function same(a: Structure, b: Structure): Equality {
  if (a.kind === 'single' && b.kind === 'single') return sameSingle(a, b);
  if (a.kind === 'equation' && b.kind === 'equation') return sameEquation(a, b);
  if (a.kind === 'inequality' && b.kind === 'inequality') return sameInequality(a, b);
  if (a.kind === 'equation') return !isUnsolved(a) && anyEqual(a.rights, (side) => same(side, b));
  if (b.kind === 'equation') return isWorking(b) && anyEqual(b.rights, (side) => same(a, side));
  if ('items' in a && 'items' in b) return sameItems(a, b);
  if (isProse(a) || isProse(b)) return null;
  // "1/2 or 0.5" is one value twice.
  return a.kind === 'list' && allEqual(a.items, (item) => same(item, b));
}

function sameItems(a: List | Tuple, b: List | Tuple): Equality {
  if (a.kind === 'tuple' && b.kind === 'tuple') {
    const mayBeInterval = a.items.length === 2 && a.brackets && b.brackets;
    return (!mayBeInterval || a.brackets === b.brackets) && inOrder(a.items, b.items);
  }
  // Bare values are taken in the order of the point, or of the unknowns that the gold answer names.
  if (a.kind !== b.kind) return ![a, b].some((one) => one.kind === 'list' && one.isSet) && inOrder(a.items, b.items);
  if (namesUnknowns(b.items) && !namesUnknowns(a.items)) return inOrder(a.items, b.items);
  return a.items.length === b.items.length ? inAnyOrder(a.items, b.items) : inAnyOrder(members(a), members(b));
}

function sameEquation(a: Equation, b: Equation): Equality {
  const name = nameOf(a);
  if (name !== null && name === nameOf(b)) {
    const [argument, wanted] = [argumentOf(a), argumentOf(b)];
    const rights = argument && wanted && argument !== wanted ? renamed(a.rights, argument, wanted) : a.rights;
    return anyEqual(rights, (side) => anyEqual(b.rights, (one) => same(side, one)));
  }
  const [first, second] = [a, b].map(({ left, rights: [right] }) =>
    left.kind === 'single' && right?.kind === 'single' ? difference(left.amount, right.amount) : null,
  );
  if (!first || !second) return same(a.left, b.left) && same(a.rights[0]!, b.rights[0]!);
  const sign = algebra().signOfRatio(first, second);
  return sign === null ? same(a.left, b.left) && same(a.rights[0]!, b.rights[0]!) : sign !== 0;
}

function sameInequality(a: Inequality, b: Inequality): Equality {
  if (a.signs.join('') !== b.signs.join('')) return false;
  return allEqual(a.signs, (relation, at) => {
    const [first, second] = [a, b].map(({ sides }) => difference(sides[at]!, sides[at + 1]!));
    const sign = first === second ? 1 : algebra().signOfRatio(first!, second!);
    return sign === null ? null : sign > 0 || (sign < 0 && relation === '≠');
  });
}

function difference(left: string, right: string): string {
  return `(${left})-(${right})`;
}

function inOrder(a: Structure[], b: Structure[]): Equality {
  return a.length === b.length && allEqual(a, (item, at) => same(item, b[at]!));
}

function inAnyOrder(a: Structure[], b: Structure[]): Equality {
  if (a.length !== b.length) return [...a, ...b].some(isProse) ? null : false;
  const unmatched = new Set(b);
  return allEqual(a, (item) => anyEqual(unmatched, (other) => same(item, other) && unmatched.delete(other)));
}

function members(structure: Structure): Structure[] {
  return structure.kind === 'list' ? structure.items.flatMap(members) : [structure];
}

/** As `x = 2, y = 5` does. The roots `x = 2, x = 5` and `x_1 = 2, x_2 = 5` have no order. */
function namesUnknowns(items: Structure[]): boolean {
  const names = items.map((item) => (item.kind === 'equation' ? nameOf(item)?.replace(/^([xz])_.*/, '$1') : null));
  return names.every(Boolean) && new Set(names).size === names.length;
}

/** Letters, Greek ones, subscripts, numbers in brackets and the bars of `|AB|`, with no operator between them. */
const NAME = /^(?:\p{L}|\\(?!frac|sqrt|cdot)|_\{\w+\}|\([\d,]+\)|['|[\]])+$/u;
const ARGUMENTS = /(?<=[a-zA-Z}']) ?\(([a-z, ]+)\)$/;

/** What an equation gives a value to: `x`, `f` for `f(x)`, `\angle ABC`, `(x, y)`. Null where its left side is a formula. */
function nameOf({ left }: Equation): string | null {
  if (left.kind === 'tuple') return left.items.map((item) => (item.kind === 'single' ? item.text : '')).join();
  const name = left.kind === 'single' ? left.text.replace(ARGUMENTS, '').replaceAll(' ', '') : '';
  return NAME.test(name) ? name : null;
}

function argumentOf({ left }: Equation): string | undefined {
  return left.kind === 'single' ? ARGUMENTS.exec(left.text)?.[1]?.match(/^[a-z]$/)?.[0] : undefined;
}

/** `f(y) = y + 1` is `f(x) = x + 1`. */
function renamed(sides: Structure[], from: string, to: string): Structure[] {
  const swap = (token: string) => (token === from ? to : token === to ? from : token);
  return sides.flatMap((side) =>
    side.kind === 'single' ? readStructures(side.text.replace(/\\[a-z]+|[a-z]/g, swap)) : side,
  );
}

/** The equation only names or works out a value, and is not itself the answer. */
function isWorking(equation: Equation): boolean {
  const { left } = equation;
  return nameOf(equation) !== null || (left.kind === 'single' && !/[a-z]/i.test(left.amount.replace(/\\[a-z]+/g, '')));
}

/** `x^2 - 5x + 6 = 0` does not say that anything asked for is 0. */
function isUnsolved(equation: Equation): boolean {
  const {
    left,
    rights: [right],
  } = equation;
  return (
    left.kind === 'single' &&
    left.text.includes('^') &&
    right?.kind === 'single' &&
    right.text === '0' &&
    !isWorking(equation)
  );
}

function isProse(structure: Structure): boolean {
  if (structure.kind === 'list') return structure.items.some(isProse);
  return structure.kind === 'single' && isSentence(structure.amount);
}
