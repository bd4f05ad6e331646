import { add, reduce, subtract, type Value } from '../../problem/value';
import { divide, extend, groupOf, type Group } from './group';
import { isOperator, isPrefix, startsExpression, tokenAt, type Kind, type Prefix, type Token } from './token';
import { isCross, isShareOf, unitEnd } from './units';

/** One side of an equation, evaluated. */
export interface Side {
  /** Token indexes; `to` is exclusive. */
  from: number;
  to: number;
  /** NaN where an operand has no value or the text is not all arithmetic. */
  value: Value;
  operands: Token[];
  operators: number;
  /** The sums and products that it is made of, the outermost last. */
  groups: Group[];
  /** From a closing "mod 10". The value is left unreduced. */
  modulus: number | null;
  /** It ends in an operator whose operand we could not read, as in "3 times something". */
  dangling: boolean;
  /** A number in it had a per cent sign, and counts as hundredths. */
  percent: boolean;
}

/** The group that each prefix opens, and whether its later operands are inverse. */
const PREFIXES: Record<Prefix, [Group['kind'], boolean]> = {
  sumOf: ['sum', false],
  differenceOf: ['sum', true],
  removalOf: ['sum', true],
  productOf: ['product', false],
  quotientOf: ['product', true],
};

const DEEPEST = 32;

function standsAlone({ kind }: Token, { kind: next }: Token): boolean {
  const closed =
    next === 'equals' ||
    next === 'stop' ||
    next === 'newline' ||
    next === 'is' ||
    next === 'comma' ||
    next === 'and' ||
    next === 'colon' ||
    next === 'semicolon';
  return closed && (kind === 'name' || kind === 'number' || kind === 'symbol');
}

/** A recursive-descent evaluator. It never backs up over what it has parsed, so reading a text is linear. */
export class ExpressionReader {
  private at = 0;
  private depth = 0;
  private lists = 0;
  private side!: Side;

  constructor(
    private readonly tokens: Token[],
    /** The value of a name or a symbol, or NaN. */
    private readonly valueOf: (token: Token) => Value,
  ) {}

  /** The longest expression that starts at `from`. It has no operands where none starts there. */
  read(from: number): Side {
    const side: Side = {
      from,
      to: from,
      value: NaN,
      operands: [],
      operators: 0,
      groups: [],
      modulus: null,
      dangling: false,
      percent: false,
    };
    this.side = side;
    this.at = from;
    side.value = this.sum();
    for (; this.peek().kind === 'mod'; this.at++) side.modulus = Number(this.peek().value) || null;
    side.to = this.at;
    if (this.peek().kind === 'more') side.dangling = true;
    return side;
  }

  private sum(): Value {
    // Most expressions are one operand with nothing after it, and need no descent.
    if (standsAlone(this.peek(), this.peek(1))) return this.operand();
    const first = this.product();
    let group: Group | undefined;
    for (;;) {
      const { kind } = this.peek();
      if ((kind !== 'plus' && kind !== 'minus' && kind !== 'lessThan') || !this.takeOperator()) break;
      const next = this.product();
      if (kind === 'lessThan') group = extend(groupOf('sum', next), group?.value ?? first, true);
      else group = extend(group ?? groupOf('sum', first), next, kind === 'minus');
    }
    return group ? this.close(group) : first;
  }

  private product(): Value {
    const first = this.power();
    let group: Group | undefined;
    for (;;) {
      const token = this.peek();
      const signed =
        token.kind === 'times' ||
        token.kind === 'divide' ||
        isCross(this.tokens, this.at) ||
        isShareOf(this.tokens, this.at, group?.value ?? first);
      if (signed ? !this.takeOperator() : !this.isJuxtaposed(token)) break;
      if (!signed) this.side.operators++;
      group = extend(group ?? groupOf('product', first), this.power(), token.kind === 'divide');
    }
    return group ? this.close(group) : first;
  }

  private close(group: Group): Value {
    this.side.groups.push(group);
    return group.value;
  }

  private power(): Value {
    const base = this.operand();
    this.skipUnit();
    if (this.peek().kind !== 'power' || !this.takeOperator()) return base;
    return Number(base) ** Number(this.operand());
  }

