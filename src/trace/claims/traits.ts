import { reduce } from '../../problem/value';
import { isLetter } from '../text/characters';
import { isNamed, isNumber } from '../text/chains';
import { endsSentence, isEquality, isLink, Kind, type Tokens } from '../text/tokens';
import type { Draft, Trait } from './claim';
import type { Context } from './context';
import { listAt } from './symbols';

const BY_TOKEN_BEFORE: Partial<Record<Kind, Trait>> = {
  [Kind.Equals]: 'afterEquals',
  [Kind.Congruent]: 'afterEquals',
  [Kind.Is]: 'afterIs',
  [Kind.Has]: 'afterHas',
  [Kind.So]: 'afterSo',
  [Kind.Arrow]: 'afterArrow',
  [Kind.Colon]: 'afterColon',
  [Kind.Bar]: 'afterBar',
  [Kind.Comma]: 'afterComma',
  [Kind.Open]: 'afterOpen',
  [Kind.To]: 'afterTo',
  [Kind.Name]: 'afterName',
  [Kind.Symbol]: 'afterName',
  [Kind.Reduce]: 'afterReduce',
  [Kind.And]: 'afterAnd',
};

const BY_TOKEN_AFTER: Partial<Record<Kind, Trait>> = {
  [Kind.Name]: 'beforeName',
  [Kind.Colon]: 'beforeColon',
  [Kind.In]: 'beforePreposition',
  [Kind.Of]: 'beforePreposition',
  [Kind.Word]: 'beforeWord',
  [Kind.Label]: 'beforeWord',
  [Kind.Symbol]: 'beforeWord',
};

const DOUBTS: Trait[] = ['conditional', 'shared', 'reassigned'];
const BEFORE_OBJECT = [Kind.To, Kind.In, Kind.Of, Kind.And, Kind.Has];

/** A clear name that is set equal to a value, where the sentence does not go on to work out another for it. */
export function isClear(tokens: Tokens, { claim, chain, valueAt }: Draft, next: Draft | undefined): boolean {
  const { head } = claim;
  if (!head?.naming.clear || claim.traits.some((trait) => DOUBTS.includes(trait))) return false;
  if (next && next.chain !== chain && !next.claim.head && next.claim.reduces !== claim) return false;
  const after = tokens.kind(chain.to);
  if ((after === Kind.Comma || after === Kind.And) && listAt(tokens, valueAt).length > 1) return false;
  const before = tokens.kind(head.at - 1);
  if (isEquality(tokens.kind(head.at + 1)) || isEquality(before)) return true;
  return (
    !BEFORE_OBJECT.includes(before) && !head.operand && after !== Kind.Word && after !== Kind.Name && after !== Kind.Of
  );
}

/** Notes how a claim is written. `next` is the one after it in its sentence. */
export function addTraits(
  tokens: Tokens,
  { claim, chain, valueAt }: Draft,
  next: Draft | undefined,
  context: Context,
  modulus: number | null,
): void {
  const { traits, value } = claim;
  const before = tokens.kind(valueAt - 1);
  const after = tokens.kind(chain.to);
  const beyond = tokens.kind(chain.to + 1);
  traits.push(BY_TOKEN_BEFORE[before] ?? (endsSentence(before) ? 'afterBreak' : 'afterWord'));
  if (claim.cues.some(({ place }) => place === 'unit')) traits.push('beforeName');
  else if (endsSentence(after === Kind.Bar ? beyond : after)) traits.push('beforeEnd');
  else traits.push(after === Kind.Close && isLink(beyond) ? 'beforeColon' : (BY_TOKEN_AFTER[after] ?? 'beforePause'));
  if (chain.sides.some((side) => !isNumber(side) && !isNamed(side))) traits.push('worked');
  if (isLetter(tokens.text.charCodeAt(tokens.starts[valueAt]!)))
    traits.push(value === 1 && after !== Kind.Name ? 'pronoun' : 'spelledOut');
  if (reduce(value, modulus) !== value) traits.push('unreduced');
  if (claim.reduces) traits.push('reducing');
  const goesOn = next && next.chain !== chain && !next.claim.head && !next.claim.reduces;
  if (goesOn && tokens.kind(next.chain.to) !== Kind.Name) traits.push('overtaken');
  if (context.followsQuestion) traits.push('replying');
  if (context.isCorrecting) traits.push('correcting');
  if (tokens.has(Kind.Answer, chain.from - 4, chain.from) || tokens.kind(chain.from - 1) === Kind.Boxed)
    traits.push('answer');
}
