import { describeRule } from '../../problem/describe';
import type { Parameter } from '../../problem/graph';
import { evaluate } from '../../problem/rule';
import { isKnown, reduce, type Value } from '../../problem/value';
import type { Cause } from '../analysis';
import { isNumber, type Chain } from '../text/chain';
import type { Side } from '../text/expression';
import type { Beliefs } from './beliefs';
import type { Symbols } from './symbols';

interface Diagnosis {
  cause: Cause;
  explanation: string;
}

/** A rule with more inputs than this is too long to quote. */
const MOST_QUOTED = 12;

/** Says why a step is wrong, from the chains of its working. */
export function diagnose(
  parameter: Parameter,
  value: Value,
  working: Chain[],
  beliefs: Beliefs,
  symbols: Symbols,
): Diagnosis {
  const because = (cause: Cause, fault: string) => ({
    cause,
    explanation: `${truthOf(parameter, beliefs)}, but ${fault}.`,
  });
  const { modulus } = beliefs.graph;

  for (const { sides } of working) {
    for (let i = 1; i < sides.length; i++) {
      const [left, right] = [sides[i - 1]!, sides[i]!];
      if (!isCalculation(left, right) || beliefs.same(left.value, right.value)) continue;
      // Dropping the sign of a negative number is the commonest wrong reduction.
      if (
        modulus &&
        isNumber(right) &&
        (isNumber(left) || (left.value < 0 && beliefs.same(-left.value, right.value)))
      ) {
        return because(
          'reduction',
          `this step reduces ${left.value} to ${right.value}, and modulo ${modulus} it is ${reduce(left.value, modulus)}`,
        );
      }
      return because('arithmetic', `this step gets ${right.value} where its own numbers give ${left.value}`);
    }
  }
  const held = beliefs.get(parameter) ?? working.at(-1)?.sides.at(-1)?.value;
  const exact = exactValue(parameter, beliefs);
  const unreduced = held !== undefined && beliefs.same(held, exact) && reduce(held, modulus) !== held;
  if (modulus && (unreduced || (exact < 0 && beliefs.same(-exact, value)))) {
    return because('reduction', `this step reduces ${unreduced ? held : exact} to ${value}`);
  }

  const operands = working.flatMap(({ sides }) =>
    sides.filter((side, i) => side.operators > 0 || (i > 0 && !isNumber(side))).flatMap((side) => side.operands),
  );
  if (parameter.rule.kind === 'constant' && value !== 0 && operands.length === 0)
    return because('misread', `this step takes it as ${value}`);
  if (operands.length === 0 && !(parameter.kind === 'total' && beliefs.isOnTheWay(parameter, value))) {
    return because('unsupported', `this step gives ${value} with no working that we could read`);
  }

  const used = new Set(operands.flatMap((token) => symbols.parameterOf(token) ?? []));
  const numbers = operands.filter(({ kind }) => kind === 'number').map((token) => token.value);
  const isUsed = (input: Parameter): boolean => {
    if (used.has(input) || operands.some((token) => token.mention?.candidates.includes(input))) return true;
    // A total of one thing is that thing.
    if (input.kind === 'total' && input.inputs.length === 1 && used.has(input.inputs[0]!)) return true;
    const at = used.size > 0 ? -1 : numbers.findIndex((number) => beliefs.same(number, beliefs.current(input)));
    return at >= 0 && numbers.splice(at, 1).length > 0;
  };
  const omitted = parameter.inputs.length > MOST_QUOTED ? [] : parameter.inputs.filter((input) => !isUsed(input));
  const stray = [...used].filter((other) => other !== parameter && !parameter.inputs.includes(other));
  const shortened = omitted.some(
    (input) => input.kind === 'total' && input.inputs.some((child) => stray.includes(child)),
  );
  const cause = shortened || (parameter.kind === 'total' && omitted.length > 0) ? 'total' : 'misread';
  const strangers = stray.filter(
    (other) =>
      !parameter.inputs.some(
        (input) => input.inputs.length === 1 && input.inputs[0] === other && !omitted.includes(input),
      ),
  );
  if (omitted.length > 0 && strangers.length > 0)
    return because(cause, `this step uses ${list(strangers)} in place of ${list(omitted)}`);
  if (omitted.length > 0 && operands.length > 0) return because(cause, `this step leaves out ${list(omitted)}`);
  return because(
    cause,
    strangers.length > 0
      ? `this step brings in ${list(strangers)}`
      : `this step follows another rule and gets ${value}`,
  );
}

export function explainInherited(parameter: Parameter, beliefs: Beliefs): string {
  const sources = parameter.inputs.filter((input) => !beliefs.isTrue(input, beliefs.current(input))).slice(0, 3);
  const reason =
    sources.length > 0 ? `it builds on a wrong value of ${list(sources)}` : 'it repeats an earlier mistake';
  return `${parameter.name} should be ${parameter.value}. This step adds no mistake of its own: ${reason}.`;
}

/** Whether the right side works the left one out, and does not just put numbers for its names. */
function isCalculation(left: Side, right: Side): boolean {
  if (!isKnown(left.value) || !Number.isInteger(Number(left.value)) || !isKnown(right.value)) return false;
  if (right.operands.some(({ kind }) => kind !== 'number')) return false;
  return (
    left.operands.every(({ kind }) => kind === 'number') ||
    (left.operators > 0 && right.operands.length < left.operands.length)
  );
}

function exactValue(parameter: Parameter, beliefs: Beliefs): Value {
  return evaluate(parameter.rule, (index) => beliefs.current(beliefs.graph.parameters[index]!), null);
}

/** "X is A × B = 17 × 17 ≡ 13". */
function truthOf(parameter: Parameter, { graph }: Beliefs): string {
  const { name, rule, inputs, value } = parameter;
  if (rule.kind === 'constant') return `The problem gives ${name} as ${value}`;
  if (inputs.length === 0 || inputs.length > MOST_QUOTED) return `${name} is ${value}`;
  const formula = describeRule(graph, parameter);
  if (inputs.some((input) => input.value === null)) return `${name} is ${formula} = ${value}`;
  const numbers = describeRule(graph, parameter, (input) => String(input.value));
  if (numbers === String(value)) return `${name} is ${formula} = ${value}`;
  const exact = evaluate(rule, (index) => graph.parameters[index]!.residue, null);
  return `${name} is ${formula} = ${numbers} ${exact === value ? '=' : '≡'} ${value}`;
}

function list(parameters: Parameter[]): string {
  const names = parameters.slice(0, MOST_QUOTED).map(({ name }) => name);
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names[0]!;
}
