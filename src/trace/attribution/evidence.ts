import type { Parameter, Rule } from '../../problem/graph';
import { evaluate } from '../../problem/rule';
import type { Value } from '../../problem/value';
import type { Claim } from '../claims/claim';
import type { Vocabulary } from '../claims/vocabulary';
import type { Beliefs } from './beliefs';
import { type Candidate, scoreOf } from './candidates';
import { type Feature, PARAMETER, READING } from './features';
import { type Alignment, alignWorking } from './working';

/** What one reading of the trace has made of the claims so far. */
export interface Precedent extends Beliefs {
  /** The parameter of its last step. */
  last: Parameter | null;
  /** Null for a symbol whose last value was no parameter's. */
  meaningOf(symbol: number): Parameter | null | undefined;
}

/** A modulus past which agreement by chance is rare. */
const MANY = 15;
const WIDEST = 12;

/** The most that a choice can gain from its evidence. The features that are not here count against it. */
export function mostEvidence(): number {
  const { symbolKept, reducesLast, repeats, agrees, agreesAsGiven, agreesAmongMany, workingExact } = READING;
  const agreement = Math.max(agrees.weight, agreesAsGiven.weight) + agreesAmongMany.weight + workingExact.weight;
  return symbolKept.weight + Math.max(reducesLast.weight, repeats.weight, agreement);
}

/**
 * The features of giving a claim to a parameter that depend on how the claims before it were read. Null once it is
 * plain that they weigh no more than `floor`, since lining up the working is most of a search's cost.
 */
export function evidenceOf(
  claim: Claim,
  { parameter, features: named, adjacent }: Candidate,
  reading: Precedent,
  vocabulary: Vocabulary,
  floor: number,
): Feature[] | null {
  const { value, head, reduces } = claim;
  const { last, graph } = reading;
  const features: Feature[] = [];
  const meaning = head && head.naming.symbol >= 0 ? reading.meaningOf(head.naming.symbol) : undefined;
  if (meaning) features.push(meaning === parameter ? READING.symbolKept : READING.symbolMoved);
  else if (meaning === null) features.push(READING.symbolWasTemporary);

  const held = reading.held(parameter);
  if (reduces && last === parameter && held === reduces.value) return [...features, READING.reducesLast];
  if (reading.same(held, value))
    return [...features, adjacent || meaning === parameter ? READING.repeats : READING.repeatsUnnamed];
  if (held !== undefined) features.push(claim.traits.includes('correcting') ? READING.corrects : READING.overwrites);

  const { inputs, rule } = parameter;
  const isBlind = inputs.some((input) => reading.held(input) === undefined && input.kind !== 'total');
  if (isBlind) features.push(READING.inputsUnread);
  const implied = reading.implied(parameter);
  const agrees = reading.same(value, implied);
  if (reading.same(held, implied)) features.push(READING.spoils);
  if (agrees) {
    features.push(rule.kind === 'constant' ? READING.agreesAsGiven : isBlind ? READING.agreesBlindly : READING.agrees);
    if ((graph.modulus ?? Infinity) > MANY) features.push(READING.agreesAmongMany);
  }
  if (last && inputs.includes(last)) features.push(READING.followsLast);
  if (last?.owner === parameter.owner) features.push(READING.ownerOfLast);
  if (scoreOf(features) + READING.workingExact.weight <= floor) return null;

  if (!agrees && inputs.length <= WIDEST && isPartOf(rule, value, reading)) features.push(READING.partOfFormula);
  const alignment = rule.kind === 'constant' ? null : alignWorking(claim, parameter, reading, vocabulary);
  const fit = alignment && fitOf(alignment);
  if (fit) features.push(fit);
  const isBorneOut = agrees || fit === READING.workingExact || fit === READING.workingHasInputs;
  if (!isBorneOut && named.includes(PARAMETER.itemUnnamed) && meaning !== parameter)
    features.push(READING.disagreesUnnamed);
  if (alignment && alignment.matched > 1 && alignment.omitted.length === 0) features.push(READING.workingTelling);
  return features;
}

function fitOf({ matched, omitted, constantsOmitted, strangers }: Alignment): Feature {
  if (strangers.length === 0)
    return omitted.length + constantsOmitted === 0 ? READING.workingExact : READING.workingPartial;
  if (strangers.length > 1) return READING.workingUnlike;
  if (omitted.length === 0 && matched > 0) return READING.workingHasInputs;
  return omitted.length + constantsOmitted === 1 ? READING.workingOneOff : READING.workingUnlike;
}

function isPartOf(rule: Rule, value: Value, beliefs: Beliefs): boolean {
  const { parameters, modulus } = beliefs.graph;
  const isValue = (term: Rule) =>
    beliefs.same(
      value,
      evaluate(term, (index) => beliefs.current(parameters[index]!), modulus),
    );
  return (
    'terms' in rule &&
    rule.terms.some((term) => term.kind !== 'constant' && (isValue(term) || isPartOf(term, value, beliefs)))
  );
}
