import Fraction from 'fraction.js';
import { readNumeral } from '../compare/numerals';
import { integral, limit, series } from './calculus';
import { holds } from './conditions';
import * as numeric from './numeric';
import { CONSTANTS, exactly, type Numeric, type Operator, OPERATORS, realOf, UNKNOWN, whole } from './numeric';
import type { Tree } from './tree';

/** How much more work one expression may take. It grows with the text, so that many short ones cost no more than a long one. */
export interface Budget {
  /** Of exact results. */
  bits: number;
  /** Operations within sums, integrals and limits. One on a long number counts for many. */
  steps: number;
}

export function budgetFor(length: number): Budget {
  return { bits: 20_000 + 1000 * length, steps: 500 * length };
}

/** The value of cases of which none applies. */
export const GAP: Numeric = { ...UNKNOWN };

/** In bits: what each term of a sum may spend however little is left, so that `(-1)^k` stays exact. */
const BITS_A_TERM = 128;
/** These count things, so cases need not say what happens at a fraction or below 1. */
const COUNTERS = ['k', 'm', 'n'];

const ROUGH: Record<string, Operator> = {
  Add: (...terms) => terms.reduce(numeric.addRoughly),
  Subtract: (a, b) => numeric.addRoughly(a, numeric.negate(b)),
};

/** Thrown at something that we do not know. */
class Unreadable extends Error {}

/** One assignment of values to variables: the one with this number, or one value for them all. */
export class Point {
  /** Something that was evaluated here has a variable. */
  hasVariables = false;
  private countsNothing = false;
  private isRough = false;
  /** The indexes of the sums, and the like, that are being worked out. */
  private bound = new Map<string, Numeric>();

  constructor(
    private readonly place: number | Fraction,
    private readonly budget: Budget,
  ) {}

  /** Null where the expression holds something that we do not know. */
  evaluate(tree: Tree): Numeric | null {
    try {
      return this.valueOf(tree);
    } catch (error) {
      if (error instanceof Unreadable) return null;
      throw error;
    }
  }

  private valueOf(tree: Tree): Numeric {
    if (this.bound.size > 0 && --this.budget.steps < 0) return UNKNOWN;
    if (typeof tree === 'string') return this.leaf(tree);
    const { operator: name, operands } = tree;
    if (name === 'Cases') return this.chosenCase(operands);
    if (name === 'Sum' || name === 'Product') return this.repeated(name, operands);
    if (name === 'Integral' || name === 'Limit') return this.approached(name, operands);
    const operator = Object.hasOwn(OPERATORS, name) ? (this.isRough && ROUGH[name]) || OPERATORS[name]! : null;
    if (!operator || operands.length < Math.max(1, operator.length)) throw new Unreadable();
    return this.apply(
      operator,
      operands.map((operand) => this.valueOf(operand)),
    );
  }

  private apply(operator: Operator, operands: Numeric[]): Numeric {
    const value = operator(...(this.budget.bits > 0 ? operands : operands.map((one) => ({ ...one, exact: null }))));
    const bits = value.exact ? numeric.bitsOf(value.exact) : 0;
    this.budget.bits -= bits;
    if (this.bound.size > 0) this.budget.steps -= Math.floor(bits / BITS_A_TERM) ** 2;
    // Where variables are negative, √a√b and √(ab) part ways over a point that no problem means.
    const leavesReals = value.near.im !== 0 && operands.every(({ near }) => near.im === 0);
    return leavesReals && this.hasNegatives ? UNKNOWN : value;
  }

