import type { Parameter } from '../../../problem/graph';
import { evaluate, operandsOf } from '../../../problem/rule';
import type { Value } from '../../../problem/value';
import type { Alignment } from '../../attribution/working';
import type { Claim } from '../../claims/claim';
import type { Entry } from './entries';
import { showsOtherRule } from './inheritance';
import type { Ledger } from './ledger';
import type { Named } from './uses';

/** Bounds on how many unread inputs, and how many unread values for each, are tried. */
const MOST_INPUTS = 12;
const MOST_VALUES = 24;

/** The inputs whose value we did not read, and in which the fault of a wrong step could lie. */
export function suspectsOf(
  entry: Entry,
  alignment: Alignment | null,
  ledger: Ledger,
  unread: Claim[],
  named: Named[],
): Parameter[] {
  const { parameter, value, claim, unreadBefore } = entry;
  const isNamed = (input: Parameter) => named.some((names) => names().has(input));
  const unknown = parameter.inputs.filter((input) => ledger.held(input) === undefined).slice(0, MOST_INPUTS);
  const guesses = unread
    .slice(Math.max(0, unreadBefore - MOST_VALUES), unreadBefore)
    .filter((guess) => !isCopied(guess));

  if (alignment) {
    const operands = claim!.working.flatMap((formula) => formula.operands);
    const isShown = (input: Parameter) => operands.some((operand) => ledger.same(operand.value, ledger.current(input)));
    const onlyNamed = unknown.filter(
      (input) => !alignment.omitted.includes(input) && !alignment.spread.includes(input) && !isShown(input),
    );
    const omitted = unknown.filter((input) => alignment.omitted.includes(input));
    // An operand that is plainly another parameter shows a misread rule, and no operand at all a dropped input.
    const strangers = alignment.strangers.filter(({ naming }) => !naming?.clear).map((operand) => operand.value);
    // No value of an input explains working that also lacks something else of the rule, and has something in its place.
    const isOtherRule =
      strangers.length > omitted.length && alignment.constantsOmitted + alignment.omitted.length > omitted.length;
    if (strangers.length === 0 || isOtherRule || showsOtherRule(entry, alignment, ledger)) return onlyNamed;
    const isUnplaced = (stranger: Value) =>
      !ledger.hasGiven(stranger) || guesses.some((guess) => ledger.same(guess.value, stranger));
    return [...onlyNamed, ...omitted.filter((input) => strangers.some(isUnplaced) || isNamed(input))];
  }

  const { parameters, modulus } = ledger.graph;
  const followsWith = (input: Parameter, stand: Value): boolean => {
    const valueOf = (index: number) => (index === input.index ? stand : ledger.current(parameters[index]!));
    return ledger.same(value, evaluate(parameter.rule, valueOf, modulus));
  };
  // Taking the constant of a formula for its value is a fault of the step's own.
  if (claim && operandsOf(parameter.rule).some((operand) => 'value' in operand && operand.value === value)) return [];
  return unknown.filter((input) => {
    // The step plainly dropped the input from its total, or took a total's true value for its own.
    if (parameter.kind === 'total' && followsWith(input, 0)) return false;
    if (input.kind === 'total' && ledger.same(value, ledger.current(input))) return false;
    // A value with a clear name of another thing is the input's under a wrong name only if it explains the step.
    return guesses.some((guess) => !isOfOtherThing(guess) || followsWith(input, guess.value)) || isNamed(input);
  });
}

/** Its name is whole, and is no parameter's. */
function isOfOtherThing({ head }: Claim): boolean {
  return head !== null && head.naming.clear && head.naming.parameters.length === 0;
}

/** The B of "A = B = 3" goes unread where it has its value already, so the 3 is no other parameter's. */
function isCopied({ clear, traits }: Claim): boolean {
  return clear && traits.includes('substituted');
}
