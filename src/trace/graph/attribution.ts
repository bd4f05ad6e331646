import type { Parameter, Span } from '../../problem/graph';
import { reduce, type Value } from '../../problem/value';
import { loneOperand, type Chain } from '../text/chain';
import { tokenAt } from '../text/token';
import { byContext, NEAR } from './by-context';
import { byHead, byLabel, byUnit } from './by-name';
import { bySymbol } from './by-symbol';
import { MOST_CANDIDATES, sharedParameters } from './candidates';
import { covers } from './focus';
import type { Claim } from './phrasing';
import type { Reading } from './reading';

/**
 * Decides which parameter, if any, a claim is about, and records the step. A clear name is believed whatever its
 * value. An unclear one needs the formula or the value to bear it out, so that a guess is not marked wrong.
 */
export function attribute(reading: Reading, claim: Claim): Parameter | null {
  const { symbols, ledger, focus } = reading;
  const { chain, value, head, unit, label, sentence } = claim;
  const span = { start: chain.start, end: chain.end };
  if (reducesLastStep(reading, claim)) return ledger.lastStep()!.parameter;
  // In "Tesco's Product is 8 Cheese and 5 Soups", the 8 is not the total.
  const headFits = head && (!unit || sharedParameters(unit.mention!.candidates, symbols.candidatesOf(head)).length > 0);
  let parameter = headFits ? (head.mention ? byHead : bySymbol)(reading, claim, head) : null;
  if (!parameter && unit && (parameter = byUnit(reading, claim, unit))) {
    span.end = unit.end;
    if (sentence.holder?.next === chain.from && sentence.holder.start >= (ledger.lastStep()?.end ?? 0))
      span.start = sentence.holder.start;
  }
  if (!parameter && !head && label && (parameter = byLabel(reading, claim, label))) span.end = label.end;
  const spokenFor = head && (!head.mention || (claim.stated && head.mention.firm));
  if (!parameter && !spokenFor && !(unit && !unit.mention!.owned)) parameter = byContext(reading, claim);

  ledger.addWorking(chain);
  if (!parameter) {
    if (!head && claim.result) ledger.finishReduction(value, span.end);
    return null;
  }
  if (sentence.subject && covers(sentence.subject, parameter)) {
    sentence.subject = null;
    sentence.subjectLinked = false;
    sentence.defining = 0;
  }
  if (sentence.holder && unit) sentence.holder.listing = true;
  const workingStart = focus.settle(parameter, span.start);
  recordCoSubject(reading, claim, parameter);
  recordAlongChain(reading, claim, parameter, span, workingStart);
  return parameter;
}

/** Carries the last step on through ", which reduces to 2" or "12 mod 10 = 2", whether or not that is right. */
function reducesLastStep(
  { ledger, beliefs, symbols }: Reading,
  { chain, value, head, unit, sentence }: Claim,
): boolean {
  const last = ledger.lastStep();
  const { modulus } = beliefs.graph;
  if (!last || unit || chain.start - last.end > NEAR || reduce(last.value, modulus) === last.value) return false;
  if (head && symbols.parameterOf(head) !== last.parameter) return false;
  const first = chain.sides[head ? 1 : 0]!;
  const restated = first.operators === 0 && first.value === last.value;
  if (restated && first.modulus !== null && first === chain.sides.at(-2) && !beliefs.same(value, last.value)) {
    ledger.addWorking(chain);
    ledger.misreduce(value, chain.end);
    return true;
  }
  return (
    (restated || (first.operators === 0 && last.end > sentence.start && !sentence.subjectLinked)) &&
    ledger.finishReduction(value, chain.end)
  );
}

/** In "Tesco and Aldi both have 3 Soups", the first name gets the value too. */
function recordCoSubject(reading: Reading, { chain, value, head, sentence }: Claim, parameter: Parameter): void {
  const { tokens, ledger } = reading;
  const second = head ? chain.from : sentence.holder?.next === chain.from ? sentence.holder.at : 0;
  const first = tokenAt(tokens, second - 2);
  if (!first.mention || chain.equation || tokenAt(tokens, second - 1).kind !== 'and' || sentence.inFormula) return;
  const { candidates, owned, firm } = first.mention;
  const pool = [...candidates.slice(0, MOST_CANDIDATES), ...(owned?.slice(0, MOST_CANDIDATES) ?? [])];
  const alike = pool.filter(
    (other) => other !== parameter && (firm || other.item === parameter.item || other.owner === parameter.owner),
  );
  const other = firstGivenHere(reading, alike, chain, value);
  if (other) ledger.record(other, value, first);
}

/** "A = B = 0" is B's step too, if it is the first to give B a value. */
function recordAlongChain(
  reading: Reading,
  { chain, value }: Claim,
  parameter: Parameter,
  span: Span,
  workingStart?: number,
): void {
  const { ledger, tokens } = reading;
  let { start } = span;
  const inOrder = chain.sides[0]!.from === chain.from;
  for (let i = 1; chain.equation && inOrder && i < chain.sides.length - 1; i++) {
    const token = loneOperand(chain.sides[i]!);
    const other =
      token && token.kind !== 'number' && firstGivenHere(reading, reading.symbols.candidatesOf(token), chain, value);
    if (!other || other === parameter) continue;
    ledger.record(parameter, value, { start, end: tokens[chain.sides[i - 1]!.to - 1]!.end }, workingStart);
    [parameter, start, workingStart] = [other, token.start, undefined];
  }
  ledger.record(parameter, value, { start, end: span.end }, workingStart);
}

/** Records operands that come with their value, as in "the sum of Old Town's Lidl (5) and …". */
export function attributeAsides(reading: Reading, chain: Chain): void {
  const { tokens, ledger, beliefs } = reading;
  for (let at = chain.from; at < chain.to; at++) {
    const { mention, start } = tokens[at]!;
    if (!mention || tokenAt(tokens, at + 1).kind !== 'open') continue;
    const skipped = tokenAt(tokens, at + 2).kind === 'it' ? 2 : 0;
    const [number, close] = [tokenAt(tokens, at + 2 + skipped), tokenAt(tokens, at + 3 + skipped)];
    if (number.kind !== 'number' || close.kind !== 'close') continue;
    const [named] = mention.firm ? mention.candidates : [];
    const parameter = named ?? firstGivenHere(reading, mention.candidates, chain, number.value);
    if (parameter && beliefs.get(parameter) === undefined)
      ledger.record(parameter, number.value, { start, end: close.end });
  }
}

function firstGivenHere(
  { beliefs, evidence }: Reading,
  candidates: Parameter[],
  chain: Chain,
  value: Value,
): Parameter | null {
  const parameter = evidence.choose(candidates, chain, value);
  return parameter && beliefs.get(parameter) === undefined && beliefs.expects(parameter, value) ? parameter : null;
}
