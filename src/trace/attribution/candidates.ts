import type { Graph, Parameter, Rule } from '../../problem/graph';
import { mapPacked } from '../../problem/map-packed';
import type { Value } from '../../problem/value';
import type { Claim, Cue } from '../claims/claim';
import { complete, has, mayName, type Naming, NONE } from '../claims/naming';
import type { Vocabulary } from '../claims/vocabulary';
import { type Feature, FORM, NAMES, PARAMETER, type Relation } from './features';

/** A parameter that a claim could be about, with the evidence that holds whatever else the trace says. */
export interface Candidate {
  parameter: Parameter;
  features: Feature[];
  score: number;
  /** Its name or item stands right by the value. */
  adjacent: boolean;
}

const MOST_CANDIDATES = 6;
/** Bounds the work on a name that hundreds of parameters share. */
const MOST_PER_NAME = 12;
/** Of two names in one place, the closer counts. */
const enum Closeness {
  Whole,
  Completed,
  Shared,
  Item,
  Owner,
  Other,
}
const RELATIONS: Relation[] = ['whole', 'completed', 'shared', 'item', 'owner', 'other'];
const BY_CLOSENESS = new Map(
  Object.entries(NAMES).map(([place, features]) => [place, RELATIONS.map((relation) => features[relation])]),
);
const ADJACENT = new Set<Cue['place']>(['head', 'unit', 'listed', 'column', 'antecedent', 'pending', 'lead', 'near']);
const DISTANT = new Set<Cue['place']>(['paragraph', 'earlier', 'operand']);

/** A name near a claim, with what the other names make of it and what it says for a parameter. */
interface Clue {
  naming: Naming;
  completed: Parameter[];
  features: Feature[];
  isAdjacent: boolean;
  isLastInPlace: boolean;
}

/** The parameters that one claim could be about. */
export class Candidates {
  /** The likeliest by the names around the claim, the best first. */
  readonly likeliest: Candidate[];
  private readonly clues: Clue[] = [];
  private readonly form: Feature[] = [PARAMETER.any];
  private readonly scored = new Map<Parameter, Candidate>();

  constructor(
    private readonly claim: Claim,
    private readonly graph: Graph,
    private readonly vocabulary: Vocabulary,
  ) {
    const { cues, traits } = claim;
    for (const trait of traits) this.form.push(FORM[trait]);
    const namings = mapPacked(cues, ({ mention }) => mention.naming);
    cues.forEach(({ place, mention: { naming } }, at) => {
      const row = place === 'head' && naming.source !== 'words' ? naming.source : place;
      this.clues.push({
        naming,
        completed: naming.entities.length > 0 ? complete(naming, namings, vocabulary) : NONE,
        features: BY_CLOSENESS.get(row)!,
        isAdjacent: ADJACENT.has(place),
        isLastInPlace: at + 1 === cues.length || cues[at + 1]!.place !== place,
      });
    });

    if (traits.includes('answer')) this.of(graph.asked);
    this.clues.forEach(({ naming, completed }, at) => {
      this.offer(naming.parameters);
      this.offer(naming.remote);
      this.offer(completed);
      if (DISTANT.has(cues[at]!.place)) return;
      for (const { counted, owned } of naming.entities) {
        this.offer(counted);
        this.offer(owned);
      }
    });
    this.likeliest = [...this.scored.values()].sort((a, b) => b.score - a.score).slice(0, MOST_CANDIDATES);
  }

  of(parameter: Parameter): Candidate {
    let candidate = this.scored.get(parameter);
    if (!candidate) this.scored.set(parameter, (candidate = this.score(parameter)));
    return candidate;
  }

  private offer(parameters: Parameter[]): void {
    for (let at = 0; at < parameters.length && at < MOST_PER_NAME; at++) this.of(parameters[at]!);
  }

  private score(parameter: Parameter): Candidate {
    const { claim, vocabulary } = this;
    const features = this.form.slice();
    let [isItemNamed, adjacent] = [false, false];
    let closest = Closeness.Other;
    for (const clue of this.clues) {
      closest = Math.min(closest, closenessOf(clue, parameter, vocabulary));
      if (!clue.isLastInPlace) continue;
      features.push(clue.features[closest]!);
      isItemNamed ||= closest <= Closeness.Item;
      adjacent ||= closest <= Closeness.Item && clue.isAdjacent;
      closest = Closeness.Other;
    }

    const { traits, value, working, operandNames } = claim;
    const { rule, inputs, kind } = parameter;
    const isNarrow = inputs.length > 0 && inputs.length <= MOST_PER_NAME;
    if (parameter.needed) features.push(PARAMETER.needed);
    if (kind === 'total') features.push(PARAMETER.total);
    if (kind === 'total' && inputs.some((input) => input.kind === 'total')) features.push(PARAMETER.deepTotal);
    if (parameter === this.graph.asked && traits.includes('answer')) features.push(PARAMETER.askedAndAnswered);
    if (!isItemNamed) features.push(PARAMETER.itemUnnamed);
    if (isNarrow && inputs.every((input) => operandNames.some((naming) => mayName(naming, input, vocabulary))))
      features.push(PARAMETER.inputsNamed);
    if (working.length === 0 && isNarrow && hasConstant(rule, value)) features.push(PARAMETER.ownConstant);
    if (working.length === 0 && kind === 'total' && value === inputs.length) features.push(PARAMETER.countOfKinds);
    if (rule.kind === 'constant' && working.some(({ operands }) => operands.length > 1))
      features.push(PARAMETER.workedGiven);
    return { parameter, features, score: scoreOf(features), adjacent };
  }
}

export function scoreOf(features: Feature[]): number {
  let score = 0;
  for (const { weight } of features) score += weight;
  return score;
}

function closenessOf({ naming, completed }: Clue, parameter: Parameter, { owners, items }: Vocabulary): Closeness {
  const { parameters, entities, remote } = naming;
  if (has(parameters, parameter)) return parameters.length === 1 ? Closeness.Whole : Closeness.Shared;
  if (has(completed, parameter)) return Closeness.Completed;
  if (has(entities, items[parameter.index]) || has(remote, parameter)) return Closeness.Item;
  return has(entities, owners[parameter.index]) ? Closeness.Owner : Closeness.Other;
}

function hasConstant(rule: Rule, value: Value): boolean {
  if (rule.kind === 'constant') return rule.value === value;
  return rule.kind !== 'parameter' && rule.terms.some((term) => hasConstant(term, value));
}
