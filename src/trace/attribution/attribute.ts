import type { Graph, Parameter } from '../../problem/graph';
import type { Claim } from '../claims/claim';
import { NONE } from '../claims/naming';
import type { Vocabulary } from '../claims/vocabulary';
import { type Candidate, Candidates, scoreOf } from './candidates';
import { evidenceOf, mostEvidence } from './evidence';
import { type Feature, READING } from './features';
import { type Choice, Reading } from './reading';

export interface Attribution {
  /** Null for a temporary, a number that is no value, and a value that we are not sure of. */
  parameter: Parameter | null;
  /** Why, where the search had a choice to make. */
  features: Feature[];
}

/** Adds to the score of a choice. Fitting the weights uses it to find the best reading that agrees with the labels. */
export type Steer = (claim: Claim, parameter: Parameter, isNew: boolean) => number;

/** How many readings are kept, and how far behind the best one may fall. */
const BEAM = 6;
const LAG = 6;
/** After this many claims the best reading is settled on, which keeps the search linear. */
const WINDOW = 96;
/** By how much the best reading must beat every one that lacks a value, for that value to count as read. */
const MARGIN = { right: 0.3, wrong: 2 };

const FITTING = new Set([
  READING.agrees,
  READING.agreesAsGiven,
  READING.agreesBlindly,
  READING.repeats,
  READING.reducesLast,
]);
const UNREAD: Attribution = { parameter: null, features: NONE };

/**
 * The parameter of each claim, by the best joint reading of the trace. A value that a later formula uses raises the
 * score of the readings that hold it, so later use is evidence too.
 */
export function attribute(claims: Claim[], graph: Graph, vocabulary: Vocabulary, steer?: Steer): Attribution[] {
  const attributions: Attribution[] = [];
  let beam = [new Reading(graph)];
  const ceiling = mostEvidence();
  claims.forEach((claim, index) => {
    const candidates = claim.clear ? null : new Candidates(claim, graph, vocabulary);
    const head = claim.temporary ? undefined : claim.head?.naming.parameters[0];
    const named = head ? [{ parameter: head, features: NONE, score: 0, adjacent: true }] : NONE;
    // "A = B = 3" gives B a value only if it has none: else the 3 may be a slip in copying it.
    const isCopy = claim.traits.includes('substituted');
    const next = new Shortlist(claim);
    for (const reading of beam) {
      let options = candidates ? optionsOf(claim, candidates, reading) : named;
      if (isCopy) options = options.filter(({ parameter }) => reading.held(parameter) === undefined);
      if (!claim.clear || options.length === 0) next.offer(reading, null, reading.score, NONE, NONE);
      for (const option of options) {
        const { parameter, features } = option;
        const steered = steer?.(claim, parameter, !reading.same(reading.held(parameter), claim.value)) ?? 0;
        const score = reading.score + option.score + steered;
        if (score + ceiling <= next.floor) continue;
        // With one reading and a clear name there is nothing to decide.
        const evidence =
          claim.clear && beam.length === 1 ? NONE : evidenceOf(claim, option, reading, vocabulary, next.floor - score);
        if (evidence) next.offer(reading, parameter, score + scoreOf(evidence), features, evidence);
      }
    }
    beam = next.choices.map((choice) => choice.from.after(choice));
    const isDue = index + 1 - attributions.length >= WINDOW || index === claims.length - 1;
    if (beam.length === 1 || isDue) beam = [settle(steer ? beam.slice(0, 1) : beam, attributions)];
  });
  return attributions;
}

/** The claim's own candidates, and those that only this reading can offer. */
function optionsOf({ head, reduces }: Claim, candidates: Candidates, reading: Reading): Candidate[] {
  const { likeliest } = candidates;
  const symbol = head?.naming.symbol ?? -1;
  const offered = (symbol >= 0 ? reading.meaningOf(symbol) : null) ?? (reduces ? reading.last : null);
  const extra = offered && candidates.of(offered);
  return extra && !likeliest.includes(extra) ? [...likeliest, extra] : likeliest;
}

/** Takes the best reading, less the values that a close rival does without. */
function settle([best, ...rivals]: Reading[], attributions: Attribution[]): Reading {
  for (const { claim, parameter, named, evidence } of best!.choices()) {
    // A value that fits no rule will be marked wrong, so it has to be surer.
    const margin = evidence.some((feature) => FITTING.has(feature)) ? MARGIN.right : MARGIN.wrong;
    const isRead =
      parameter &&
      (claim.clear ||
        rivals.every((rival) => best!.score - rival.score >= margin || rival.everHeld(parameter, claim.value)));
    attributions.push(isRead ? { parameter, features: named.concat(evidence) } : UNREAD);
  }
  best!.settle();
  return best!;
}

/** The best choices for one claim, best first, and no two that lead to the same values. */
class Shortlist {
  readonly choices: Choice[] = [];
  /** What a choice must beat to get on it. */
  floor = -Infinity;

  constructor(private readonly claim: Claim) {}

  offer(from: Reading, parameter: Parameter | null, score: number, named: Feature[], evidence: Feature[]): void {
    if (score <= this.floor) return;
    const { choices, claim } = this;
    const key = from.keyAfter(claim, parameter);
    let at = 0;
    while (at < choices.length && choices[at]!.key !== key) at++;
    if (at < choices.length && choices[at]!.score >= score) return;
    for (; at > 0 && choices[at - 1]!.score < score; at--) choices[at] = choices[at - 1]!;
    choices[at] = { claim, parameter, named, evidence, from, score, key };
    this.floor = choices[0]!.score - LAG;
    while (choices.length > BEAM || choices.at(-1)!.score <= this.floor) choices.pop();
    if (choices.length === BEAM) this.floor = choices.at(-1)!.score;
  }
}
