import type { Chain } from '../text/chain';
import { tokenAt, type Token } from '../text/token';
import { declarationAt } from './declarations';
import { isStatement } from './phrasing';
import type { Reading } from './reading';
import type { Sentence } from './sentence';

/** Notes a name or symbol that gets no value here, since it is what the next result will be about. */
export function bringUp(reading: Reading, head: Token, chain: Chain, sentence: Sentence): void {
  const { focus, symbols, tokens } = reading;
  const end = chain.sides[0]!.to;
  const next = tokenAt(tokens, end).kind;
  const owned = head.mention?.owned;
  if (owned?.length && chain.sides.length === 1) {
    const verbEnd = holdingVerbEnd(tokens, end);
    if (verbEnd || !sentence.holder) sentence.holder = { owned, start: head.start, next: verbEnd, listing: false };
    const heading =
      chain.from - sentence.from < 5 &&
      (next === 'newline' || (next === 'colon' && tokenAt(tokens, end + 1).kind === 'newline'));
    if (heading) focus.section = owned;
    if (next === 'has') return;
  }

  const linked = next === 'is' || next === 'equals' || next === 'colon' || next === 'bar';
  if (sentence.inFormula || (sentence.supposing && !head.mention?.firm)) return;
  if (sentence.subject && (!linked || sentence.defining || !isStatement(tokens, chain, sentence))) return;
  const sure = symbols.parameterOf(head);
  const opensLine = head.mention && tokenAt(tokens, chain.from - 1).kind === 'newline' && linked;
  const candidates = sure ? [sure] : opensLine ? focus.withinSection(head.mention!) : symbols.candidatesOf(head);
  if (candidates.length === 0 && !head.mention?.firm) return bindToTopic(reading, head, chain);
  if (sure && focus.section?.[0]?.owner !== sure.owner && sure.item !== focus.section?.[0]?.owner) focus.section = null;
  const firm = sure !== null || (candidates.length === 1 && candidates !== symbols.candidatesOf(head));
  sentence.subject = focus.raise({ candidates, firm, start: head.start });
  sentence.subjectLinked = linked;
}

/** Where the number would start in "Old Town has 3", "Old Town ends up with 3" or "gives Old Town 3". 0 if none does. */
function holdingVerbEnd(tokens: Token[], from: number): number {
  for (let at = from; at < from + 4; at++) {
    const { kind } = tokenAt(tokens, at);
    if (kind === 'number' || kind === 'open' || kind === 'boxed' || kind === 'minus') return at;
    if (
      kind !== 'has' &&
      kind !== 'word' &&
      kind !== 'so' &&
      kind !== 'total' &&
      kind !== 'of' &&
      !(kind === 'is' && tokenAt(tokens, at + 1).kind === 'has')
    )
      break;
  }
  return tokenAt(tokens, from).kind === 'has' ? from + 1 : 0;
}

/** An undeclared symbol whose formula is the topic's rule stands for the topic. */
function bindToTopic({ focus, symbols, evidence }: Reading, head: Token, chain: Chain): void {
  if (head.kind !== 'symbol' || !chain.equation) return;
  const topic = focus
    .open(chain.start)
    .find(({ firm, candidates: [parameter] }) => firm && parameter && evidence.followsRule(parameter, chain));
  if (topic) symbols.bind(head, topic.candidates, 'inferred');
}

/** Binds a symbol if a declaration starts at this token, and says which token to go on from. */
export function declare(reading: Reading, at: number, sentence: Sentence): number {
  const { tokens, symbols, focus, ledger, text } = reading;
  const token = tokens[at]!;
  // "Call it T" names the value that was just worked out.
  if (token.kind === 'symbol' && tokenAt(tokens, at - 1).kind === 'it' && tokenAt(tokens, at - 2).kind === 'let') {
    const last = ledger.lastStep();
    const fresh =
      last && token.start - last.end < 60 && !sentence.subject
        ? [last.parameter!]
        : focus.open(token.start)[0]?.candidates;
    if (fresh?.length === 1) symbols.bind(token, fresh, 'inferred');
    return at;
  }
  const declaration = declarationAt(tokens, at);
  if (!declaration) return at;
  const { symbol, mention, announced, next } = declaration;
  const { source, candidates: earlier } = symbols.lookUp(symbol, text);
  const sure = symbols.parameterOf(symbol);
  const joint = tokenAt(tokens, at + 1).kind;
  // Without "Let", "B = Costco's Beer" copies a value if B already means something else.
  const redefines = announced || (joint === 'colon' && token === symbol && mention.firm);
  if (!redefines && source !== 'open' && !(sure && mention.candidates.includes(sure))) return at;
  // A symbol that is spelled like a copy of the name is that copy.
  if (
    !announced &&
    joint === 'equals' &&
    earlier.some(({ inputs }) => inputs.length === 1 && inputs[0] === mention.candidates[0])
  )
    return at;

  const agreed =
    mention.firm || (announced && source !== 'open')
      ? []
      : earlier.filter((parameter) => mention.candidates.includes(parameter));
  const candidates = agreed.length > 0 ? agreed : focus.withinSection(mention);
  const firm = candidates.length === 1;
  symbols.bind(symbol, candidates, mention.firm || firm ? 'declared' : 'open');
  focus.notice(mention, token.start);
  sentence.subject = focus.raise({ candidates, firm, start: (announced ? tokens[at - 1]! : token).start });
  sentence.subjectLinked = false;
  if (announced) sentence.defining = symbol.spelling;
  if (firm && next > at) ledger.refer(token, candidates[0]!);
  return next;
}
