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
  const strangers = operands.slice();
  const alignment: Alignment = { matched: 0, omitted: [], borrowed: [], spread: [], constantsOmitted: 0, strangers };
  const wanted = operandsOf(rule);
  const unnamed: Parameter[] = [];
  for (const operand of wanted) {
    if (operand.kind === 'constant') continue;
    const input = beliefs.graph.parameters[operand.index]!;
    alignment.matched++;
    if (!take(strangers, ({ naming }) => naming !== null && mayName(naming, input, vocabulary))) unnamed.push(input);
  }
  const unmatched = unnamed.filter((input) => {
    const held = beliefs.held(input);
    return held === undefined || !take(strangers, ({ value, naming }) => !naming?.clear && beliefs.same(held, value));
  });
  for (const operand of wanted) {
    if (operand.kind === 'parameter') continue;
    if (!take(strangers, ({ value, naming }) => !naming?.clear && value === operand.value))
      alignment.constantsOmitted++;
  }
  for (const input of unmatched) if (!isWorkedIn(input, alignment, beliefs)) alignment.omitted.push(input);
  alignment.matched -= alignment.omitted.length;
  return alignment;
}

/** Takes the operands that stand for an input with no value of its own: its due value, or a total's children. */
function isWorkedIn(input: Parameter, { strangers, borrowed, spread }: Alignment, beliefs: Beliefs): boolean {
  if (strangers.length === 0 || beliefs.held(input) !== undefined) return false;
  const standsFor = (part: Parameter) => {
    const due = beliefs.current(part);
    return ({ value }: Operand) => beliefs.same(value, due);
  };
  const operand = take(strangers, standsFor(input));
  if (operand && !operand.naming?.clear) borrowed.push(input);
  if (operand) return true;
  const { kind, inputs } = input;
  if (kind !== 'total' || inputs.length === 0 || inputs.length > strangers.length) return false;
  if (!inputs.every((part) => strangers.some(standsFor(part)))) return false;
  for (const part of inputs) take(strangers, standsFor(part));
  spread.push(input);
  return true;
}

/** Removes the first match. `splice` would make an array for it. */
function take(operands: Operand[], isMatch: (operand: Operand) => boolean): Operand | undefined {
  let at = operands.findIndex(isMatch);
  if (at < 0) return undefined;
  const taken = operands[at];
  while (++at < operands.length) operands[at - 1] = operands[at]!;
  operands.pop();
  return taken;
}
