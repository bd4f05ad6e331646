import { tokenAt } from '../text/token';
import { declarationAt, foreignDefinitionAt, listDeclarationAt } from './declarations';
import type { Reading } from './reading';
import type { Sentence } from './sentence';

/** In characters. */
const JUST_BEFORE = 60;

/** Binds a symbol if a declaration starts at this token, and says which token to go on from. */
export function declare(reading: Reading, at: number, sentence: Sentence): number {
  const { tokens, symbols, focus, ledger, text } = reading;
  const token = tokens[at]!;
  if (token.kind === 'define') {
    const letter = foreignDefinitionAt(tokens, at);
    if (letter) symbols.bind(tokens[letter]!, [], 'declared');
    return letter || at;
  }
  // "Call it T" names the value that was just worked out.
  if (token.kind === 'symbol' && tokenAt(tokens, at - 1).kind === 'it' && tokenAt(tokens, at - 2).kind === 'let') {
    const last = ledger.lastStep();
    if (last && token.start - last.end < JUST_BEFORE && !sentence.subject)
      symbols.bind(token, [last.parameter!], 'inferred');
    else symbols.bind(token, [], 'temporary');
    return at;
  }
  const list = listDeclarationAt(tokens, at);
  if (list) {
    for (const [symbol, candidates] of list.pairs)
      symbols.bind(symbol, candidates, candidates.length === 1 ? 'declared' : 'open');
    return list.next;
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