  private operand(): Value {
    const token = this.peek();
    if (!startsExpression(token) || this.depth > DEEPEST) return NaN;
    this.at++;
    if (token.kind === 'number') return this.number(token);
    if (token.kind === 'name' || token.kind === 'symbol') {
      this.side.operands.push(token);
      return this.valueOf(token);
    }
    this.depth++;
    const value = this.nested(token.kind);
    this.depth--;
    return value;
  }

  private nested(kind: Kind): Value {
    if (kind === 'minus') return subtract(0, this.operand());
    if (kind === 'boxed') return this.operand();
    if (isPrefix(kind)) {
      this.lists++;
      const value = this.list(kind);
      this.lists--;
      return value;
    }
    if (kind === 'fraction') {
      this.side.operators++;
      return this.close(extend(groupOf('product', this.operand()), this.operand(), true));
    }
    let value = this.sum();
    if (this.peek().kind === 'mod') value = reduce(value, Number(this.tokens[this.at++]!.value) || null);
    if (this.peek().kind === 'close') this.at++;
    else if (this.tokens[this.side.from]!.kind !== 'open' || this.depth > 1) value = NaN;
    return value;
  }

  private number(token: Token): Value {
    this.side.operands.push(token);
    const next = this.peek();
    if (next.kind === 'percent') {
      this.at++;
      this.side.percent = true;
      return divide(token.value, 100);
    }
    // A mixed number: "2 1/2" or "2\frac{1}{2}".
    if (next.kind === 'fraction') return add(token.value, this.operand());
    if (next.kind !== 'number' || this.peek(1).kind !== 'divide' || !(next.value < this.peek(2).value))
      return token.value;
    this.at += 3;
    return add(token.value, divide(next.value, this.peek(-1).value));
  }

  /** The operands of "the sum of A, B and C" or "dividing A by B". */
  private list(prefix: Prefix): Value {
    const [kind, inverse] = PREFIXES[prefix];
    let group = groupOf(kind, this.product());
    for (;;) {
      const comma = this.peek().kind === 'comma' ? 1 : 0;
      const last = this.peek(comma).kind === 'and' || this.peek(comma).kind === 'to';
      const width = comma + Number(last);
      if (width === 0 || !startsExpression(this.peek(width))) break;
      this.at += width;
      this.side.operators++;
      const next = this.product();
      group = prefix === 'removalOf' ? extend(groupOf(kind, next), group.value, true) : extend(group, next, inverse);
      if (last) return this.close(group);
    }
    this.side.operators++;
    this.side.dangling = true;
    return NaN;
  }

  private takeOperator(): boolean {
    if (!startsExpression(this.peek(1))) {
      // A dash before a word is punctuation.
      if (this.peek().kind !== 'minus') this.side.dangling = true;
      return false;
    }
    this.at++;
    this.side.operators++;
    return true;
  }

  private skipUnit(): void {
    if (this.isJuxtaposed(this.peek())) return;
    const at = unitEnd(this.tokens, this.at, this.valueOf);
    if (at === this.at) return;
    const next = tokenAt(this.tokens, at);
    const { kind } = next;
    // A unit is passed over only where the arithmetic goes on after it. After a lone number, "=" is the next equation's.
    const goesOn =
      isOperator(next) || isCross(this.tokens, at)
        ? startsExpression(tokenAt(this.tokens, at + 1))
        : kind === 'about' ||
          (kind === 'equals' && this.side.operators > 0) ||
          (kind === 'close' && this.depth > 0) ||
          (this.lists > 0 && (kind === 'and' || kind === 'to' || kind === 'is'));
    if (goesOn) this.at = at;
  }

  /** "5L", "5 L", "3(4 + 1)" and "(2)(3)". */
  private isJuxtaposed(token: Token): boolean {
    const before = this.peek(-1);
    if (before.kind !== 'number' && before.kind !== 'close') return false;
    const gap = token.start - before.end;
    // After a space, a plain letter with no value is a unit.
    const subscripted = token.stem === token.spelling;
    return token.kind === 'symbol'
      ? gap === 0 || (gap <= 2 && (subscripted || !Number.isNaN(this.valueOf(token))))
      : token.kind === 'open' && gap === 0;
  }

  private peek(ahead = 0): Token {
    return tokenAt(this.tokens, this.at + ahead);
  }
}
