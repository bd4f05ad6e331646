import type { Parameter } from '../../problem/graph';
import { tokenAt, type Token } from '../text/token';
import { MOST_CANDIDATES, sharedParameters } from './candidates';
import { RECENT } from './focus';
import { firstValue, type Claim } from './phrasing';
import type { Reading } from './reading';

/** "Old Town's Lidl = 3", and "Lidl: 3" under a heading for Old Town. */
export function byHead({ evidence, focus, beliefs }: Reading, claim: Claim, head: Token): Parameter | null {
  const { chain, value, stated, before } = claim;
  const mention = head.mention!;
  if (stated && mention.firm) return mention.candidates[0] ?? null;
  const chosen = evidence.choose(mention.candidates, chain, value);
  if (!stated) return chosen;

  const within = before === 'newline' || before === 'comma' ? focus.withinSection(mention) : mention.candidates;
  const overruled = chosen && evidence.followsRule(chosen, chain) && !evidence.followsRule(within[0]!, chain);
  if (within !== mention.candidates && (!overruled || beliefs.expects(within[0]!, value))) return within[0]!;
  const [topic] = focus.open(chain.start);
  const [meant] = topic?.firm ? sharedParameters(topic.candidates, mention.candidates) : [];
  return chosen ?? (meant && !beliefs.isOnTheWay(meant, firstValue(chain)) ? meant : null);
}

/** "Old Town has 3 Lidls", "there are 3 Lidls in Old Town" and "so 3 Lidls". */
export function byUnit({ evidence, beliefs, tokens }: Reading, claim: Claim, unit: Token): Parameter | null {
  const { chain, value, sentence, before, result, spelled } = claim;
  const mention = unit.mention!;
  const held = sentence.holder && mention.owned ? sharedParameters(mention.candidates, sentence.holder.owned) : [];
  const direct = sentence.holder?.next === chain.from || (before === 'and' && sentence.holder?.listing);
  const parameter = mention.firm ? mention.candidates[0] : direct && held.length === 1 ? held[0] : undefined;
  if (!parameter) {
    if (spelled && !result) return null;
    const bound = held.length > 0 && sentence.holder!.next > 0 && !sentence.holder!.listing;
    return evidence.choose(held, chain, value) ?? (bound ? null : evidence.choose(mention.candidates, chain, value));
  }

  // "Has one Lidl" and "has 2 products" may count kinds, and "has 3 Lidls in each mall" may be about something else.
  const countsKinds =
    chain.sides.length === 1 &&
    (parameter.kind === 'total' ? value === parameter.inputs.length : spelled && value === 1);
  const qualified =
    !mention.firm && tokenAt(tokens, chain.to + 1).kind === 'in' && tokenAt(tokens, chain.to + 2).mention !== null;
  const doubtful = countsKinds || qualified || sentence.inFormula || (!result && !direct);
  return !doubtful || beliefs.expects(parameter, value) ? parameter : null;
}

/** "B + C = 9 is the number of Lidls in Old Town". */
export function byLabel(
  { evidence, beliefs, focus }: Reading,
  { chain, value, after }: Claim,
  label: Token,
): Parameter | null {
  const { firm, candidates, owned } = label.mention!;
  // "7 in Muesli, 4 in Muffins".
  const placed =
    after === 'in' && owned && owned.length <= MOST_CANDIDATES
      ? owned.filter(({ item }) => focus.recency(item, chain.start) > RECENT)
      : [];
  if (placed.length > 0) return evidence.choose(placed, chain, value);
  const [parameter] = candidates;
  if (firm && parameter && chain.equation && !beliefs.isOnTheWay(parameter, firstValue(chain))) return parameter;
  return firm || chain.sides.length > 1 ? evidence.choose(candidates, chain, value) : null;
}
