import type { Parameter } from '../../problem/graph';
import { operandsOf } from '../../problem/rule';
import type { Claim, Operand } from '../claims/claim';
import { mayName } from '../claims/naming';
import type { Vocabulary } from '../claims/vocabulary';
import type { Beliefs } from './beliefs';

/** How the operands of a formula line up with those of a parameter's rule. */
export interface Alignment {
  matched: number;
  /** The inputs that no operand stands for. */
  omitted: Parameter[];
  /** The inputs that the trace gave no value, though an operand has the value that they should have. */
  borrowed: Parameter[];
  /** The totals that it skips, and adds up the children of instead. */
  spread: Parameter[];
  constantsOmitted: number;
  /** The operands that stand for nothing in the rule. */
  strangers: Operand[];
}

/** Longer rules and formulas are not lined up, which bounds the work. */
const MOST_OPERANDS = 24;

/** The closest that any formula of the claim's working comes to the rule. Null where it has no working. */
export function alignWorking(
  claim: Claim,
  parameter: Parameter,
  beliefs: Beliefs,
  vocabulary: Vocabulary,
): Alignment | null {
  let best: Alignment | null = null;
  if (parameter.inputs.length > MOST_OPERANDS) return best;
  for (let at = 0; at <= claim.working.length; at++) {
    const operands = claim.working[at]?.operands ?? claim.unfolded;
    const isBare = operands.length < 2 && !operands[0]?.naming;
    if (isBare || operands.length > MOST_OPERANDS) continue;
    const alignment = align(operands, parameter, beliefs, vocabulary);
    if (!best || distanceOf(alignment) < distanceOf(best)) best = alignment;
  }
  return best;
}

export function distanceOf({ omitted, constantsOmitted, strangers }: Alignment): number {
  return 3 * omitted.length + constantsOmitted + strangers.length;
}

/** Names count first, then the values that the trace holds, then constants, and last the values that it should hold. */
export function align(operands: Operand[], { rule }: Parameter, beliefs: Beliefs, vocabulary: Vocabulary): Alignment {
  const strangers = [...operands];
  const take = (isMatch: (operand: Operand) => boolean): boolean => {
    const at = strangers.findIndex(isMatch);
    return at >= 0 && strangers.splice(at, 1).length > 0;
  };
  const wanted = operandsOf(rule);
  const inputs = wanted.flatMap((operand) => ('index' in operand ? beliefs.graph.parameters[operand.index]! : []));
  let omitted = inputs.filter((input) => !take(({ naming }) => naming !== null && mayName(naming, input, vocabulary)));
  omitted = omitted.filter(
    (input) => !take(({ value, naming }) => !naming?.clear && beliefs.same(beliefs.held(input), value)),
  );
  const constants = wanted.filter(
    (operand) => 'value' in operand && !take(({ value, naming }) => !naming?.clear && value === operand.value),
  );
  const borrowed: Parameter[] = [];
  const spread: Parameter[] = [];
  const standsFor = (input: Parameter) => (operand: Operand) => beliefs.same(operand.value, beliefs.current(input));
  const isWorkedIn = (input: Parameter): boolean => {
    if (beliefs.held(input) !== undefined) return false;
    const operand = strangers.find(standsFor(input));
    if (operand && !operand.naming?.clear) borrowed.push(input);
    const parts = operand
      ? [input]
      : input.kind === 'total' && input.inputs.length <= strangers.length
        ? input.inputs
        : [];
    if (parts.length === 0 || !parts.every((part) => strangers.some(standsFor(part)))) return false;
    for (const part of parts) take(standsFor(part));
    if (!operand) spread.push(input);
    return true;
  };
  omitted = omitted.filter((input) => !isWorkedIn(input));
  return {
    matched: inputs.length - omitted.length,
    omitted,
    borrowed,
    spread,
    constantsOmitted: constants.length,
    strangers,
  };
}
