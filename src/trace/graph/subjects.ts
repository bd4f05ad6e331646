import type { Chain } from '../text/chain';
import { tokenAt, type Token } from '../text/token';
import { MOST_CANDIDATES } from './candidates';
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
    const opensClause =
      ['and', 'comma', 'so', 'semicolon'].includes(tokenAt(tokens, chain.from - 1).kind) && next === 'comma';
    if (verbEnd || opensClause || !sentence.holder)
      sentence.holder = { owned, at: chain.from, start: head.start, next: verbEnd, listing: false };
    const heading =
      chain.from - sentence.from < 5 &&
      (next === 'newline' || (next === 'colon' && tokenAt(tokens, end + 1).kind === 'newline'));
    // In an outline, a line that is indented under the heading is one of its items.
    const column = heading ? head.start - tokenAt(tokens, sentence.from - 1).end : 0;
    const item =
      heading && column > focus.sectionColumn && focus.withinSection(head.mention!) !== head.mention!.candidates;
    if (heading && !item) [focus.section, focus.sectionColumn] = [owned, column];
    if (next === 'has') return;
  }

  const linked = next === 'is' || next === 'equals' || next === 'colon' || next === 'bar';
  if (sentence.inFormula || (sentence.supposing && !head.mention?.firm)) return;
  if (sentence.subject && (!linked || sentence.defining || !isStatement(tokens, chain, sentence))) return;
  const sure = symbols.parameterOf(head);
  if (!sure && head.kind === 'symbol' && chain.equation) bindByFormula(reading, head, chain);
  const opensLine =
    head.mention && tokenAt(tokens, chain.from - 1).kind === 'newline' && (linked || next === 'newline');
  const candidates = sure ? [sure] : opensLine ? focus.withinSection(head.mention!) : symbols.candidatesOf(head);
  if (candidates.length === 0 && !head.mention?.firm) return;
  const otherHeading = !linked && !owned?.length && chain.from === sentence.from && sentence.to - sentence.from < 5;
  if (otherHeading && !sure) focus.section = null;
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

/** An undeclared symbol stands for the topic, or the name it is spelled like, if its formula is that one's rule. */
function bindByFormula({ focus, symbols, evidence }: Reading, head: Token, chain: Chain): void {
  const topics = focus.open(chain.start).flatMap(({ firm, candidates }) => (firm ? candidates : []));
  const fitting = new Set(
    [...symbols.candidatesOf(head).slice(0, MOST_CANDIDATES), ...topics].filter((each) =>
      evidence.followsRule(each, chain),
    ),
  );
  if (fitting.size === 1) symbols.bind(head, [...fitting], 'inferred');
}
