import type { Graph, Parameter } from '../../problem/graph';
import { operandsOf } from '../../problem/rule';
import type { Claim, Cue } from '../claims/claim';
import { complete, mayName, type Naming, NONE } from '../claims/naming';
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
/** The closest first, so that of two names in one place the better counts. */
const RELATIONS: Relation[] = ['whole', 'completed', 'shared', 'item', 'owner', 'other'];
const ADJACENT = new Set<Cue['place']>(['head', 'unit', 'listed', 'column', 'antecedent', 'pending', 'lead', 'near']);
const DISTANT = new Set<Cue['place']>(['paragraph', 'earlier', 'operand']);

/** The likeliest parameters by the names around a claim, the best first. */
export function candidatesOf(claim: Claim, graph: Graph, vocabulary: Vocabulary): Candidate[] {
  const { cues } = claim;
  const namings = cues.map(({ mention }) => mention.naming);
  const completed = namings.map((naming) =>
    naming.entities.length > 0 ? complete(naming, namings, vocabulary) : NONE,
  );
  const parameters = new Set<Parameter>(claim.traits.includes('answer') ? [graph.asked] : NONE);
  const offer = (some: Parameter[]): void => {
    for (let at = 0; at < Math.min(some.length, MOST_PER_NAME); at++) parameters.add(some[at]!);
  };
  namings.forEach((naming, at) => {
    offer(naming.parameters);
    offer(naming.remote);
    offer(completed[at]!);
    for (const { counted, owned } of DISTANT.has(cues[at]!.place) ? NONE : naming.entities) {
      offer(counted);
      offer(owned);
    }
  });
  const candidates = [...parameters].map((parameter) => candidateOf(claim, parameter, graph, vocabulary, completed));
  return candidates.sort((a, b) => b.score - a.score).slice(0, MOST_CANDIDATES);
}

/** `completed` holds, for each cue, what the other cues make of it. */
export function candidateOf(
  claim: Claim,
  parameter: Parameter,
  graph: Graph,
  vocabulary: Vocabulary,
  completed: Parameter[][] = NONE,
): Candidate {
  const { cues, traits, value, working } = claim;
  const features = [PARAMETER.any, ...traits.map((trait) => FORM[trait])];
  let isItemNamed = false;
  let adjacent = false;
  for (let at = 0; at < cues.length;) {
    const { place, mention } = cues[at]!;
    let best = RELATIONS.length - 1;
    for (; cues[at]?.place === place; at++)
      best = Math.min(
        best,
        RELATIONS.indexOf(relationOf(cues[at]!.mention.naming, completed[at] ?? NONE, parameter, vocabulary)),
      );
    const { source } = mention.naming;
    features.push(NAMES[place === 'head' && source !== 'words' ? source : place][RELATIONS[best]!]);
    const isNamed = best <= RELATIONS.indexOf('item');
    isItemNamed ||= isNamed;
    adjacent ||= isNamed && ADJACENT.has(place);
  }

  const { rule, inputs, kind } = parameter;
  const note = (feature: Feature, holds: boolean) => holds && features.push(feature);
  const isNamed = (input: Parameter) => claim.operandNames.some((naming) => mayName(naming, input, vocabulary));
  note(PARAMETER.needed, parameter.needed);
  note(PARAMETER.total, kind === 'total');
  note(PARAMETER.deepTotal, kind === 'total' && inputs.some((input) => input.kind === 'total'));
  note(PARAMETER.askedAndAnswered, parameter === graph.asked && traits.includes('answer'));
  note(PARAMETER.itemUnnamed, !isItemNamed);
  note(PARAMETER.inputsNamed, inputs.length > 0 && inputs.length <= MOST_PER_NAME && inputs.every(isNamed));
  if (working.length === 0 && inputs.length <= MOST_PER_NAME) {
    note(
      PARAMETER.ownConstant,
      inputs.length > 0 && operandsOf(rule).some((operand) => 'value' in operand && operand.value === value),
    );
    note(PARAMETER.countOfKinds, kind === 'total' && value === inputs.length);
  }
  note(PARAMETER.workedGiven, rule.kind === 'constant' && working.some(({ operands }) => operands.length > 1));
  return { parameter, features, score: scoreOf(features), adjacent };
}

export function scoreOf(features: Feature[]): number {
  let score = 0;
  for (const { weight } of features) score += weight;
  return score;
}

function relationOf(
  naming: Naming,
  completed: Parameter[],
  parameter: Parameter,
  { owners, items }: Vocabulary,
): Relation {
  const { parameters, entities, remote } = naming;
  if (parameters.includes(parameter)) return parameters.length === 1 ? 'whole' : 'shared';
  if (completed.includes(parameter)) return 'completed';
  if (entities.includes(items[parameter.index]!) || remote.includes(parameter)) return 'item';
  return entities.includes(owners[parameter.index]!) ? 'owner' : 'other';
}
