import type { Span } from '../../../problem/graph';
import { isKnown, type Value } from '../../../problem/value';
import { moodOf } from '../../claims/mood';
import { isFigure, resultOf } from '../../claims/result';
import { type Chain, isEquation, isNamed, isNumber, sentencesOf } from '../../text/chains';
import { evaluate, type Exact, type Expression, valueOfExact } from '../../text/expression';
import type { Side } from '../../text/parser';
import { isLink, Kind, type Tokens } from '../../text/tokens';
import { prove, type Proof } from './proof';

/** Arithmetic and the result that the text gives it. */
export interface Calculation extends Span, Proof {
  value: Value;
  /** The numbers that go in, as written. */
  inputs: Value[];
  /** Values on the way to the result. */
  partials: Value[];
  /** The sums and products that it is made of, the outermost last. */
  groups: OperandRun[];
}

/** A run of additions and subtractions, or of multiplications and divisions. */
export interface OperandRun {
  kind: 'sum' | 'product';
  /** What is added or multiplied, and what is subtracted or divided by. */
  direct: Value[];
  inverse: Value[];
  value: Value;
}

/** A number that the text states outside any calculation. */
export interface Statement extends Span {
  value: Value;
  /** Which sentence of the text it is in. */
  sentence: number;
  /** It stands in an equation that we could not evaluate. */
  algebraic: boolean;
}

/** A number that a sentence arrives at or offers, as against an operand. Its span is the number alone. */
export interface Result extends Span {
  value: Value;
  /** It ends a calculation, or else follows "=" or "is". */
  worked: boolean;
  linked: boolean;
}

export interface Arithmetic {
  results: Result[];
  calculations: Calculation[];
  statements: Statement[];
  equations: number;
  /** The equations that are algebra, or otherwise no calculation. */
  unread: number;
}

const MOST_MODULI = 4;

