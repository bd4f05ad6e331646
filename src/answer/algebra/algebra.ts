// A bundle of its own, because the parser is half a megabyte and most files never need it. See `load.ts`.
import { approximately, evaluate, isFinite, sameValue, subtract, times, type Numeric, type Point } from './evaluate';
import { parse, type Tree } from './parse';

/**
 * Two expressions are equal if they agree wherever both can be evaluated. The points are fixed, so the verdict and the
 * work are the same on every machine.
 */
const POINTS = 16;
const FEWEST_AGREEMENTS = 3;
const MOST_REMEMBERED = 500;

interface Evaluated {
  tree: Tree;
  /** At each point, or the one value of an expression with no variable. */
  values: Numeric[];
}

/** A gold answer is compared with many traces, and a member of a list with each member of the other. */
const remembered = new Map<string, Evaluated | null>();

/** Whether two expressions in LaTeX are equal. Null where one cannot be read or is too large to work out. */
export function sameExpression(a: string, b: string): boolean | null {
  const [first, second] = [evaluated(a), evaluated(b)];
  if (!first || !second) return null;
  const pairs = comparablePairs(first, second);
  if (pairs.some(([x, y]) => !sameValue(x, y))) return false;
  if (pairs.length >= Math.min(FEWEST_AGREEMENTS, Math.max(first.values.length, second.values.length))) return true;
  return outline(first.tree) === outline(second.tree) || null;
}

/** The sign of the constant that the second expression must be multiplied by to give the first. 0 where there is none. */
export function signOfRatio(a: string, b: string): number | null {
  const [first, second] = [evaluated(a), evaluated(b)];
  if (!first || !second) return null;
  const pairs = comparablePairs(first, second);
  if (pairs.length < FEWEST_AGREEMENTS) return 0;
  const isZero = (value: Numeric) => sameValue(value, subtract(value, value));
  const [x0, y0] = pairs.find(([x, y]) => !isZero(x) && !isZero(y)) ?? [];
  if (!x0 || !y0 || pairs.some(([x, y]) => !sameValue(times(x, y0), times(y, x0)))) return 0;
  return Math.sign(x0.near.div(y0.near).re);
}

/** The real number that an expression with no variable comes to, or null. */
export function realValue(latex: string): number | null {
  const [value, another] = evaluated(latex)?.values ?? [];
  return value && !another && value.near.isFinite() && value.near.im === 0 ? value.near.re : null;
}

function evaluated(latex: string): Evaluated | null {
  if (!remembered.has(latex)) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    const tree = parse(latex);
    remembered.set(latex, tree === null ? null : evaluateEverywhere(tree, latex.length));
  }
  return remembered.get(latex)!;
}

function evaluateEverywhere(tree: Tree, length: number): Evaluated | null {
  const values: Numeric[] = [];
  const point: Point = { index: 0, hasVariables: false, budget: budgetFor(length) };
  for (; point.index < (point.hasVariables ? POINTS : 1); point.index++) {
    const value = evaluate(tree, point);
    if (!value) return null;
    values.push(value);
  }
  return { tree, values };
}

/** In bits of exact results. It grows with the text, so that many short expressions cost no more than one long one. */
function budgetFor(length: number): number {
  return 20_000 + 1000 * length;
}

function comparablePairs(a: Evaluated, b: Evaluated): [Numeric, Numeric][] {
  const count = Math.max(a.values.length, b.values.length);
  const pairs = Array.from({ length: count }, (_, at): [Numeric, Numeric] => [
    a.values[at] ?? a.values[0]!,
    b.values[at] ?? b.values[0]!,
  ]);
  return pairs.filter(([x, y]) => (x.exact && y.exact) || (isFinite(x) && isFinite(y)));
}

const COMMUTATIVE = new Set(['Add', 'Multiply']);

/** An expression with what can be worked out of it worked out, so that `9^{9^9}` and `9^{387420489}` read alike. */
function outline(tree: Tree, point: Point = { index: 0, hasVariables: false, budget: budgetFor(0) }): string {
  if (typeof tree === 'string') return tree;
  point.hasVariables = false;
  const value = evaluate(tree, point);
  if (value && !point.hasVariables && isFinite(value)) return approximately(value);
  const { operator, operands } = tree;
  const parts = operands.map((operand) => outline(operand, point));
  return `${operator}(${(COMMUTATIVE.has(operator) ? parts.sort() : parts).join()})`;
}
