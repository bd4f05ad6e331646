import type { Parameter } from '../../problem/graph';
import { operandsOf } from '../../problem/rule';
import type { Value } from '../../problem/value';
import type { Chain } from '../text/chain';
import type { Side } from '../text/expression';
import type { Beliefs } from './beliefs';
import { MOST_CANDIDATES } from './candidates';
import type { Focus } from './focus';
import type { Symbols } from './symbols';

const MOST_OPERANDS = 24;

/** Settles an unclear name by the formula and the value that come with it. */
export class Evidence {
  constructor(
    private readonly beliefs: Beliefs,
    private readonly symbols: Symbols,
    private readonly focus: Focus,
  ) {}

  /** The one candidate that the chain bears out. A value alone could be chance, so it needs context too. */
  choose(candidates: Parameter[], chain: Chain, value: Value): Parameter | null {
    if (candidates.length > MOST_CANDIDATES) return null;
    const { beliefs, focus } = this;
    let best: Parameter | null = null;
    let bestScore = 0;
    for (const parameter of candidates) {
      const expected = beliefs.expects(parameter, value);
      const follows = this.followsRule(parameter, chain);
      if (!expected && !follows) continue;
      const named =
        focus.recency(parameter.owner, chain.start) * (0.5 + focus.recency(parameter.item, chain.start) / 2);
      const context = focus.topicality(parameter, chain.start) + named;
      if (!follows && context === 0 && candidates.length > 1) continue;
      const score = (follows ? 4 : 0) + (expected ? 2 : 0) + context + (beliefs.get(parameter) === undefined ? 0.3 : 0);
      if (score > bestScore) best = parameter;
      else if (score === bestScore && parameter !== best) best = null;
      bestScore = Math.max(score, bestScore);
    }
    return best;
  }

  /** Whether some side of the chain is the parameter's rule, with names or with their values. */
  followsRule(parameter: Parameter, chain: Chain): boolean {
    for (const side of chain.sides) if (side.operators > 0 && this.isRuleOf(parameter, side)) return true;
    return false;
  }

  private isRuleOf(parameter: Parameter, { operands, groups }: Side): boolean {
    if (operands.length < Math.max(2, parameter.inputs.length) || operands.length > MOST_OPERANDS) return false;
    let { rule } = parameter;
    while ('terms' in rule && rule.terms.length === 1) rule = rule.terms[0]!;
    if ((rule.kind === 'product') !== (groups.at(-1)?.kind === 'product')) return false;
    const wanted = operandsOf(rule);
    if (wanted.length !== operands.length) return false;
    const { beliefs, symbols } = this;
    return operands.every((token) => {
      const at = wanted.findIndex((operand) => {
        if (operand.kind === 'constant') return operand.value === token.value;
        const input = beliefs.graph.parameters[operand.index]!;
        return token.kind === 'number'
          ? beliefs.same(token.value, beliefs.current(input))
          : symbols.candidatesOf(token).includes(input);
      });
      return at >= 0 && wanted.splice(at, 1);
    });
  }
}
