import type { Sentence } from '../text/chains';
import { keyOf } from '../text/characters';
import { isLink, isOperator, Kind, type Tokens } from '../text/tokens';
import type { Context } from './context';
import { type Mention, type Naming, NONE } from './naming';
import type { Symbols } from './symbols';

const THERE = keyOf('ther');

/** The names and symbols of a sentence, in order, once its declarations have been read. */
export function mentionsIn(
  tokens: Tokens,
  sentence: Sentence,
  namings: Naming[],
  symbols: Symbols,
  context: Context,
): Mention[] {
  const { kinds, starts, ends, values } = tokens;
  const list = (kind: Kind, mentions: Mention[]): Mention[] => {
    const all: Mention[] = [];
    for (let at = sentence.from, next = 0; at < sentence.to; at++) {
      if (mentions[next]?.at === at) all.push(mentions[next++]!);
      else if (kinds[at] === kind) {
        const naming = kind === Kind.Name ? namings[values[at]!]! : symbols.namingAt(tokens, at);
        all.push({ start: starts[at]!, end: ends[at]!, naming, at, operand: isOperand(tokens, at, all.at(-1)) });
      }
    }
    return all;
  };
  const names = list(Kind.Name, NONE);
  if (!tokens.has(Kind.Symbol, sentence.from, sentence.to)) return names;
  symbols.declare(tokens, sentence, names, () => context.namings());
  return list(Kind.Symbol, names);
}

/** The index of the first mention at or after a token. */
export function firstFrom(mentions: Mention[], token: number): number {
  let low = 0;
  for (let high = mentions.length; low < high;) {
    const middle = (low + high) >> 1;
    if (mentions[middle]!.at < token) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function mentionAt(mentions: Mention[], token: number): Mention {
  return mentions[firstFrom(mentions, token)]!;
}

/** Judged from its neighbours, since a sentence with no number is not parsed. */
function isOperand(tokens: Tokens, at: number, previous: Mention | undefined): boolean {
  let lead = at - 1;
  while (lead > at - 4 && (tokens.kind(lead) === Kind.Open || tokens.kind(lead) === Kind.It)) lead--;
  const before = tokens.kind(lead);
  const after = tokens.kind(at + 1);
  if (
    isOperator(before) ||
    isOperator(after) ||
    before === Kind.Than ||
    (before >= Kind.Scale && before <= Kind.RemovalOf)
  )
    return true;
  if (before === Kind.And || before === Kind.Comma)
    return (
      previous !== undefined && previous.operand && previous.at >= lead - 4 && !isLink(after) && after !== Kind.Has
    );
  // "There is Jam" brings a name in, while "it is Jam" copies one.
  const subject = tokens.stems[lead - 1] === THERE ? Kind.Word : tokens.kind(lead - 1);
  const isCopied = before === Kind.Is || before === Kind.Equals || before === Kind.As;
  return isCopied && (subject === Kind.Name || subject === Kind.It || subject === Kind.Which);
}
