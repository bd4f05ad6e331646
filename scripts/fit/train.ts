import { Random } from '../../src/problem/generator/random';
import type { Graph } from '../../src/problem/graph';
import { congruent } from '../../src/problem/value';
import { attribute, type Steer } from '../../src/trace/attribution/attribute';
import { type Feature, PARAMETER, READING } from '../../src/trace/attribution/features';
import type { Claim } from '../../src/trace/claims/claim';
import { ClaimReader } from '../../src/trace/claims/read-claims';
import { Vocabulary } from '../../src/trace/claims/vocabulary';
import { splitParts } from '../../src/trace/parts';
import { tokenize } from '../../src/trace/text/lexer';
import { graphOf, type LabelledTrace, pairOf, pairsOf, withRuleChanged } from '../../test/support/labelled-traces';

interface Example {
  claims: Claim[];
  graph: Graph;
  vocabulary: Vocabulary;
  /** What a choice costs against the labels. Finding a step that they require is a negative cost. */
  cost: Steer;
}

const EPOCHS = 6;
const RATE = 0.12;
/** The pull of each weight towards its prior, for each example. */
const SHRINKAGE = 0.003;
/** By how much the labelled reading should beat another, for each step that differs. */
const MARGIN = 2;
/** How much more it counts to find a step than to leave out a stray number. */
const FINDING = 1.5;

/** What we know of the true solution may tip a reading, but must not decide it: that would hide the model's errors. */
const CAPS = new Map<Feature, number>([
  [READING.agrees, 3.5],
  [READING.agreesAsGiven, 3.5],
  [READING.agreesBlindly, 2],
  [READING.agreesAmongMany, 0.5],
  [READING.inputsUnread, 2],
  [PARAMETER.needed, 2],
]);
const capOf = (feature: Feature) => CAPS.get(feature) ?? Infinity;

/**
 * Sets each feature's weight. The labels give values and not their places, so each update moves from the best reading
 * that disagrees with them towards the best that agrees. Half of the examples have a rule of their problem changed, so
 * that agreeing with the true value is never enough.
 */
export function train(traces: LabelledTrace[], priors: Map<Feature, number>): void {
  const random = new Random('weights');
  const squares = new Map<Feature, number>();
  const sums = new Map<Feature, number>();
  let count = 0;
  for (const [feature, prior] of priors) feature.weight = prior;
  const plain = traces.map(exampleOf);

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const changed = traces.map((trace) => exampleOf(withSomeRuleChanged(trace, random)));
    for (const example of random.shuffle([...plain, ...changed])) {
      const gradient = example ? gradientOf(example) : new Map<Feature, number>();
      for (const [feature, prior] of priors) {
        const slope = (gradient.get(feature) ?? 0) - SHRINKAGE * (feature.weight - prior);
        squares.set(feature, (squares.get(feature) ?? 1) + slope ** 2);
        feature.weight += (RATE * slope) / Math.sqrt(squares.get(feature)!);
        feature.weight = Math.max(-capOf(feature), Math.min(capOf(feature), feature.weight));
        if (epoch >= EPOCHS / 2) sums.set(feature, (sums.get(feature) ?? 0) + feature.weight);
      }
      if (epoch >= EPOCHS / 2) count++;
    }
  }
  for (const [feature, sum] of sums) feature.weight = Math.round((10 * sum) / count) / 10 + 0;
}

function gradientOf({ claims, graph, vocabulary, cost }: Example): Map<Feature, number> {
  const gradient = new Map<Feature, number>();
  for (const [sign, scale] of [
    [1, -3 * MARGIN],
    [-1, MARGIN],
  ] as const) {
    for (const { features } of attribute(claims, graph, vocabulary, (...choice) => scale * cost(...choice)))
      for (const feature of features) gradient.set(feature, (gradient.get(feature) ?? 0) + sign);
  }
  return gradient;
}

function exampleOf(trace: LabelledTrace): Example | null {
  const graph = graphOf(trace);
  if (!graph) return null;
  const vocabulary = new Vocabulary(graph);
  const reader = new ClaimReader(vocabulary, graph.modulus);
  const claims = splitParts(trace).flatMap(({ own, name }) => reader.read(tokenize(own), name).claims);
  const [required, optional] = [pairsOf(trace, 'steps'), pairsOf(trace, 'optional')];
  const cost: Steer = ({ value }, { name, residue }, isNew) => {
    const pair = pairOf(name, value, trace);
    // A wrong value decides who is blamed, so it matters more.
    const stake = congruent(value, residue, graph.modulus) ? 1 : 1.5;
    return required.has(pair) ? -FINDING * stake * Number(isNew) : optional.has(pair) ? 0 : stake;
  };
  return { claims, graph, vocabulary, cost };
}

function withSomeRuleChanged(trace: LabelledTrace, random: Random): LabelledTrace {
  const stated = graphOf(trace)?.needed.filter(({ kind }) => kind === 'stated') ?? [];
  return stated.length === 0
    ? trace
    : { ...trace, problem: withRuleChanged(trace, random.pick(stated), random.integer(1, 8)) };
}
