import type { Parameter } from '../../problem/graph';
import { has, NONE } from '../../problem/lists';
import type { Claim } from '../claims/claim';
import type { Attribution } from './attribute';

/**
 * Leaves unread the new values that follow a response's worked answer with no whole name and no working. Nothing uses
 * them, so only their agreement with the true value speaks for them, and that may be chance.
 */
export function withoutPostscript(claims: Claim[], attributions: Attribution[], asked: Parameter): Attribution[] {
  const answer = claims.findLastIndex(
    ({ traits }, at) => has(traits, 'answer') || attributions[at]!.parameter === asked,
  );
  if (answer < 0 || answer === claims.length - 1 || !has(claims[answer]!.traits, 'answer')) return attributions;
  const before = attributions.slice(0, answer).map(({ parameter }) => parameter);
  // A response may give its answer first, and then work it out.
  const isWorked = before.some((parameter, at) => parameter && parameter !== asked && claims[at]!.part === 'response');
  if (!isWorked) return attributions;
  const known = new Set(before);
  return attributions.map((attribution, at) => {
    const { parameter } = attribution;
    const { clear, working, cues } = claims[at]!;
    if (at <= answer || !parameter || known.has(parameter) || clear || working.length > 0) return attribution;
    const isNamed = cues.some(({ mention }) => has(mention.naming.parameters, parameter));
    return isNamed ? attribution : { parameter: null, features: NONE };
  });
}
