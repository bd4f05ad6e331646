import { isKnown, type Value } from '../../problem/value';
import { isNumber, loneOperand, type Chain } from '../text/chain';
import { endsSentence, isOperator, tokenAt, type Kind, type Token } from '../text/token';
import type { Sentence } from './sentence';

/** A chain that ends in a number, with the words around it that could say what the number is. */
export interface Claim {
  chain: Chain;
  value: Value;
  sentence: Sentence;
  /** The kinds of the tokens just before and after the chain. */
  before: Kind;
  after: Kind;
  /** The name or symbol that opens it: "A = 3". */
  head: Token | null;
  /** The head is the subject of a statement, and not the tail of a longer phrase. */
  stated: boolean;
  /** The name that the number counts: "3 Lidls". */
  unit: Token | null;
  /** The name that it is said to be: "= 3 (Old Town's Lidl)", "3 is the number of …", ", where A is …". */
  label: Token | null;
  /** It reads as a result, and not as a number that merely occurs. */
  result: boolean;
  /** The number is a word. */
  spelled: boolean;
}

/** What may stand before a bare number that is a result. */
const RESULT_CUES = new Set<Kind>([
  'so',
  'is',
  'equals',
  'comma',
  'colon',
  'arrow',
  'bar',
  'open',
  'newline',
  'as',
  'has',
  'it',
]);

/** Null where the chain ends in no number. */
export function claimOf(tokens: Token[], chain: Chain, sentence: Sentence): Claim | null {
  const last = chain.sides.at(-1)!;
  if (!isNumber(last) || last.dangling || last.percent || !isKnown(last.value)) return null;
  const before = tokenAt(tokens, chain.from - 1).kind;
  const next = tokenAt(tokens, chain.to);
  const head = headOf(chain);
  const unit = last.modulus === null ? unitOf(tokens, chain) : null;
  const spelled = last.operands[0]!.spelling !== 0;
  const earlier = tokenAt(tokens, chain.from - 2).kind;
  if (chain.sides.length === 1) {
    const listed =
      before === 'comma' &&
      earlier === 'number' &&
      (next.kind === 'comma' || tokenAt(tokens, chain.from - 3).kind === 'comma');
    if (listed || (earlier === 'answer' && (before === 'is' || before === 'colon'))) return null;
  }
  // "Three things" and "the one that" are no values.
  if (spelled && !unit && (last.value === 1 ? next.stem !== 0 : next.kind === 'word' && before !== 'so')) return null;
  const cued = RESULT_CUES.has(before) && next.kind !== 'is' && (before !== 'has' || earlier !== 'stop');
  return {
    chain,
    value: last.value,
    sentence,
    before,
    after: next.kind,
    head,
    stated: head !== null && isStatement(tokens, chain, sentence),
    unit,
    label: labelOf(tokens, chain),
    result: chain.sides.length > 1 || (tokens[chain.from]!.kind === 'open' && before === 'name') || cued,
    spelled,
  };
}

/** Turns "3 + 4 = 7 = A" round, so that it opens with what it is about. */
export function nameFirst(chain: Chain): Chain {
  const { sides } = chain;
  const last = loneOperand(sides.at(-1)!);
  const turned = sides.length > 2 && last && last.kind !== 'number' && isNumber(sides.at(-2)!) && !headOf(chain);
  return turned ? { ...chain, sides: [sides.at(-1)!, ...sides.slice(0, -1)] } : chain;
}

export function headOf({ sides }: Chain): Token | null {
  const token = loneOperand(sides[0]!);
  return token && token.kind !== 'number' ? token : null;
}

export function isStatement(tokens: Token[], chain: Chain, sentence: Sentence): boolean {
  const before = tokenAt(tokens, chain.from - 1).kind;
  const [named] = chain.sides;
  const link = tokenAt(tokens, named!.from === chain.from ? named!.to : named!.from - 1).kind;
  if (before === 'number' && chain.start - tokens[chain.from - 1]!.end <= 2) return false;
  if (link === 'equals' && before !== 'of') return !sentence.inFormula || !tokens[chain.from]!.mention;
  // "A is 2 of the three" and "A is 2 steps away" give A no value.
  if (chain.sides.length > 1 && isNumber(chain.sides[1]!) && ['of', 'label'].includes(tokenAt(tokens, chain.to).kind))
    return false;
  const listed = before === 'and' && ['name', 'symbol'].includes(tokenAt(tokens, chain.from - 2).kind);
  // ", which is 2" is about the name before it, whatever that name hangs on.
  if (link === 'comma' || link === 'it') return !sentence.inFormula && !listed && !sentence.subjectLinked;
  return !sentence.inFormula && !listed && before !== 'in' && before !== 'of' && before !== 'to' && before !== 'as';
}

/** The name in "3 Lidls" or "3 jars of Honey". */
function unitOf(tokens: Token[], { to }: Chain): Token | null {
  const at = tokenAt(tokens, to).kind === 'word' && tokenAt(tokens, to + 1).kind === 'of' ? to + 2 : to;
  const { kind } = tokenAt(tokens, at + 1);
  return tokenAt(tokens, at).mention && kind !== 'equals' ? tokens[at]! : null;
}

function labelOf(tokens: Token[], chain: Chain): Token | null {
  const kindAt = (at: number) => tokenAt(tokens, at).kind;
  let at = chain.to;
  if (kindAt(at) === 'comma' || (kindAt(at) === 'newline' && kindAt(at + 1) === 'let')) at++;
  if (kindAt(at) === 'let' && tokenAt(tokens, at + 1).spelling === tokens[chain.from]!.spelling) at += 2;
  else if (kindAt(at) === 'it') at++;
  if (!['open', 'is', 'in', 'arrow'].includes(kindAt(at))) return null;
  const name = tokenAt(tokens, at + 1);
  const following = tokenAt(tokens, at + 2);
  const goesOn =
    following.kind === 'is' || following.kind === 'equals' || following.kind === 'has' || isOperator(following);
  return name.mention && !goesOn ? name : null;
}

/** Whether the claim closes a sentence that set out to give its subject's value. */
export function concludes(tokens: Token[], { chain, sentence, before, after }: Claim): boolean {
  if (!sentence.subjectLinked || !endsSentence(tokenAt(tokens, chain.to + Number(after === 'bar')))) return false;
  // "… and the sum is 9" has a subject of its own.
  const ownSubject = (before === 'is' || before === 'equals') && tokenAt(tokens, chain.from - 2).kind === 'word';
  return !ownSubject && before !== 'has' && chain.sides[0]!.operands.every(({ kind }) => kind === 'number');
}

/** The chain's value before any reduction. */
export function firstValue({ sides }: Chain): Value {
  return sides.find((side) => isKnown(side.value) && side.operands.every(({ kind }) => kind === 'number'))!.value;
}
