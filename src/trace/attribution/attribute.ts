import type { Graph, Parameter } from '../../problem/graph';
import type { Value } from '../../problem/value';
import type { Claim } from '../claims/claim';
import { NONE } from '../claims/naming';
import type { Vocabulary } from '../claims/vocabulary';
import { mix } from '../text/characters';
import { Beliefs } from './beliefs';
import { type Candidate, candidateOf, candidatesOf, scoreOf } from './candidates';
import { evidenceOf, type Precedent } from './evidence';
import { type Feature, READING } from './features';

export interface Attribution {
  /** Null for a temporary, a number that is no value, and a value that we are not sure of. */
  parameter: Parameter | null;
  /** Why, where the search had a choice to make. */
  features: Feature[];
}

/** Adds to the score of a choice. Fitting the weights uses it to find the best reading that agrees with the labels. */
export type Steer = (claim: Claim, parameter: Parameter, isNew: boolean) => number;

/** How many readings are kept, and how far behind the best one may fall. */
const BEAM = 12;
const LAG = 9;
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
  let beam = [new Reading(graph, new Map())];
  claims.forEach((claim, index) => {
    const candidates = claim.clear ? NONE : candidatesOf(claim, graph, vocabulary);
    const next = new Map<number, Reading>();
    const offer = (reading: Reading): void => {
      if (reading.score > (next.get(reading.key)?.score ?? -Infinity)) next.set(reading.key, reading);
    };
    for (const reading of beam) {
      const named = claim.clear ? claim.head!.naming.parameters[0] : undefined;
      let options: Candidate[] = named
        ? [{ parameter: named, features: NONE, score: 0, adjacent: true }]
        : optionsOf(claim, candidates, reading, vocabulary);
      // "A = B = 3" gives B a value only if it has none: else the 3 may be a slip in copying it.
      if (claim.traits.includes('substituted'))
        options = options.filter(({ parameter }) => reading.held(parameter) === undefined);
      if (!named || options.length === 0) offer(reading.after(claim, UNREAD, 0));
      for (const option of options) {
        const { parameter, features, score } = option;
        // With one reading and a clear name there is nothing to decide.
        const evidence = named && beam.length === 1 ? NONE : evidenceOf(claim, option, reading, vocabulary);
        const steered = steer?.(claim, parameter, !reading.same(reading.held(parameter), claim.value)) ?? 0;
        offer(
          reading.after(
            claim,
            { parameter, features: [...features, ...evidence] },
            score + scoreOf(evidence) + steered,
          ),
        );
      }
    }
    beam = [...next.values()].sort((a, b) => b.score - a.score);
    beam = beam.filter(({ score }, rank) => rank < BEAM && score > beam[0]!.score - LAG);
    const isDue = index + 1 - attributions.length >= WINDOW || index === claims.length - 1;
    if (beam.length === 1 || isDue) beam = [settle(steer ? beam.slice(0, 1) : beam, attributions)];
  });
  return attributions;
}

/** The claim's own candidates, and those that only this reading can offer. */
function optionsOf(claim: Claim, candidates: Candidate[], reading: Reading, vocabulary: Vocabulary): Candidate[] {
  if (claim.clear) return NONE;
  const symbol = claim.head?.naming.symbol ?? -1;
  const extra = symbol >= 0 ? reading.meaningOf(symbol) : undefined;
  const offered = extra ?? (claim.reduces ? reading.last : null);
  if (!offered || candidates.some(({ parameter }) => parameter === offered)) return candidates;
  return [...candidates, candidateOf(claim, offered, reading.graph, vocabulary)];
}

/** Takes the best reading, less the values that a close rival does without. */
function settle([best, ...rivals]: Reading[], attributions: Attribution[]): Reading {
  for (const { claim, attribution } of best!.choices()) {
    const { parameter, features } = attribution;
    // A value that fits no rule will be marked wrong, so it has to be surer.
    const margin = features.some((feature) => FITTING.has(feature)) ? MARGIN.right : MARGIN.wrong;
    const isDoubted =
      parameter &&
      !claim.clear &&
      rivals.some((rival) => best!.score - rival.score < margin && !rival.everHeld(parameter, claim.value));
    attributions.push(isDoubted ? UNREAD : attribution);
  }
  return best!.settled();
}

/** What a reading holds, by key: a parameter's index for its value, and less than 0 for a symbol's parameter. */
interface Change {
  key: number;
  value: Value;
  before: Change | null;
}

interface Choice {
  claim: Claim;
  attribution: Attribution;
  before: Choice | null;
}

/** One way to read the claims so far. Readings share all that was settled, and each lists what it has added. */
class Reading extends Beliefs implements Precedent {
  score = 0;
  /** Equal for readings that hold the same values, of which only the best needs keeping. */
  key = 0;
  last: Parameter | null = null;
  private changes: Change | null = null;
  private choice: Choice | null = null;

  constructor(
    graph: Graph,
    private readonly shared: Map<number, Value>,
  ) {
    super(graph);
  }

  held({ index }: Parameter): Value | undefined {
    return this.get(index);
  }

  meaningOf(symbol: number): Parameter | null | undefined {
    const index = this.get(-1 - symbol);
    return index === undefined ? undefined : (this.graph.parameters[Number(index)] ?? null);
  }

  everHeld({ index }: Parameter, value: Value): boolean {
    for (let change = this.changes; change; change = change.before)
      if (change.key === index && this.same(change.value, value)) return true;
    return this.same(this.shared.get(index), value);
  }

  after(claim: Claim, attribution: Attribution, gain: number): Reading {
    const { parameter } = attribution;
    const next = new Reading(this.graph, this.shared);
    next.score = this.score + gain;
    next.key = this.key;
    next.last = parameter ?? this.last;
    next.changes = this.changes;
    next.choice = { claim, attribution, before: this.choice };
    if (parameter) next.set(parameter.index, claim.value);
    const symbol = claim.head?.naming.symbol ?? -1;
    if (symbol >= 0 && (parameter || !this.meaningOf(symbol))) next.set(-1 - symbol, parameter?.index ?? -1);
    return next;
  }

  choices(): Choice[] {
    const choices: Choice[] = [];
    for (let choice = this.choice; choice; choice = choice.before) choices.push(choice);
    return choices.reverse();
  }

  /** Makes what it holds common to all readings from here on. */
  settled(): Reading {
    const changes: Change[] = [];
    for (let change = this.changes; change; change = change.before) changes.push(change);
    for (const { key, value } of changes.reverse()) this.shared.set(key, value);
    this.changes = this.choice = null;
    return this;
  }

  private get(key: number): Value | undefined {
    for (let change = this.changes; change; change = change.before) if (change.key === key) return change.value;
    return this.shared.get(key);
  }

  private set(key: number, value: Value): void {
    const old = this.get(key);
    if (old === value) return;
    const hash = (of: Value) => mix(mix(key + 1, 0) >> 3, Number(of) | 0) ^ mix(key, 7 + (Number(of) | 0) * 31);
    this.key = this.key ^ hash(value) ^ (old === undefined ? 0 : hash(old));
    this.changes = { key, value, before: this.changes };
  }
}
