import type { Parameter } from '../../problem/graph';
import type { Token } from '../text/token';
import { byRule } from './by-context';
import { byLabel } from './by-name';
import type { Claim } from './phrasing';
import type { Reading } from './reading';

/** After this many guesses from initials were borne out, the trace is taken to name things that way. */
const PROVEN_HABIT = 2;
const SHORT = 6;

/** "A = 3", where A is declared, spelled like a name, used like one parameter, or else a temporary. */
export function bySymbol(reading: Reading, claim: Claim, head: Token): Parameter | null {
  const { symbols, evidence, focus, beliefs, text } = reading;
  const { chain, value, sentence, label } = claim;
  const { candidates, source } = symbols.lookUp(head, text);
  const sure = symbols.parameterOf(head);
  const expected = sure !== null && beliefs.expects(sure, value);
  if (sentence.defining && sentence.defining !== head.spelling && sentence.subject) {
    if (expected && (chain.sides.length === 2 || evidence.followsRule(sure, chain))) return sure;
    symbols.borrow(head, value);
    return null;
  }
  symbols.returnBorrowed();
  const ofTopics = () =>
    evidence.choose(
      focus.open(chain.start).flatMap((topic) => topic.candidates.slice(0, 16)),
      chain,
      value,
    );
  if (source === 'declared' || source === 'spelled') {
    // A few initials can fit the wrong name.
    const other = source === 'spelled' && !expected && head.end - head.start <= SHORT ? ofTopics() : null;
    if (other) symbols.bind(head, [other], 'inferred');
    return other ?? (claim.stated || expected ? sure : null);
  }
  if (!chain.equation && source !== 'inferred' && candidates.length === 0) return null;

  const spelledOut = evidence.choose(candidates, chain, value);
  if (spelledOut && source === 'open') symbols.confirmedGuesses++;
  const agreed =
    source === 'open' ? candidates.filter((parameter) => focus.topicality(parameter, chain.start) > 0) : [];
  const habitual = source === 'open' && candidates.length === 1 && symbols.confirmedGuesses >= PROVEN_HABIT;
  const parameter =
    (label && byLabel(reading, claim, label)) ??
    spelledOut ??
    (agreed.length === 1 ? agreed[0]! : null) ??
    ofTopics() ??
    (habitual ? candidates[0]! : sure) ??
    byRule(reading, claim);
  if (parameter) symbols.bind(head, [parameter], 'inferred');
  else if (candidates.length === 0) symbols.bind(head, [], 'temporary', value);
  return parameter;
}
