import type { Graph, Parameter, Rule } from '../../problem/graph';
import { has } from '../../problem/lists';
import type { Value } from '../../problem/value';
import type { Claim } from '../claims/claim';
import type { Vocabulary } from '../claims/vocabulary';
import type { Beliefs } from './beliefs';
import type { Candidate } from './candidates';
import { type Feature, READING } from './features';
import { Tally } from './tally';
import { type Alignment, alignWorking } from './working';

/** What one reading of the trace has made of the claims so far. */
export interface Precedent extends Beliefs {
  /** The parameter of its last step. */
  last: Parameter | null;
  /** Null for a symbol whose last value was no parameter's. */
  meaningOf(symbol: number): Parameter | null | undefined;
}

/** The features of giving a claim to a parameter that depend on how the claims before it were read. */
export class Evidence extends Tally {
  /** The value is one that the parameter has, or that its rule gives. */
  fits = false;
}

/** A modulus past which agreement by chance is rare. */
const MANY = 15;
const WIDEST = 12;

/** The most that any choice for a claim can gain from its evidence. The features that are not here count against it. */
export function mostEvidence(claim: Claim, graph: Graph): number {
  const { symbolKept, reducesLast, repeats } = READING;
  const symbol = claim.head && claim.head.naming.symbol >= 0 ? symbolKept.weight : 0;
  return symbol + Math.max(claim.reduces ? reducesLast.weight : 0, repeats.weight, mostAgreement(claim, graph));
}

function mostAgreement({ working }: Claim, graph: Graph): number {
  const { agrees, agreesAsGiven, agreesAmongMany, workingExact } = READING;
  return (
    Math.max(agrees.weight, agreesAsGiven.weight) +
    (hasManyValues(graph) ? agreesAmongMany.weight : 0) +
    (working.length > 0 ? workingExact.weight : 0)
  );
}

/** Null once it is plain that it weighs no more than `floor`, since the rule and the working are most of the cost. */
export function evidenceOf(
  claim: Claim,
  { parameter, features, adjacent, isNamed }: Candidate,
  reading: Precedent,
  vocabulary: Vocabulary,
  floor: number,
): Evidence | null {
  const { value, head, reduces } = claim;
  const { last, graph } = reading;
  const evidence = new Evidence(features && []);
  const meaning = head && head.naming.symbol >= 0 ? reading.meaningOf(head.naming.symbol) : undefined;
  if (meaning) evidence.add(meaning === parameter ? READING.symbolKept : READING.symbolMoved);
  else if (meaning === null) evidence.add(READING.symbolWasTemporary);

  const held = reading.held(parameter);
  const reducesLast = reduces !== null && last === parameter && held === reduces.value;
  if (reducesLast || reading.same(held, value)) {
    evidence.fits = reducesLast || adjacent || meaning === parameter;
    evidence.add(reducesLast ? READING.reducesLast : evidence.fits ? READING.repeats : READING.repeatsUnnamed);
    return evidence;
  }
  if (held !== undefined) evidence.add(has(claim.traits, 'correcting') ? READING.corrects : READING.overwrites);

  const { inputs, rule } = parameter;
  const isBlind = reading.lacksInputOf(parameter);
  if (isBlind) evidence.add(READING.inputsUnread);
  if (evidence.score + mostAgreement(claim, graph) <= floor) return null;

  const implied = reading.implied(parameter);
  const agrees = (evidence.fits = reading.same(value, implied));
  if (reading.same(held, implied)) evidence.add(READING.spoils);
  if (agrees) {
    evidence.add(rule.kind === 'constant' ? READING.agreesAsGiven : isBlind ? READING.agreesBlindly : READING.agrees);
    if (hasManyValues(graph)) evidence.add(READING.agreesAmongMany);
  }
  if (has(inputs, last)) evidence.add(READING.followsLast);
  if (last && vocabulary.owners[last.index] === vocabulary.owners[parameter.index]) evidence.add(READING.ownerOfLast);
  if (evidence.score + READING.workingExact.weight <= floor) return null;

  if (!agrees && inputs.length <= WIDEST && isPartOf(rule, value, reading)) evidence.add(READING.partOfFormula);
  const alignment = rule.kind === 'constant' ? null : alignWorking(claim, parameter, reading, vocabulary);
  const fit = alignment && fitOf(alignment);
  if (fit) evidence.add(fit);
  const isBorneOut = agrees || fit === READING.workingExact || fit === READING.workingHasInputs;
  if (!isBorneOut && !isNamed && meaning !== parameter) evidence.add(READING.disagreesUnnamed);
  if (alignment && alignment.matched > 1 && alignment.omitted.length === 0) evidence.add(READING.workingTelling);
  return evidence;
}

function hasManyValues({ modulus }: Graph): boolean {
  return modulus === null || modulus > MANY;
}

function fitOf({ matched, omitted, constantsOmitted, strangers }: Alignment): Feature {
  if (strangers.length === 0)
    return omitted.length + constantsOmitted === 0 ? READING.workingExact : READING.workingPartial;
  if (strangers.length > 1) return READING.workingUnlike;
  if (omitted.length === 0 && matched > 0) return READING.workingHasInputs;
  return omitted.length + constantsOmitted === 1 ? READING.workingOneOff : READING.workingUnlike;
}

function isPartOf(rule: Rule, value: Value, beliefs: Beliefs): boolean {
  if (rule.kind === 'constant' || rule.kind === 'parameter') return false;
  for (const term of rule.terms) {
    if (term.kind === 'constant') continue;
    if (beliefs.same(value, beliefs.worth(term)) || isPartOf(term, value, beliefs)) return true;
  }
  return false;
}
