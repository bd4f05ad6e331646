import type { Parameter } from '../../problem/graph';
import { operandsOf } from '../../problem/rule';
import type { Value } from '../../problem/value';
import type { Chain } from '../text/chain';
import type { Side } from '../text/expression';
import type { Beliefs } from './beliefs';
import type { Focus } from './focus';
import type { Symbols } from './symbols';

/** A name that could mean more parameters than this says too little to weigh. */
const MOST_CANDIDATES = 64;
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
    let best: Parameter | null = null;
    let bestScore = 0;
    for (const parameter of candidates) {
      const expected = this.beliefs.expects(parameter, value);
      const follows = this.followsRule(parameter, chain);
      if (!expected && !follows) continue;
      const context = (this.focus.isTopic(parameter, chain.start) ? 2 : 0) + this.focus.recency(parameter, chain.start);
      if (!follows && context === 0 && candidates.length > 1) continue;
      const score = (follows ? 4 : 0) + (expected ? 2 : 0) + context;
      if (score > bestScore) best = parameter;
      else if (score === bestScore && parameter !== best) best = null;
      bestScore = Math.max(score, bestScore);
    }
    return best;
  }

  /** Whether some side of the chain has just the operands of the parameter's rule, by name or by value. */
  followsRule(parameter: Parameter, chain: Chain): boolean {
    return chain.sides.some((side) => side.operators > 0 && this.hasOperandsOf(parameter, side));
  }

  private hasOperandsOf(parameter: Parameter, { operands }: Side): boolean {
    if (operands.length < Math.max(2, parameter.inputs.length) || operands.length > MOST_OPERANDS) return false;
    const wanted = operandsOf(parameter.rule);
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
