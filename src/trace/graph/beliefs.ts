import type { Graph, Parameter, Rule } from '../../problem/graph';
import { evaluate } from '../../problem/rule';
import { congruent, reduce, type Value } from '../../problem/value';

/** How many unstated steps we follow to see what a trace's own values imply. */
const DEEPEST_IMPLIED = 3;

/** The value that a trace now holds for each parameter, and what follows from those values. */
export class Beliefs {
  private readonly held: (Value | undefined)[];
  private strayed = false;

  constructor(readonly graph: Graph) {
    this.held = new Array<undefined>(graph.parameters.length).fill(undefined);
  }

  get(parameter: Parameter): Value | undefined {
    return this.held[parameter.index];
  }

  set(parameter: Parameter, value: Value): void {
    this.held[parameter.index] = value;
    this.strayed ||= !this.isTrue(parameter, value);
  }

  same(a: Value, b: Value): boolean {
    return congruent(a, b, this.graph.modulus);
  }

  isTrue(parameter: Parameter, value: Value): boolean {
    return this.same(value, parameter.residue);
  }

  /** What the parameter's rule gives on the trace's own values. */
  implied(parameter: Parameter, depth = 0): Value {
    if (!this.strayed || depth > DEEPEST_IMPLIED) return parameter.residue;
    return evaluate(
      parameter.rule,
      (index) => this.current(this.graph.parameters[index]!, depth + 1),
      this.graph.modulus,
    );
  }

  /** The value that the trace holds, or else would get. */
  current(parameter: Parameter, depth = 0): Value {
    return this.get(parameter) ?? this.implied(parameter, depth);
  }

  /** Whether a trace that made no new mistake could give the parameter this value. */
  expects(parameter: Parameter, value: Value): boolean {
    if (this.isTrue(parameter, value)) return true;
    return this.strayed && (this.same(value, this.implied(parameter)) || this.same(value, this.get(parameter) ?? NaN));
  }

  /** Whether the value is one that comes up on the way to the parameter: an operand or a partial result. */
  isOnTheWay(parameter: Parameter, value: Value): boolean {
    const valueOf = (index: number) => this.current(this.graph.parameters[index]!);
    const gives = (rule: Rule) => {
      const result = evaluate(rule, valueOf, null);
      return result === value || reduce(result, this.graph.modulus) === value;
    };
    const within = (rule: Rule): boolean =>
      'terms' in rule &&
      rule.terms.some(
        (term, i) =>
          gives(term) || within(term) || (i > 1 && i < 8 && gives({ ...rule, terms: rule.terms.slice(0, i) })),
      );
    return within(parameter.rule);
  }
}
