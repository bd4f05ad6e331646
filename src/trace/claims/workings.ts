import { mapPacked } from '../../problem/map-packed';
import { congruent, isKnown, reduce, type Value } from '../../problem/value';
import type { Chain } from '../text/chains';
import { evaluate, exactOf, type Expression, valueOfExact } from '../text/expression';
import type { Side } from '../text/parser';
import { Kind, type Tokens } from '../text/tokens';
import type { Claim, Formula, Operand } from './claim';
import { mentionAt } from './mentions';
import { type Mention, NONE } from './naming';

/** A formula that has no value yet. */
interface Pending {
  formulas: Formula[];
  head: Mention | null;
  /** In sentences. */
  age: number;
}

/** How many claims back a temporary, or a value that is yet to be reduced, may lie. */
const MEMORY = 3;
const OLDEST_PENDING = 2;
const MOST_OPERANDS = 24;
/** In tokens: how far after a value a wrong reduction of it may come. */
const REDUCTION_REACH = 16;

/** Ties each claim to the working before it: a formula left open, the temporaries it uses, or the value it reduces. */
export class Workings {
  private pending: Pending | null = null;

  constructor(
    private readonly tokens: Tokens,
    /** The claims so far. */
    private readonly claims: readonly Claim[],
    private readonly modulus: number | null,
  ) {}

  formulaOf({ from, to, expression, leaves }: Side, mentions: Mention[]): Formula {
    const { tokens } = this;
    const operandOf = ({ operation, value, at }: Expression): Operand => {
      if (operation === 'number') return { value: valueOfExact(value), naming: null };
      if (operation === 'previous') return { value: this.claims.at(-1)?.value ?? NaN, naming: null };
      const naming = operation === 'unknown' ? null : mentionAt(mentions, at).naming;
      return { value: naming?.value ?? NaN, naming };
    };
    const exact = evaluate(expression, null, (leaf) =>
      leaf.operation === 'symbol' ? exactOf(operandOf(leaf).value) : null,
    );
    const value = exact === null ? NaN : valueOfExact(exact);
    const operands = mapPacked(leaves, operandOf);
    // The sign of a lone number is part of it.
    if (operands.length === 1 && exact !== null) operands[0]!.value = value;
    return { start: tokens.starts[from]!, end: tokens.ends[to - 1]!, value, operands };
  }

  /** Keeps a chain that came to no value, for the claim that gives it one. */
  hold(formulas: Formula[], [head, copied]: Mention[]): void {
    const worked = formulas.filter(({ operands }) => operands.length > 1 && operands.some(isRead));
    if (worked.length === 0 && !copied) return;
    const before = head ? NONE : (this.pending?.formulas.slice(-2) ?? NONE);
    this.pending = { formulas: [...before, ...worked], head: head ?? this.pending?.head ?? null, age: 0 };
  }

  /** A retracted value leaves its name waiting for another. */
  reopen(head: Mention | undefined): void {
    this.pending = { formulas: NONE, head: head ?? this.pending?.head ?? null, age: 0 };
  }

  age(): void {
    if (this.pending && ++this.pending.age > OLDEST_PENDING) this.pending = null;
  }

  /** Adds the earlier working to a claim, and returns the name that was waiting for a value. */
  complete(claim: Claim, chain: Chain, inColumn: boolean): Mention | null {
    const { pending } = this;
    this.pending = null;
    const earlier = this.claims.slice(-MEMORY).reverse();
    const source = this.reducedBy(claim, chain, earlier, inColumn);
    if (source) this.continueFrom(source, claim);
    else if (claim.working.some(({ operands }) => operands.length > 1)) unfold(claim, earlier);
    else if (pending && isAnswerTo(claim, pending)) {
      claim.working = [...pending.formulas, ...claim.working];
      claim.workingStart = Math.min(pending.head?.start ?? Infinity, pending.formulas[0]!.start);
      claim.traits.push('formulaPending');
    } else if (claim.working.length > 0 && !claim.head) claim.traits.push('reducingOperand');
    return pending?.head ?? null;
  }

