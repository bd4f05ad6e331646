import type { Parameter } from '../../problem/graph';
import { operandsOf } from '../../problem/rule';
import { MOST_CANDIDATES } from './candidates';
import { RECENT } from './focus';
import { concludes, firstValue, type Claim } from './phrasing';
import type { Reading } from './reading';

/** In characters: how far back a name can be for a bare number to be its value. */
export const NEAR = 160;

/** A number with no name of its own belongs to what the sentence, or failing that the passage, is about. */
export function byContext(reading: Reading, claim: Claim): Parameter | null {
  const { chain, value, spelled, before } = claim;
  const { modulus } = reading.beliefs.graph;
  const [first] = chain.sides;
  const ruled = byRule(reading, claim);
  // "One" is mostly a pronoun, and "23 × 5 = 115" only works out a remainder.
  if (spelled && value === 1 && before !== 'is' && before !== 'has') return null;
  const scratch = first!.operators > 0 && first!.operands.some((operand) => operand.value === modulus);
  return (
    bySubject(reading, claim, ruled, scratch) ??
    ruled ??
    (scratch ? null : (byTopic(reading, claim) ?? byNearbyName(reading, claim)))
  );
}

function bySubject(
  { evidence, beliefs, tokens }: Reading,
  claim: Claim,
  ruled: Parameter | null,
  scratch: boolean,
): Parameter | null {
  const { chain, value, sentence, result, after, head } = claim;
  const { subject } = sentence;
  if (!subject || !result) return null;
  const own = evidence.choose(subject.candidates, chain, value);
  if (own && (!ruled || subject.firm || evidence.followsRule(own, chain))) return own;
  const [parameter] = subject.candidates;
  if (!parameter || !subject.firm || head || scratch || !concludes(tokens, claim)) return null;
  return after === 'bar' || !beliefs.isOnTheWay(parameter, firstValue(chain)) ? parameter : null;
}

function byTopic({ evidence, focus, ledger }: Reading, { chain, value, result }: Claim): Parameter | null {
  if (!result) return null;
  for (const [age, topic] of focus.open(chain.start).entries()) {
    const parameter = evidence.choose(topic.candidates, chain, value);
    if (!parameter || !ledger.isNews(parameter, value)) continue;
    if (evidence.followsRule(parameter, chain) || (age === 0 && (topic.firm || chain.start - topic.start < NEAR)))
      return parameter;
  }
  return null;
}

/** A bare number that is just what a quantity named shortly before, and still without a value, should be. */
function byNearbyName({ evidence, focus, beliefs }: Reading, claim: Claim): Parameter | null {
  const { chain, value, result, after, sentence } = claim;
  if (chain.sides[0]!.operators > 0 || (!result && (after === 'word' || after === 'to' || after === 'is'))) return null;
  const isOpen = (parameter: Parameter) =>
    beliefs.get(parameter) === undefined &&
    beliefs.expects(parameter, value) &&
    (result || !hasConstant(parameter, claim));
  for (const { mention, start } of focus.names.toReversed()) {
    if (chain.start - start > NEAR || (start < sentence.start && (!mention.firm || !result))) continue;
    const pool = mention.owned
      ? [...mention.candidates, ...mention.owned.slice(0, MOST_CANDIDATES)]
      : mention.candidates;
    if (pool.length > MOST_CANDIDATES) continue;
    const named = (parameter: Parameter) =>
      mention.firm ||
      Math.min(focus.recency(parameter.item, chain.start), focus.recency(parameter.owner, chain.start)) > RECENT;
    const parameter = evidence.choose(
      pool.filter((each) => isOpen(each) && named(each)),
      chain,
      value,
    );
    if (parameter) return parameter;
  }
  return null;
}

/** The parameter whose rule the chain works out, operand for operand, if the trace has yet to give it this value. */
export function byRule({ evidence, focus, beliefs, ledger }: Reading, { chain, value }: Claim): Parameter | null {
  const { parameters } = beliefs.graph;
  if (parameters.length > 4 * MOST_CANDIDATES || chain.sides.every(({ operators }) => operators === 0)) return null;
  // Symbols identify their operands, while two numbers can fit by chance.
  const symbolic = chain.sides.some(
    ({ operators, operands }) => operators > 0 && operands.some(({ kind }) => kind !== 'number'),
  );
  const fitting = parameters.filter(
    (parameter) =>
      beliefs.expects(parameter, value) &&
      evidence.followsRule(parameter, chain) &&
      ledger.isNews(parameter, value) &&
      (symbolic ||
        (focus.recency(parameter.owner, chain.start) > RECENT && (parameter.needed || parameter.kind === 'stated'))) &&
      !focus
        .open(chain.start)
        .some(
          ({ firm, candidates: [topic] }) =>
            firm &&
            topic &&
            topic !== parameter &&
            !topic.inputs.includes(parameter) &&
            beliefs.isOnTheWay(topic, firstValue(chain)),
        ),
  );
  return evidence.choose(fitting, chain, value);
}

function hasConstant({ rule }: Parameter, { value }: Claim): boolean {
  return (
    rule.kind !== 'constant' &&
    operandsOf(rule).some((operand) => operand.kind === 'constant' && operand.value === value)
  );
}