/** Finds every calculation in a text, and checks it. `moduli` are those that may be in force from the start. */
export function readArithmetic(tokens: Tokens, moduli: number[]): Arithmetic {
  const found: Arithmetic = { results: [], calculations: [], statements: [], equations: 0, unread: 0 };
  const symbols = new Map<number, Exact | null>();
  const valueOf = ({ operation, at }: Expression) =>
    operation === 'symbol' ? (symbols.get(tokens.values[at]!) ?? null) : null;
  moduli = [...moduli];

  sentencesOf(tokens).forEach((sentence, index) => {
    for (let at = sentence.from; at < sentence.to; at++) {
      const modulus = tokens.kinds[at] === Kind.Mod ? tokens.values[at]! : NaN;
      if (modulus > 1 && !moduli.includes(modulus) && moduli.unshift(modulus) > MOST_MODULI) moduli.pop();
    }
    for (const chain of sentence.chains) {
      const { sides } = chain;
      const result = resultOf(tokens, chain, null);
      // In "the multiples of 9 give 100 - 33 = 67" the 9 is no side of the equation.
      const lead = Number(sides.length > 2 && isNumber(sides[0]!) && sides[1]!.link === Kind.Is);
      const working = sides.slice(lead, result ? sides.indexOf(result.side) + 1 : 0);
      const mood = result && moodOf(tokens, sentence, chain);
      const worked = result !== null && isWorkedOut(working);
      if (result && mood !== 'negated') {
        const { from, to, link, percent, leaves } = result.side;
        const value = valueOfExact(percent ? leaves[0]!.value : result.value);
        found.results.push({
          start: tokens.starts[from]!,
          end: tokens.ends[to - 1]!,
          value,
          worked,
          linked: isLink(link),
        });
      }
      let isRead = false;
      if (worked) {
        const proof = prove(tokens, working, moduli);
        // "If 2 + 2 = 5" claims nothing, while "if he has 3 × 4 = 12 pens" still works something out.
        isRead = mood === 'asserted' || mood === 'conditional' || (mood === 'supposed' && proof.sound === true);
        if (isRead) found.calculations.push(calculationOf(working, result.value, proof));
      }
      if (!isRead) addStatements(chain, index);
      if (sides.length === 1 || !isEquation(chain)) continue;
      const { operation, at } = sides[0]!.expression;
      if (operation === 'symbol') symbols.set(tokens.values[at]!, result?.value ?? null);
      found.equations++;
      if (!isRead && !sides.every((side) => isNumber(side) || isNamed(side) || isFigure(side))) found.unread++;
    }
  });
  return found;

  /** "2x + 3 = 9" sets up an equation, and works nothing out. */
  function isWorkedOut(sides: Side[]): boolean {
    const isAlgebra = ({ expression, leaves }: Side) =>
      leaves.some(
        ({ operation, at }) => operation === 'symbol' || (operation === 'unknown' && tokens.kind(at) === Kind.Unknown),
      ) && evaluate(expression, null, valueOf) === null;
    return sides
      .slice(0, -1)
      .some(
        (side) =>
          ((!isNumber(side) && !isNamed(side)) || (isNumber(side) && side.modulus !== null)) && !isAlgebra(side),
      );
  }

  function calculationOf(sides: Side[], result: Exact, proof: Proof): Calculation {
    const last = sides.at(-1)!;
    const inputs: Value[] = [];
    const partials: Value[] = [];
    let groups: OperandRun[] = [];
    for (const side of sides.slice(0, -1)) {
      if (isNumber(side) && side !== sides[0]) continue;
      for (const leaf of side.leaves) {
        const input = leaf.operation === 'number' ? leaf.value : isNamed(side) ? null : valueOf(leaf);
        if (input !== null) inputs.push(valueOfExact(input));
      }
      addWrittenValues(side.expression, inputs);
      const own: OperandRun[] = [];
      const value = collectGroups(side.expression, own);
      for (const group of own) if (isKnown(group.value)) partials.push(group.value);
      if (groups.length === 0 && isKnown(value)) groups = own;
    }
    const value = valueOfExact(last.percent ? last.leaves[0]!.value : result);
    const [start, end] = [tokens.starts[sides[0]!.from]!, tokens.ends[last.to - 1]!];
    return { start, end, value, inputs, partials, groups, ...proof };
  }

  /** The 1/2 of "4 + 1/2" and the -2 of "-2 + 3" are inputs too, though each is written with an operator. */
  function addWrittenValues({ operation, terms }: Expression, inputs: Value[]): void {
    if (operation !== 'sum' && operation !== 'product') return;
    terms.forEach((term, at) => {
      const inner = term.operation === 'negative' && at > 0 ? term.terms[0]! : term;
      const [first, second] = inner.terms;
      const isFraction = inner.terms.length === 2 && second!.operation === 'reciprocal';
      const isWritten = first?.operation === 'number' && (inner.operation === 'negative' || isFraction);
      const value = isWritten ? evaluate(inner) : null;
      if (value !== null && (Number(value) < 0 || typeof value !== 'number')) inputs.push(valueOfExact(value));
    });
  }

  /** Returns the expression's value, as a double. */
  function collectGroups(expression: Expression, groups: OperandRun[]): Value {
    const { operation, terms } = expression;
    if (operation !== 'sum' && operation !== 'product') {
      const exact = evaluate(expression, null, valueOf);
      return exact === null ? NaN : valueOfExact(exact);
    }
    const group: OperandRun = { kind: operation, direct: [], inverse: [], value: operation === 'sum' ? 0 : 1 };
    for (const term of terms) {
      const isInverse = term.operation === (operation === 'sum' ? 'negative' : 'reciprocal');
      const value = Number(collectGroups(isInverse ? term.terms[0]! : term, groups));
      (isInverse ? group.inverse : group.direct).push(value);
      const sofar = Number(group.value);
      group.value =
        operation === 'sum' ? sofar + (isInverse ? -value : value) : isInverse ? sofar / value : sofar * value;
    }
    // A percentage is a number, though it is written with a division.
    if (tokens.kind(expression.at + 1) !== Kind.Percent || terms[1]!.at !== expression.at) groups.push(group);
    return group.value;
  }

  function addStatements(chain: Chain, sentence: number): void {
    const { sides } = chain;
    const isWorked = sides.some((side) => !isNumber(side) && !isNamed(side));
    for (const { from, to, leaves, expression } of sides) {
      const algebraic = isWorked && (isEquation(chain) || tokens.kind(to) === Kind.Equals);
      const add = (first: number, last: number, value: Exact | null): void => {
        if (value !== null)
          found.statements.push({
            start: tokens.starts[first]!,
            end: tokens.ends[last]!,
            value: valueOfExact(value),
            sentence,
            algebraic,
          });
      };
      for (const { operation, at, value } of leaves) if (operation === 'number') add(at, at, value);
      if (expression.terms.length > 0) add(from, to - 1, evaluate(expression));
    }
  }
}
