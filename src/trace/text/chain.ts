import type { Span } from '../../problem/graph';
import type { Value } from '../../problem/value';
import { ExpressionReader, type Side } from './expression';
import { startsExpression, endsSentence, isOperator, tokenAt, type Token } from './token';

/** Expressions joined by "=", "is", "→" and the like. A lone expression is a chain of one. */
export interface Chain extends Span {
  sides: Side[];
  /** Token indexes; `to` is exclusive. */
  from: number;
  to: number;
  /** It has an equals sign, and not only words for one. */
  equation: boolean;
}

/** The operand of a side that is nothing else. */
export function loneOperand(side: Side): Token | null {
  return side.operators === 0 && side.operands.length === 1 ? side.operands[0]! : null;
}

export function isNumber(side: Side): boolean {
  return loneOperand(side)?.kind === 'number';
}

export class ChainReader {
  private readonly expressions: ExpressionReader;

  constructor(
    private readonly tokens: Token[],
    valueOf: (token: Token) => Value,
    /** Lets ", so 2" carry on a chain whose value is yet to be reduced. */
    private readonly isUnreduced: (value: Value) => boolean = () => false,
  ) {
    this.expressions = new ExpressionReader(tokens, valueOf);
  }

  /** The chain that starts at `from`. Where none does, it has no sides, and `to` is where to try next. */
  read(from: number): Chain {
    const { tokens } = this;
    let side = this.expressions.read(from);
    const chain: Chain = {
      sides: [],
      from,
      to: Math.max(side.to, from + 1),
      equation: false,
      start: tokens[from]!.start,
      end: 0,
    };
    if (side.operands.length === 0) return chain;
    // What came before the operator was not arithmetic, so this is only the tail of a side.
    if (isOperator(tokenAt(tokens, from - 1))) {
      side.operators++;
      side.value = NaN;
    }
    chain.sides.push(side);
    for (let at = this.linkEnd(side, from); at > 0; at = this.linkEnd(side, from)) {
      const link = tokens[side.to]!;
      const next = this.expressions.read(at);
      if (next.operands.length === 0) break;
      chain.equation ||= link.kind === 'equals' || link.kind === 'about';
      chain.sides.push((side = next));
    }
    chain.to = side.to;
    chain.end = tokens[side.to - 1]!.end;
    return chain;
  }

  /** Where the next side starts, or 0 if the chain ends here. */
  private linkEnd(side: Side, from: number): number {
    const { tokens } = this;
    const link = tokenAt(tokens, side.to);
    if (endsSentence(link) || link.kind === 'word') return 0;
    let at = side.to + 1;
    const second = tokenAt(tokens, at).kind;
    if ((link.kind === 'is' || link.kind === 'colon' || link.kind === 'bar') && (second === 'is' || second === 'colon'))
      at++;
    const follows = startsExpression(tokenAt(tokens, at));
    if (link.kind === 'equals' || link.kind === 'about') return follows ? at : 0;
    const number = isNumber(side);
    // A table's next cell carries on a calculation, but two plain numbers are two columns.
    if (link.kind === 'bar') return follows && (!number || tokenAt(tokens, side.from - 1).kind === 'equals') ? at : 0;
    if (link.kind === 'is' && follows && (!number || side.modulus !== null)) return at;
    if (link.kind === 'colon') return follows && !number && side.operators === 0 ? at : 0;
    if (link.kind === 'arrow') {
      const substitutes = tokenAt(tokens, at).kind === 'number' && side.operands.some(({ kind }) => kind !== 'number');
      return substitutes || this.isClosingNumber(at) ? at : 0;
    }
    const described = side.from === from && loneOperand(side)?.kind === 'name';
    if (!described && (!number || !this.isUnreduced(side.value))) return 0;

    at = side.to + (link.kind === 'comma' ? 1 : 0);
    // "…the Lidls, which is 2".
    if (described)
      return tokenAt(tokens, at).kind === 'it' && tokenAt(tokens, at + 1).kind === 'is' && this.isClosingNumber(at + 2)
        ? at + 2
        : 0;
    const words = at;
    while (at < words + 3 && ['so', 'it', 'is'].includes(tokenAt(tokens, at).kind)) at++;
    return at > words && this.isClosingNumber(at) && !this.isUnreduced(tokens[at]!.value) ? at : 0;
  }

  private isClosingNumber(at: number): boolean {
    const sign = tokenAt(this.tokens, at).kind === 'minus' ? 1 : 0;
    const next = tokenAt(this.tokens, at + sign + 1);
    if (tokenAt(this.tokens, at + sign).kind !== 'number') return false;
    if (next.kind === 'mod') return tokenAt(this.tokens, at + sign + 2).kind !== 'equals';
    return (
      endsSentence(next) ||
      next.kind === 'comma' ||
      next.kind === 'semicolon' ||
      next.kind === 'bar' ||
      next.kind === 'open' ||
      next.kind === 'arrow'
    );
  }
}
