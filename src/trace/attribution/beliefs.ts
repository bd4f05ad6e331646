import type { Graph, Parameter } from '../../problem/graph';
import { evaluate } from '../../problem/rule';
import { congruent, type Value } from '../../problem/value';

/** How far to work out inputs that the trace skipped, and how wide a rule may be for that. */
const DEEPEST = 3;
const WIDEST = 8;

/** The values that a trace holds at some point, by one reading of it. */
export abstract class Beliefs {
  constructor(readonly graph: Graph) {}

  /** The last value that the trace gave it, as written. */
  abstract held(parameter: Parameter): Value | undefined;

  /** What its rule gives from the trace's own values. An input that has none follows its own rule. */
  implied(parameter: Parameter, depth = 0): Value {
    const { parameters, modulus } = this.graph;
    const deeper = parameter.inputs.length > WIDEST ? DEEPEST : depth + 1;
    return evaluate(parameter.rule, (index) => this.current(parameters[index]!, deeper), modulus);
  }

  current(parameter: Parameter, depth = 0): Value {
    const isFar = depth >= DEEPEST || parameter.inputs.length > WIDEST || parameter.inputs.length === 0;
    return this.held(parameter) ?? (isFar ? parameter.residue : this.implied(parameter, depth));
  }

  same(a: Value | undefined, b: Value): boolean {
    return a !== undefined && congruent(a, b, this.graph.modulus);
  }
}
