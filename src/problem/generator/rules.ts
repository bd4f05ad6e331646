import type { Rule } from '../graph';
import { greatestCommonDivisor } from '../value';
import type { Random } from './random';
import type { Node } from './structure';

/** Draws the operations and constants of wired parameters, such that no product or difference is zero. */
export class RuleDrawer {
  /** By node index. */
  readonly rules: Rule[] = [];
  private readonly values: number[] = [];

  constructor(
    private readonly modulus: number,
    private readonly random: Random,
  ) {}

  /** Draws until the last node has the value `answer`. False where this wiring seems unable to give it. */
  drawNeeded(order: Node[], answer: number): boolean {
    const failures = order.map(() => 0);
    let patience = 10 * (this.modulus + order.length);
    for (let position = 0; position < order.length;) {
      const isAsked = position === order.length - 1;
      const value = this.draw(order[position]!, isAsked);
      if (isAsked ? value === answer : !Number.isNaN(value)) {
        failures[position++] = 0;
      } else {
        if (--patience === 0) return false;
        // The cause may lie in an input, so each further failure here goes further back.
        position = Math.max(0, position - failures[position]!++);
      }
    }
    return true;
  }

  /** A zero in a distractor wipes out nothing, so the first draw stands. */
  drawDistractors(order: Node[]): void {
    for (const node of order) this.draw(node, false);
  }

  private draw(node: Node, isAsked: boolean): number {
    const rule = node.terms
      ? combine(
          'sum',
          node.terms.map((factors) => combine('product', factors.map(referTo))),
        )
      : this.drawStatedRule(node, isAsked);
    this.rules[node.index] = rule;
    return (this.values[node.index] = this.valueOf(rule));
  }

  private drawStatedRule({ inputs, hasConstant }: Node, isAsked: boolean): Rule {
    const { modulus, random } = this;
    if (inputs.length === 0) return { kind: 'constant', value: random.integer(0, modulus - 1) };
    const subtracts = inputs.length === 2 && random.chance(35) && !areLinked(inputs[0]!, inputs[1]!);
    const core = combine(subtracts ? 'difference' : 'sum', random.shuffle(inputs).map(referTo));
    if (!hasConstant) return core;
    const value = random.integer(1, modulus - 1);
    // Modulo 10, "5 times" leaves two possible results, and a last "2 times" would tell that the answer is even.
    const results = modulus / greatestCommonDivisor(value, modulus);
    const multiplies = value > 1 && results >= (isAsked ? modulus : Math.min(modulus, 5)) && random.chance(55);
    return { kind: multiplies ? 'product' : 'sum', terms: [{ kind: 'constant', value }, core] };
  }

  /** NaN where a zero would wipe out the work that led to it. */
  private valueOf(rule: Rule): number {
    if (rule.kind === 'constant') return Number(rule.value);
    if (rule.kind === 'parameter') return this.values[rule.index]!;
    const { kind, terms } = rule;
    const { modulus } = this;
    if (kind === 'sum') return terms.reduce((sum, term) => sum + this.valueOf(term), 0) % modulus;
    const left = this.valueOf(terms[0]!);
    const right = this.valueOf(terms[1]!);
    return (kind === 'product' ? left * right : left - right + modulus) % modulus || NaN;
  }
}

function combine(kind: 'sum' | 'difference' | 'product', terms: Rule[]): Rule {
  return terms.length === 1 ? terms[0]! : { kind, terms };
}

function referTo({ index }: Node): Rule {
  return { kind: 'parameter', index };
}

/** In (3 + A) - A, the work on A would cancel out. */
function areLinked(a: Node, b: Node): boolean {
  const uses = (user: Node, input: Node) => (user.terms?.flat() ?? user.inputs).includes(input);
  return uses(a, b) || uses(b, a);
}
