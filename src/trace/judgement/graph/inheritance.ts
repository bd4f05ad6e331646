import type { Parameter } from '../../../problem/graph';
import { isKnown } from '../../../problem/value';
import { type Alignment, alignWorking } from '../../attribution/working';
import type { Vocabulary } from '../../claims/vocabulary';
import type { Entry } from './entries';
import type { Ledger } from './ledger';

/** How far back a step may reach past its inputs, and how many inputs are searched at each remove. */
const DEEPEST = 3;
const WIDEST = 12;

/**
 * Whether a wrong value comes from the trace's other values by the problem's rule. That the rule gives it is not enough,
 * since under modulus 10 that happens by chance once in ten times.
 */
export function followsFromInputs(entry: Entry, ledger: Ledger, vocabulary: Vocabulary): boolean {
  const { parameter, value, claim } = entry;
  if (!ledger.same(value, ledger.implied(parameter))) return false;
  const alignment = claim && alignWorking(claim, parameter, ledger, vocabulary);
  if (alignment && showsOtherRule(entry, alignment, ledger)) return false;
  if (ledger.same(value, ledger.past.implied(parameter))) return true;
  // It rests on values that are yet to come, so the trace must show that it had them in mind.
  return (alignment ? alignment.omitted.length === 0 : !ledger.lacksInputOf(parameter)) || ledger.isGivenAgain(entry);
}

/** The working names a parameter that has no part in the rule, and not by mistake for an input of the same value. */
export function showsOtherRule(entry: Entry, { strangers, omitted }: Alignment, ledger: Ledger): boolean {
  const { parameter } = entry;
  return strangers.some(({ naming, value }) => {
    const named = naming?.clear ? naming.parameters[0] : undefined;
    // The m of "Jam is m = 4" is the step's own name.
    if (named === parameter && (!isKnown(value) || ledger.same(value, entry.value))) return false;
    return named && !restsOn(parameter, named) && !omitted.some((input) => ledger.same(value, ledger.current(input)));
  });
}

function restsOn({ inputs }: Parameter, other: Parameter, depth = 1): boolean {
  if (inputs.includes(other) || inputs.length > WIDEST) return true;
  return depth < DEEPEST && inputs.some((input) => restsOn(input, other, depth + 1));
}
