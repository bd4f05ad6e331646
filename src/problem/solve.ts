import { ProblemError } from './fault';
import type { Definition, Graph, Parameter } from './graph';
import { mapPacked } from './map-packed';
import { evaluate, largestConstant, operandsOf } from './rule';
import { isKnown } from './value';

export interface Setting extends Pick<Graph, 'modulus' | 'modulusUnknown' | 'question'> {
  /** Leaves a cycle that the question does not need without values, instead of refusing it. */
  cyclicDistractors?: boolean;
}

/** Checking a step evaluates its rule, so this keeps the analysis linear. Real rules have a few dozen at most. */
export const MOST_OPERANDS = 500;

/** Works out every value, the needed set and the op count. Throws a `ProblemError` on a cycle or an oversized rule. */
export function solveGraph(definitions: Definition[], askedIndex: number, setting: Setting): Graph {
  const parameters = mapPacked(definitions, unsolved);
  const operations: number[] = [];
  const lastUser = new Array<number>(parameters.length).fill(-1);
  for (const parameter of parameters) {
    const operands = operandsOf(parameter.rule);
    if (operands.length > MOST_OPERANDS) {
      throw new ProblemError(
        'too-large',
        `${parameter.name} has more than ${MOST_OPERANDS} operands`,
        parameter.sentence,
      );
    }
    operations.push(Math.max(1, operands.length - 1));
    for (const operand of operands) {
      if (operand.kind !== 'parameter' || lastUser[operand.index] === parameter.index) continue;
      lastUser[operand.index] = parameter.index;
      parameter.inputs.push(parameters[operand.index]!);
    }
  }

  const asked = parameters[askedIndex]!;
  const order = dependencyOrder([asked, ...parameters], setting);
  const largest = setting.modulusUnknown ? largestConstant(definitions) : null;
  const residueOf = (index: number) => parameters[index]!.residue;
  for (const parameter of order) {
    const residue = evaluate(parameter.rule, residueOf, setting.modulus);
    const settled = largest === null || (residue >= 0 && residue <= largest);
    parameter.residue = residue;
    parameter.value = settled && isKnown(residue) ? residue : null;
  }

  markNeeded(asked);
  const needed = order.slice(0, order.indexOf(asked) + 1);
  const op = needed.reduce((sum, parameter) => sum + operations[parameter.index]!, 0);
  const { modulus, modulusUnknown, question } = setting;
  return { order, parameters, asked, needed, op, modulus, modulusUnknown, question };
}

function unsolved({ name, owner, item, kind, rule, sentence }: Definition, index: number): Parameter {
  return {
    name,
    owner,
    item,
    kind,
    rule,
    sentence,
    index,
    inputs: [],
    value: null,
    residue: NaN,
    needed: false,
    neededBy: null,
  };
}

/** Inputs before their users. It keeps its own stack, since a chain can be deeper than the call stack. */
function dependencyOrder(roots: Parameter[], { cyclicDistractors }: Setting): Parameter[] {
  const order: Parameter[] = [];
  const DONE = -1;
  /** For each parameter: 0 if unseen, else 1 + how many of its inputs were visited. */
  const progress = new Array<number>(roots.length).fill(0);
  for (const root of roots) {
    if (progress[root.index] !== 0) continue;
    const path = [root];
    progress[root.index] = 1;
    for (let current = path.at(-1); current; current = path.at(-1)) {
      const input = current.inputs[progress[current.index]!++ - 1];
      if (!input) {
        progress[current.index] = DONE;
        order.push(current);
        path.pop();
      } else if (progress[input.index] === 0) {
        progress[input.index] = 1;
        path.push(input);
      } else if (progress[input.index] !== DONE && (root === roots[0] || !cyclicDistractors)) {
        throw cycleError(path.slice(path.indexOf(input)));
      }
    }
  }
  return order;
}

function cycleError(cycle: Parameter[]): ProblemError {
  const culprit = cycle.find((parameter) => parameter.kind === 'stated') ?? cycle[0]!;
  return new ProblemError('cycle', `${culprit.name} depends on itself`, culprit.sentence);
}

/** Breadth first, so that each `neededBy` chain is a shortest one. */
function markNeeded(asked: Parameter): void {
  asked.needed = true;
  const queue = [asked];
  for (const user of queue) {
    for (const input of user.inputs) {
      if (input.needed) continue;
      input.needed = true;
      input.neededBy = user.index;
      queue.push(input);
    }
  }
}
