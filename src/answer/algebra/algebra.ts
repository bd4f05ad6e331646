// A bundle of its own, because the parser is half a megabyte and most files never need it. See `load.ts`.
import Fraction from 'fraction.js';
import { comparisonsIn } from './conditions';
import { type Budget, budgetFor, GAP, Point } from './evaluate';
import { approximately, isFinite, type Numeric, realOf, sameValue, subtract, times, UNKNOWN } from './numeric';
import { parse } from './parse';
import type { Tree } from './tree';

/**
 * Two expressions are equal if they agree wherever both can be evaluated. The points are fixed, so the verdict and the
 * work are the same on every machine.
 */
const POINTS = 16;
const FEWEST_AGREEMENTS = 3;
const MOST_REMEMBERED = 500;

/** An expression, with its value at each point. A point is worked out when it is first asked for, since one may decide. */
class Expression {
  readonly isConstant: boolean;
  /** False once it is found to hold something that we do not know, which may be in only one of its cases. */
  isKnown = true;
  private readonly values: Numeric[];
  private readonly budget: Budget;

  constructor(
    readonly tree: Tree,
    private readonly length: number,
  ) {
    this.budget = budgetFor(length);
    const point = new Point(0, this.budget);
    this.values = [this.valueAt(point)];
    this.isConstant = !point.hasVariables;
  }

  /** Points are worked out in order, since they share a budget. */
  at(place: number): Numeric {
    const { values, isConstant, budget } = this;
    while (!isConstant && values.length <= place) values.push(this.valueAt(new Point(values.length, budget)));
    return values[isConstant ? 0 : place]!;
  }

  /** Its value where all its variables have each of these. */
  atEach(places: Fraction[]): Numeric[] {
    const budget = budgetFor(this.length);
    return places.map((place) => this.valueAt(new Point(place, budget)));
  }

  private valueAt(point: Point): Numeric {
    const value = point.evaluate(this.tree);
    this.isKnown &&= value !== null;
    return value ?? UNKNOWN;
  }
}

/** A gold answer is compared with many traces, and a member of a list with each member of the other. */
const remembered = new Map<string, Expression | null>();

/** Whether two expressions in LaTeX are equal. Null where one cannot be read or is too large to work out. */
export function sameExpression(a: string, b: string): boolean | null {
  const [first, second] = [expressionOf(a), expressionOf(b)];
  if (!first || !second) return null;
  const edges = (a + b).includes('\\cases') ? edgesOf([first.tree, second.tree]) : [];
  let agreements = 0;
  let hasGap = false;
  for (const [x, y] of pairsOf(first, second, edges ?? [])) {
    if (!areComparable(x, y)) hasGap ||= (x === GAP && isFinite(y)) || (y === GAP && isFinite(x));
    else if (sameValue(x, y)) agreements++;
    else return false;
  }
  if (!first.isKnown || !second.isKnown) return null;
  const isShown = edges && !hasGap && agreements >= (first.isConstant && second.isConstant ? 1 : FEWEST_AGREEMENTS);
  return isShown || outline(first.tree) === outline(second.tree) || null;
}

/** The sign of the constant that the second expression must be multiplied by to give the first. 0 where there is none. */
export function signOfRatio(a: string, b: string): number | null {
  const [first, second] = [expressionOf(a), expressionOf(b)];
  if (!first || !second || (a + b).includes('\\cases')) return null;
  const pairs = [...pairsOf(first, second, [])].filter(([x, y]) => areComparable(x, y));
  if (pairs.length < FEWEST_AGREEMENTS) return 0;
  const isZero = (value: Numeric) => sameValue(value, subtract(value, value));
  const [x0, y0] = pairs.find(([x, y]) => !isZero(x) && !isZero(y)) ?? [];
  if (!x0 || !y0 || pairs.some(([x, y]) => !sameValue(times(x, y0), times(y, x0)))) return 0;
  return Math.sign(x0.near.div(y0.near).re);
}

/** The real number that an expression with no variable comes to, or null. */
export function realValue(latex: string): number | null {
  const expression = expressionOf(latex);
  const value = expression?.isConstant ? realOf(expression.at(0)) : NaN;
  return Number.isNaN(value) ? null : value;
}

function expressionOf(latex: string): Expression | null {
  if (!remembered.has(latex)) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    const tree = parse(latex);
    const expression = tree === null ? null : new Expression(tree, latex.length);
    remembered.set(latex, expression?.isKnown ? expression : null);
  }
  return remembered.get(latex)!;
}

function* pairsOf(a: Expression, b: Expression, edges: Fraction[]): Generator<[Numeric, Numeric]> {
  for (let place = 0; place < (a.isConstant && b.isConstant ? 1 : POINTS); place++) yield [a.at(place), b.at(place)];
  const [first, second] = [a.atEach(edges), b.atEach(edges)];
  for (const [at, value] of first.entries()) yield [value, second[at]!];
}

function areComparable(x: Numeric, y: Numeric): boolean {
  return (x.exact !== null && y.exact !== null) || (isFinite(x) && isFinite(y));
}

/** Enough in a row to meet each case of a remainder. */
const SMALL_NUMBERS = Array.from({ length: 12 }, (_, n) => new Fraction(n + 1));
const AROUND = [-1, -3 / 7, -1 / 97, 0, 1 / 97, 3 / 7, 1];

/**
 * The places at and around which cases change, since the fixed points would miss them. Null where a condition does not
 * say where that is, as `x^2 < 2` does not.
 */
function edgesOf(trees: Tree[]): Fraction[] | null {
  const edges = [...SMALL_NUMBERS];
  for (const sides of trees.flatMap(comparisonsIn)) {
    for (const side of sides) {
      const expression = new Expression(side, 0);
      const { exact } = expression.at(0);
      if (expression.isConstant && exact) edges.push(...AROUND.map((offset) => exact.add(offset)));
      else if (expression.isConstant || typeof side !== 'string') return null;
    }
  }
  return edges;
}

const COMMUTATIVE = new Set(['Add', 'Multiply']);

/** An expression with what can be worked out of it worked out, so that `9^{9^9}` and `9^{387420489}` read alike. */
function outline(tree: Tree, budget = budgetFor(0)): string {
  if (typeof tree === 'string') return tree;
  const point = new Point(0, budget);
  const value = point.evaluate(tree);
  if (value && !point.hasVariables && isFinite(value)) return approximately(value);
  const { operator, operands } = tree;
  const parts = operands.map((operand) => outline(operand, budget));
  return `${operator}(${(COMMUTATIVE.has(operator) ? parts.sort() : parts).join()})`;
}
