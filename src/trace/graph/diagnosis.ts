import { describeRule } from '../../problem/describe';
import type { Parameter } from '../../problem/graph';
import { evaluate, operandsOf } from '../../problem/rule';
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
  const [cause, fault] =
    slipIn(working, beliefs) ??
    wrongReduction(parameter, value, beliefs) ??
    wrongRule(parameter, value, formulasIn(working), beliefs, symbols);
  return { cause, explanation: `${truthOf(parameter, beliefs)}, but this step ${fault}.` };
}

/** A cause, and words that follow "this step". */
type Fault = [Cause, string];

function slipIn(working: Chain[], beliefs: Beliefs): Fault | null {
  const { modulus } = beliefs.graph;
  for (const { sides } of working) {
    for (let i = 1; i < sides.length; i++) {
      const [left, right] = [sides[i - 1]!, sides[i]!];
      if (!isCalculation(left, right) || beliefs.same(left.value, right.value)) continue;
      if (modulus && isNumber(right) && (isNumber(left) || dropsSign(left.value, right.value, beliefs))) {
        return [
          'reduction',
          `reduces ${left.value} to ${right.value}, and modulo ${modulus} it is ${reduce(left.value, modulus)}`,
        ];
      }
      return ['arithmetic', `gets ${right.value} where its own numbers give ${left.value}`];
    }
  }
  return null;
}

/** The trace had the right number, unreduced, in an earlier step or in its head. */
function wrongReduction(parameter: Parameter, value: Value, beliefs: Beliefs): Fault | null {
  const { modulus, parameters } = beliefs.graph;
  if (!modulus) return null;
  const held = beliefs.get(parameter);
  const exact = evaluate(parameter.rule, (index) => beliefs.current(parameters[index]!), null);
  if (held !== undefined && beliefs.same(held, exact) && reduce(held, modulus) !== held)
    return ['reduction', `reduces ${held} to ${value}`];
  return dropsSign(exact, value, beliefs) ? ['reduction', `reduces ${exact} to ${value}`] : null;
}

/** The commonest wrong reduction takes the last digit of a negative number. */
function dropsSign(exact: Value, written: Value, beliefs: Beliefs): boolean {
  return exact < 0 && beliefs.same(-exact, written);
}

/** The sides that show which rule the step followed. */
function formulasIn(working: Chain[]): Side[] {
  // Prose tends to quote the problem's rule, and the equations show the one that was followed.
  const equations = working.filter(({ equation }) => equation);
  return (equations.length > 0 ? equations : working).flatMap(({ sides }) =>
    sides.filter((side, i) => side.operators > 0 || (i > 0 && !isNumber(side))),
  );
}

function wrongRule(parameter: Parameter, value: Value, formulas: Side[], beliefs: Beliefs, symbols: Symbols): Fault {
  const { kind, rule, inputs } = parameter;
  const operands = formulas.flatMap((side) => side.operands);
  if (operands.length === 0) {
    if (rule.kind === 'constant' && value !== 0) return ['misread', `takes it as ${value}`];
    if (kind === 'total' && beliefs.isOnTheWay(parameter, value))
      return ['total', `gives ${value}, which is only a part of it`];
    return ['unsupported', `gives ${value} with no working that we could read`];
  }

  if (inputs.length > MOST_QUOTED) return [kind === 'total' ? 'total' : 'misread', `gets ${value}`];

  const named = new Set(operands.flatMap((token) => symbols.parameterOf(token) ?? []));
  // After a formula with names, one with only numbers just repeats it.
  const telling = formulas.filter((side) => named.size === 0 || side.operands.some(({ kind }) => kind !== 'number'));
  const numbers = telling.flatMap((side) => side.operands.map((token) => token.value));
  for (const operand of operandsOf(rule)) {
    const at = operand.kind === 'constant' ? numbers.indexOf(operand.value) : -1;
    if (at >= 0) numbers.splice(at, 1);
  }
  const isUsed = (input: Parameter, depth: number): boolean => {
    if (named.has(input) || operands.some((token) => token.mention?.candidates.includes(input))) return true;
    const at = numbers.findIndex((number) => beliefs.same(number, beliefs.current(input)));
    if (at >= 0) return numbers.splice(at, 1).length > 0;
    // Adding up a total's children is using it.
    const parts = input.kind === 'total' && depth === 0 && input.inputs.length <= MOST_QUOTED ? input.inputs : [];
    return parts.length > 0 && parts.every((part) => isUsed(part, 1));
  };
  const omitted = inputs.filter((input) => !isUsed(input, 0));
  const isPartOf = (totals: Parameter[], part: Parameter) =>
    totals.some((total) => total.kind === 'total' && total.inputs.includes(part));
  const used = inputs.filter((input) => !omitted.includes(input));
  const strangers = [...named].filter(
    (other) => other !== parameter && !inputs.includes(other) && !isPartOf(used, other),
  );

  const shortened = kind === 'total' ? omitted.length > 0 : strangers.some((other) => isPartOf(omitted, other));
  const cause = shortened ? 'total' : 'misread';
  if (omitted.length > 0) {
    if (strangers.length > 0) return [cause, `uses ${list(strangers)} in place of ${list(omitted)}`];
    const replaced = telling.some(
      ({ operands }) =>
        operands.length === operandsOf(rule).length &&
        operands.some((token) => !symbols.parameterOf(token) && numbers.includes(token.value)),
    );
    return [cause, `${replaced ? 'uses something else in place of' : 'leaves out'} ${list(omitted)}`];
  }
  return [cause, strangers.length > 0 ? `brings in ${list(strangers)}` : `follows another rule and gets ${value}`];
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
