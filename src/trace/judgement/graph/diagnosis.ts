import { describeRule } from '../../../problem/describe';
import type { Parameter } from '../../../problem/graph';
import { evaluate } from '../../../problem/rule';
import { isKnown, reduce, type Value } from '../../../problem/value';
import type { Cause, Step } from '../../analysis';
import type { Beliefs } from '../../attribution/beliefs';
import type { Alignment } from '../../attribution/working';
import type { Claim, Formula } from '../../claims/claim';
import type { Entry } from './entries';

/** A cause, and words that follow "this step". */
export type Fault = [Cause, string];

/** A rule with more inputs than this is too long to quote. */
const MOST_QUOTED = 12;

/** Says why a step is wrong. */
export function diagnose(
  { parameter, value }: Entry,
  slip: Fault | null,
  alignment: Alignment | null,
  beliefs: Beliefs,
): Pick<Step, 'cause' | 'explanation'> {
  const [cause, fault] =
    slip ??
    droppedSign(parameter, value, beliefs) ??
    (alignment ? wrongRule(parameter, value, alignment) : unworked(parameter, value, beliefs));
  return { cause, explanation: `${truthOf(parameter, beliefs)}, but this step ${fault}.` };
}

/** A place where the step's own numbers do not give what it says. */
export function slipIn({ working, value }: Claim, beliefs: Beliefs): Fault | null {
  const { modulus } = beliefs.graph;
  for (let at = 0; at < working.length; at++) {
    const [left, next] = [working[at]!, working[at + 1]];
    const right = next?.value ?? value;
    if (!worksOut(left, next) || !isKnown(right) || beliefs.same(left.value, right)) continue;
    const isResult = !next || next.operands.length === 1;
    return modulus && isResult && (left.operands.length === 1 || dropsSign(left.value, right, beliefs))
      ? ['reduction', `reduces ${left.value} to ${right}, and modulo ${modulus} it is ${reduce(left.value, modulus)}`]
      : ['arithmetic', `gets ${right} where its own numbers give ${left.value}`];
  }
  return null;
}

export function explainInherited({ parameter, value }: Entry, beliefs: Beliefs): string {
  const inputs = beliefs.same(value, beliefs.implied(parameter)) ? parameter.inputs : [];
  const sources = inputs.filter((input) => !beliefs.same(input.residue, beliefs.current(input))).slice(0, 3);
  const reason =
    sources.length > 0 ? `it builds on a wrong value of ${list(sources, 'and')}` : 'it repeats an earlier mistake';
  return `${parameter.name} should be ${parameter.value}. This step adds no mistake of its own: ${reason}.`;
}

export function explainSuspicion({ parameter, value }: Entry, suspects: Parameter[], beliefs: Beliefs): string {
  return `${truthOf(parameter, beliefs)}, not ${value}. The fault may lie in ${list(suspects, 'or')}, for which no value was read.`;
}

/** Whether what follows a formula works it out, and does not just put numbers for its names. */
function worksOut({ value, operands }: Formula, next: Formula | undefined): boolean {
  if (!isKnown(value) || !Number.isInteger(Number(value)) || next?.operands.some(({ naming }) => naming)) return false;
  return (
    operands.every(({ naming }) => !naming) || (operands.length > 1 && (next?.operands.length ?? 1) < operands.length)
  );
}

function droppedSign(parameter: Parameter, value: Value, beliefs: Beliefs): Fault | null {
  const { modulus, parameters } = beliefs.graph;
  const exact = evaluate(parameter.rule, (index) => beliefs.current(parameters[index]!), null);
  return modulus && dropsSign(exact, value, beliefs) ? ['reduction', `reduces ${exact} to ${value}`] : null;
}

/** The commonest wrong reduction takes the last digit of a negative number. */
function dropsSign(exact: Value, written: Value, beliefs: Beliefs): boolean {
  return exact < 0 && beliefs.same(-exact, written);
}

function unworked({ kind, rule, inputs }: Parameter, value: Value, beliefs: Beliefs): Fault {
  if (rule.kind === 'constant' && value !== 0) return ['misread', `takes it as ${value}`];
  const { parameters, modulus } = beliefs.graph;
  const without = (dropped: Parameter, stand: number) =>
    evaluate(rule, (index) => (index === dropped.index ? stand : beliefs.current(parameters[index]!)), null);
  // An unreduced value has to be the part itself: 10 is no part of 7, though it is congruent to an empty sum.
  const gives = (part: Value) => value === part || value === reduce(part, modulus);
  const isPart = (input: Parameter) => [without(input, 0), without(input, 1), beliefs.current(input)].some(gives);
  if (kind === 'total' && inputs.length <= MOST_QUOTED && inputs.some(isPart))
    return ['total', `gives ${value}, which is only a part of it`];
  return ['unsupported', `gives ${value} with no working that we could read`];
}

function wrongRule({ kind }: Parameter, value: Value, { omitted, strangers }: Alignment): Fault {
  const others = strangers.flatMap(({ naming }) => (naming?.parameters.length === 1 ? naming.parameters : []));
  const isShortened =
    kind === 'total'
      ? omitted.length > 0
      : others.some((other) => omitted.some((total) => total.kind === 'total' && total.inputs.includes(other)));
  const cause = isShortened ? 'total' : 'misread';
  if (omitted.length === 0)
    return [cause, others.length > 0 ? `brings in ${list(others, 'and')}` : `follows another rule and gets ${value}`];
  if (others.length > 0) return [cause, `uses ${list(others, 'and')} in place of ${list(omitted, 'and')}`];
  return [
    cause,
    `${strangers.length === omitted.length ? 'uses something else in place of' : 'leaves out'} ${list(omitted, 'and')}`,
  ];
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

function list(parameters: Parameter[], conjunction: string): string {
  const names = parameters.slice(0, MOST_QUOTED).map(({ name }) => name);
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} ${conjunction} ${names.at(-1)}` : names[0]!;
}