  private reducedBy(
    { value, working, head }: Claim,
    chain: Chain,
    earlier: Claim[],
    inColumn: boolean,
  ): Claim | undefined {
    const { modulus } = this;
    const isReduced = (each: Value) => reduce(each, modulus) === each;
    if (modulus === null || !isReduced(value)) return undefined;
    const [first, ...rest] = working[0]?.operands ?? NONE;
    // "56 − 46" takes away a multiple of the modulus.
    if (!rest.every((operand) => reduce(operand.value, modulus) === 0 && operand.value !== 0)) return undefined;
    return earlier.find((source, age) => {
      if (isReduced(source.value)) return false;
      if (first) return first.value === source.value;
      if (congruent(source.value, value, modulus)) return true;
      return age === 0 && !head && this.readsAsReduction(source, chain, inColumn);
    });
  }

  /** "Modulo 10 that is 5", "…56, so 5" and the next cell of a table reduce a value, however wrongly. */
  private readsAsReduction(source: Claim, { from, to }: Chain, inColumn: boolean): boolean {
    const { tokens } = this;
    let first = from;
    while (first > from - REDUCTION_REACH && tokens.starts[first - 1]! >= source.end) first--;
    if (tokens.starts[first - 1]! >= source.end) return false;
    if (tokens.has(Kind.Mod, first, to) || tokens.has(Kind.Reduce, first, to)) return true;
    const link = tokens.kind(from - 1);
    const follows = link === Kind.So || link === Kind.Is || link === Kind.Arrow || (link === Kind.Bar && !inColumn);
    return follows && from - first <= 4 && !tokens.has(Kind.Name, first, from) && !tokens.has(Kind.Number, first, from);
  }

  private continueFrom(source: Claim, claim: Claim): void {
    const { start, end, value } = source;
    const unreduced = claim.working.length > 0 ? NONE : [{ start, end, value, operands: [{ value, naming: null }] }];
    claim.working = [...source.working, ...unreduced, ...claim.working].slice(-MOST_OPERANDS);
    claim.unfolded = source.unfolded;
    claim.workingStart = source.workingStart;
    claim.reduces = source;
    source.traits.push('reducedLater');
  }
}

function isRead({ value, naming }: Operand): boolean {
  return naming !== null || isKnown(value);
}

/** Whether a claim with no formula of its own gives the value of the one that was left open. */
function isAnswerTo({ head, working: [reduced] }: Claim, pending: Pending): boolean {
  const last = pending.formulas.at(-1);
  if (!last || (reduced && isKnown(last.value) && reduced.value !== last.value)) return false;
  return !head || pending.head?.naming === head.naming;
}

/** A letter that served a declared symbol is done with once that has its value. */
function isSpare({ working, head, temporary, traits }: Claim): boolean {
  return working.length > 0 && !head?.naming.clear && !(temporary && traits.includes('usedAtOnce'));
}

/** Puts the operands of each temporary in place of its value. */
function unfold(claim: Claim, earlier: Claim[]): void {
  const { operands } = claim.working.findLast((formula) => formula.operands.length > 1)!;
  if (operands.length > MOST_OPERANDS) return;
  const unfolded: Operand[] = [];
  for (const operand of operands) {
    const at = earlier.findIndex((source) => source.value === operand.value && isSpare(source));
    const source = at < 0 ? undefined : earlier.splice(at, 1)[0];
    const inner = source?.unfolded.length
      ? source.unfolded
      : source?.working.find((formula) => formula.operands.length > 1)?.operands;
    for (const each of inner ?? [operand]) unfolded.push(each);
    if (!source || !inner) continue;
    claim.workingStart = Math.min(claim.workingStart, source.workingStart);
    source.traits.push('usedAtOnce');
  }
  if (unfolded.length > operands.length && unfolded.length <= MOST_OPERANDS) claim.unfolded = unfolded;
}
