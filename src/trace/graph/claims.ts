import type { Parameter } from '../../problem/graph';
import { isKnown, reduce } from '../../problem/value';
import { ChainReader, type Chain } from '../text/chain';
import { startsExpression } from '../text/expression';
import { sentenceEnd, tokenAt, type Token } from '../text/token';
import { Attribution, type Reading } from './attribution';
import { declarationAt, promoteWords } from './declarations';
import { newSentence, type Sentence } from './sentence';

export interface EquationCount {
  equations: number;
  unread: number;
}

/** Walks one part sentence by sentence, and hands each declaration, name and chain to the attribution. */
export function readClaims(text: string, tokens: Token[], reading: Reading): EquationCount {
  const { symbols, ledger, focus } = reading;
  const { modulus } = ledger.graph;
  promoteWords(tokens);
  const attribution = new Attribution(text, tokens, reading);
  const chains = new ChainReader(
    tokens,
    (token) => (token.kind === 'symbol' && symbols.lookUp(token, text), symbols.valueOf(token)),
    (value) => isKnown(value) && reduce(value, modulus) !== value,
  );
  const count = { equations: 0, unread: 0 };

  let sentence: Sentence | undefined;
  for (let at = 0; at < tokens.length; at++) {
    sentence = newSentence(tokens, at, sentenceEnd(tokens, at), sentence);
    while (at < sentence.to) at = readAt(at, sentence);
    at = sentence.to;
  }
  return count;

  function readAt(at: number, sentence: Sentence): number {
    const token = tokens[at]!;
    if (!startsExpression(token)) {
      if (token.kind === 'if') sentence.supposing = true;
      else if (token.kind === 'comma' || token.kind === 'colon' || token.kind === 'so' || token.kind === 'semicolon')
        sentence.inFormula = false;
      else if (token.kind === 'equals' && !startsExpression(tokenAt(tokens, at + 1))) countEquation(false);
      return at + 1;
    }
    if (token.kind === 'name' || token.kind === 'symbol') {
      const next = declare(at, sentence);
      if (next > at) return next;
    }
    const chain = chains.read(at);
    if (chain.sides.length === 0) return chain.to;
    const understood = attribution.read(chain, sentence);
    if (chain.equation) countEquation(understood);
    if (chain.sides.at(-1)!.dangling) sentence.inFormula = true;
    refer(chain);
    return chain.to;
  }

  /** Binds a symbol where a declaration starts, and says where to go on. */
  function declare(at: number, sentence: Sentence): number {
    const declaration = declarationAt(tokens, at);
    if (!declaration) return at;
    const { symbol, mention, announced } = declaration;
    const { source, candidates: before } = symbols.lookUp(symbol, text);
    const sure = symbols.parameterOf(symbol);
    // Without "Let", "B = Costco's Beer" copies a value if B already means something else.
    const defines = tokenAt(tokens, at + 1).kind === 'as' || tokenAt(tokens, at + 1).kind === 'colon';
    if (
      !announced &&
      source !== 'open' &&
      (!defines || tokens[at] !== symbol || !mention.firm) &&
      !(sure && mention.candidates.includes(sure))
    )
      return at;

    const agreed = mention.firm
      ? []
      : mention.candidates.filter((parameter) => before.includes(parameter) && (source === 'open' || !announced));
    const candidates = agreed.length > 0 ? agreed : attribution.narrow(mention, tokens[at]!);
    symbols.bind(symbol, candidates, mention.firm || candidates.length === 1 ? 'declared' : 'open');
    const opening = announced ? tokens[at - 1]! : tokens[at]!;
    sentence.subject = focus.raise({ candidates, firm: candidates.length === 1, start: opening.start });
    sentence.subjectLinked = false;
    if (announced) sentence.defining = symbol.spelling;
    for (let i = at; i < declaration.next; i++) referTo(tokens[i]!, candidates.length === 1 ? candidates[0]! : null);
    return declaration.next;
  }

  function countEquation(understood: boolean): void {
    count.equations++;
    if (!understood) count.unread++;
  }

  function refer({ sides }: Chain): void {
    for (const side of sides) {
      for (const token of side.operands) if (token.kind !== 'number') referTo(token, symbols.parameterOf(token));
    }
  }

  function referTo(token: Token, parameter: Parameter | null): void {
    if (parameter && (token.kind === 'name' || token.kind === 'symbol')) ledger.refer(token, parameter);
  }
}