  private leaf(text: string): Numeric {
    if (/^[-\d.]/.test(text)) {
      const number = readNumeral(text);
      return number ? exactly(number) : UNKNOWN;
    }
    const known = this.bound.get(text) ?? (Object.hasOwn(CONSTANTS, text) ? CONSTANTS[text] : undefined);
    if (known) return known;
    // The parser's own names, such as Nothing and PositiveInfinity, are capitalised words.
    if (!/^(?:\p{L}(?:sub\w+)?|[a-z]+)$/u.test(text)) throw new Unreadable();
    this.hasVariables = true;
    // Each term of a sum has an `a_k` of its own.
    const name = text.replace(/(?<=sub)\w+/, (index) => this.bound.get(index)?.near.toString() ?? index);
    const value = typeof this.place === 'number' ? variableAt(name, this.place, this.hasNegatives) : this.place;
    if (!COUNTERS.includes(text)) return exactly(value);
    this.countsNothing ||= value.lt(1);
    return value.d === 1n ? exactly(value) : UNKNOWN;
  }

  private get hasNegatives(): boolean {
    return typeof this.place === 'number' ? this.place % 2 === 1 : this.place.lt(0);
  }

  /** The operands are each value and then its condition. */
  private chosenCase(operands: Tree[]): Numeric {
    for (let at = 0; at < operands.length; at += 2) {
      const applies = holds(operands[at + 1]!, (side) => this.valueOf(side));
      if (applies !== false) return applies ? this.valueOf(operands[at]!) : UNKNOWN;
    }
    return this.countsNothing ? UNKNOWN : GAP;
  }

  private repeated(name: 'Sum' | 'Product', [body, index, from, to]: Tree[]): Numeric {
    const first = this.integerOf(from!);
    const term = this.functionOf(body!, index as string, to === 'PositiveInfinity');
    if (to === 'PositiveInfinity') return series((count) => realOf(term(whole(first + count))), name);
    const last = this.integerOf(to!);
    if (!(last >= first - 1 && last - first < this.budget.steps)) return UNKNOWN;
    const operator = name === 'Sum' ? numeric.add : numeric.times;
    let result = whole(name === 'Sum' ? 0 : 1);
    for (let at = first; at <= last; at++) result = this.apply(operator, [result, term(whole(at))]);
    return result;
  }

  private approached(name: 'Integral' | 'Limit', [body, variable, ...bounds]: Tree[]): Numeric {
    const at = this.functionOf(body!, variable as string, true);
    const [first = NaN, second = NaN] = bounds.map((bound) => this.boundOf(bound));
    const f = (x: number) => realOf(at(Number.isInteger(x) ? whole(x) : numeric.estimated(x, 0)));
    return name === 'Integral' ? integral(f, first, second) : limit(f, first, second);
  }

  private functionOf(body: Tree, variable: string, isRough: boolean): (x: Numeric) => Numeric {
    return (x) => {
      const outer = { bound: this.bound, isRough: this.isRough };
      this.bound = new Map(outer.bound).set(variable, x);
      this.isRough ||= isRough;
      const { bits } = this.budget;
      this.budget.bits = Math.max(bits, BITS_A_TERM);
      const value = this.valueOf(body);
      this.budget.bits = Math.min(bits, this.budget.bits);
      Object.assign(this, outer);
      return value;
    };
  }

  /** NaN for anything else. */
  private integerOf(tree: Tree): number {
    const { exact } = this.valueOf(tree);
    return exact?.d === 1n && Number.isSafeInteger(exact.valueOf()) ? exact.valueOf() : NaN;
  }

  private boundOf(tree: Tree): number {
    if (tree === 'PositiveInfinity' || tree === 'NegativeInfinity') return tree[0] === 'P' ? Infinity : -Infinity;
    return realOf(this.valueOf(tree));
  }
}

/** By custom x, y, z, t and Greek letters are real, and the others may well count things, as in `n!` and `(-1)^k`. */
function variableAt(name: string, place: number, mayBeNegative: boolean): Fraction {
  let hash = Math.imul(place + 1, 0x9e3779b1);
  for (const character of name) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35) >>> 0;
  }
  const sign = mayBeNegative && (hash >>> 8) % 2 === 0 ? -1 : 1;
  const [letter = ''] = name.split('sub');
  const isReal = letter.length > 1 || 'xyzt'.includes(letter);
  const spread = hash >>> 12;
  return isReal ? new Fraction(sign * (1 + (spread % 400)), 97) : new Fraction(sign * (2 + (spread % 23)));
}
