import { isKnown, reduce } from '../../problem/value';
import { ChainReader, type Chain } from '../text/chain';
import { startsExpression, sentenceEnd, tokenAt } from '../text/token';
import { attribute, attributeAsides } from './attribution';
import { promoteWords } from './declarations';
import { declare } from './declare';
import { claimOf, headOf, nameFirst } from './phrasing';
import type { Reading } from './reading';
import { newSentence, type Sentence } from './sentence';
import { bringUp } from './subjects';

export interface EquationCount {
  equations: number;
  unread: number;
}

/** Walks one part sentence by sentence, and records its steps in the ledger. */
export function readClaims(reading: Reading): EquationCount {
  const { text, tokens, symbols, ledger, focus } = reading;
  const { modulus } = ledger.graph;
  promoteWords(tokens);
  const chains = new ChainReader(
    tokens,
    (token) => symbols.valueOf(token, text),
    (value) => isKnown(value) && reduce(value, modulus) !== value,
  );
  const count = { equations: 0, unread: 0 };

  let sentence: Sentence | undefined;
  for (let at = 0; at < tokens.length; at = sentence.to + 1) {
    sentence = newSentence(tokens, at, sentenceEnd(tokens, at), sentence);
    while (at < sentence.to) at = readAt(at, sentence);
  }
  return count;

  function readAt(at: number, sentence: Sentence): number {
    const { kind } = tokens[at]!;
    if (kind === 'name' || kind === 'symbol' || kind === 'define') {
      const next = declare(reading, at, sentence);
      if (next > at) return next;
    }
    if (!startsExpression(tokens[at]!)) {
      if (kind === 'if') sentence.supposing = true;
      else if (kind === 'comma' || kind === 'colon' || kind === 'so' || kind === 'semicolon')
        sentence.inFormula = false;
      else if (kind === 'equals' && !startsExpression(tokenAt(tokens, at + 1))) countEquation(false);
      return at + 1;
    }

    const chain = chains.read(at);
    if (chain.sides.length > 0) readChain(nameFirst(chain), sentence);
    return chain.to;
  }

  function readChain(chain: Chain, sentence: Sentence): void {
    for (let at = chain.from; at < chain.to; at++) {
      const { mention, start } = tokens[at]!;
      if (mention) focus.notice(mention, start);
    }
    const head = headOf(chain);
    const claim = claimOf(tokens, chain, sentence);
    if (!sentence.supposing) attributeAsides(reading, chain);
    const parameter = claim && !sentence.supposing ? attribute(reading, claim) : null;
    if (!claim) ledger.addWorking(chain);
    if (head && !parameter) bringUp(reading, head, chain, sentence);

    const unidentified = claim && head && !parameter && !sentence.supposing && !symbols.isOutsideProblem(head);
    if (chain.equation) countEquation(!unidentified);
    if (chain.sides.at(-1)!.dangling) sentence.inFormula = true;
    for (const { operands } of chain.sides) {
      for (const token of operands) {
        const named =
          token.kind === 'number' ? null : token === head && parameter ? parameter : symbols.parameterOf(token);
        if (named && token.end > token.start) ledger.refer(token, named);
      }
    }
  }

  function countEquation(understood: boolean): void {
    count.equations++;
    if (!understood) count.unread++;
  }
}
