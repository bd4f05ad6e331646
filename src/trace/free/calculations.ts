import type { Span } from '../../problem/graph';
import { congruent, isKnown, type Value } from '../../problem/value';
import { sameNumber } from '../grading';
import { ChainReader, isNumber, loneOperand, type Chain } from '../text/chain';
import type { Side } from '../text/expression';
import type { Group } from '../text/group';
import { startsExpression, endsSentence, tokenAt, type Token } from '../text/token';
import { agrees, isFraction } from './agreement';

/** Arithmetic and the result that the text gives it. */
export interface Calculation extends Span {
  value: Value;
  /** The numbers that go in, as written. */
  inputs: Value[];

  /** Values on the way to the result. */
  partials: Value[];
  /** The sums and products that it is made of, the outermost last. */
  groups: Group[];
  /** Whether the arithmetic holds; null where we could not evaluate it. */
  sound: boolean | null;
  /** Where it does not hold, what the arithmetic gives and what the text says. */
  slip: [actual: Value, written: Value] | null;
  /** Which sentence of the text it is in. */
  sentence: number;
}

/** A number that the text states outside any calculation. */
export interface Statement extends Span {
  value: Value;
  sentence: number;
  /** It stands in an equation that we could not evaluate. */
  algebraic: boolean;
}

export interface Arithmetic {
  calculations: Calculation[];
  statements: Statement[];
  equations: number;
  unread: number;
}

/** Finds every calculation in a text, and checks it. */
export function readArithmetic(tokens: Token[], modulus: number | null): Arithmetic {
  const found: Arithmetic = { calculations: [], statements: [], equations: 0, unread: 0 };
  const symbols = new Map<number, Value>();
  const chains = new ChainReader(tokens, (token) => symbols.get(token.spelling) ?? NaN);
  let sentence = 0;
  for (let at = 0; at < tokens.length;) {
    const token = tokens[at]!;
    if (!startsExpression(token)) {
      if (endsSentence(token)) sentence++;
      at++;
      continue;
    }
    const chain = chains.read(at);
    at = chain.to;
    if (chain.sides.length === 0) continue;
    const before = found.calculations.length;
    addCalculations(chain);
    const read = found.calculations.length > before;
    if (!read) addStatements(chain);
    if (!chain.equation) continue;
    const head = loneOperand(chain.sides[0]!);
    const last = chain.sides.at(-1)!;
    if (head?.kind === 'symbol') symbols.set(head.spelling, isNumber(last) ? last.value : NaN);
    found.equations++;
    if (!read && !chain.sides.every((side) => side.operators === 0)) found.unread++;
  }
  return found;

  function addCalculations({ sides, start }: Chain): void {
    let from = 0;
    for (let i = 1; i < sides.length; i++) {
      const side = sides[i]!;
      const next = sides[i + 1];
      const first = side.operands[0]!;
      // In "2 × 3 = 6 + 1 = 7" the 6 both ends one calculation and starts the next.
      const runsOn =
        side.operators > 0 &&
        first.kind === 'number' &&
        sides[i - 1]!.operators > 0 &&
        sameNumber(sides[i - 1]!.value, first.value) &&
        !sameNumber(side.value, first.value);
      const result = isNumber(side) || (!next && isFraction(side, tokens));
      if (!runsOn && !(result && (!next || !isNumber(next)))) continue;
      const ending = runsOn
        ? { ...side, value: first.value, operands: [first], operators: 0, to: tokens.indexOf(first, side.from) + 1 }
        : side;
      const working = [...sides.slice(from, i), ending];
      const floor = found.calculations.at(-1)?.end ?? 0;
      // "2x + 3 = 9" sets up an equation, and works nothing out.
      if (working.slice(0, -1).some((each) => each.operators > 0 && !(working.length === 2 && isAlgebra(each)))) {
        found.calculations.push(
          calculationOf(working, Math.max(floor, from === 0 ? start : tokens[sides[from]!.from]!.start)),
        );
      }
      from = runsOn ? i : i + 1;
    }
  }

  function calculationOf(sides: Side[], start: number): Calculation {
    const last = sides.at(-1)!;
    const within = sides.find((side) => side.modulus)?.modulus ?? modulus;
    let sound: boolean | null = null;
    let slip: Calculation['slip'] = null;
    for (let i = 1; i < sides.length && !slip; i++) {
      const [left, right] = [sides[i - 1]!, sides[i]!];
      if (!isKnown(left.value) || !isKnown(right.value)) continue;
      const holds = within && congruent(left.value, right.value, within) ? true : agrees(left, right, tokens);
      if (holds === false) slip = [left.value, right.value];
      sound = holds ?? sound;
    }
    const inputs: Value[] = [];
    const partials: Value[] = [];
    let groups: Group[] = [];
    for (const side of sides) {
      if (side === last) break;
      for (const token of side.operands) {
        const input = token.kind === 'number' ? token.value : (symbols.get(token.spelling) ?? NaN);
        if (isKnown(input)) inputs.push(input);
      }
      for (const group of side.groups) if (isKnown(group.value)) partials.push(group.value);
      if (groups.length === 0 && isKnown(side.value)) groups = side.groups;
    }
    const value = last.percent && isNumber(last) ? last.operands[0]!.value : last.value;

    const end = tokens[last.to - 1]!.end;
    return { start, end, value, inputs, partials, groups, sound, slip, sentence };
  }

  function addStatements({ sides, equation }: Chain): void {
    const worked = sides.some(({ operators }) => operators > 0);
    for (const side of sides) {
      const algebraic = worked && (equation || tokenAt(tokens, side.to).kind === 'equals');
      for (const { kind, value, start, end } of side.operands)
        if (kind === 'number') found.statements.push({ start, end, value, sentence, algebraic });
      if (side.operators > 0 && isKnown(side.value)) {
        found.statements.push({
          start: tokens[side.from]!.start,
          end: tokens[side.to - 1]!.end,
          value: side.value,
          sentence,
          algebraic,
        });
      }
    }
  }

  function isAlgebra({ value, operands }: Side): boolean {
    return !isKnown(value) && operands.some(({ kind }) => kind === 'symbol');
  }
}
