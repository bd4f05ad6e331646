import { describeRule } from '../problem/describe';
import type { Graph, Parameter } from '../problem/graph';
import type { Analysis, Check, Step } from '../trace/analysis';
import { answersOnTheWay, markOfAnswer } from './course';
import { covers, type FieldOffset, toFieldSpan } from './fields';
import { type Gap, gapsOf } from './gaps';
import { CAUSE_PHRASES, MARKS } from './legend';
import { brief, capitalize, joinFacts, listSome } from './phrases';

/** One paragraph of a hover, as plain text. */
export interface Explanation {
  title: string;
  lines: string[];
}

const CHECKS: Record<Check, string> = {
  right: 'right',
  wrong: 'wrong',
  inherited: 'wrong only because an input was',
  unchecked: 'unchecked',
};

const LONGEST_CHAIN = 8;

/** All that there is to say about one place in a record. `faultIsShown` where a diagnostic shares the hover. */
export function explainAt(analysis: Analysis, at: FieldOffset, { faultIsShown = false } = {}): Explanation[] {
  const { graph, problemFault, answerSpan } = analysis;
  const step = stepAt(analysis, at);
  const named = parametersAt(analysis, at).filter((parameter) => parameter.index !== step?.parameter?.index);
  return [
    ...(graph ? named.slice(0, 3).map((parameter) => explainParameter(graph, parameter)) : []),
    ...(step
      ? explainStep(analysis, faultIsShown && step.check === 'wrong' ? { ...step, explanation: null } : step)
      : []),
    ...explainReached(analysis, at),
    ...explainGaps(gapsOf(analysis).filter(({ span }) => covers(span, at))),
    ...(answerSpan && covers(toFieldSpan(analysis, answerSpan), at) ? [explainAnswer(analysis)] : []),
    ...(problemFault && !faultIsShown && covers({ field: 'problem', ...problemFault.sentence }, at)
      ? [{ title: 'No graph verdicts', lines: [problemFault.message] }]
      : []),
  ];
}

export function explainStep({ graph, steps, departure, firstError }: Analysis, step: Step): Explanation[] {
  const title = joinFacts([
    step.role ? `${capitalize(MARKS[step.role].label)} step` : 'Calculation',
    `gives ${brief(step.value)}`,
    verdictOn(step),
  ]);
  const lines = step.explanation ? [step.explanation] : [];
  if (graph && step.parameter) return [{ title, lines }, explainParameter(graph, step.parameter)];
  if (graph) return [{ title, lines }];
  if (departure && !firstError && steps[departure.step] === step) lines.push(MARKS.departure.meaning);
  const dependence = { necessary: 'depends', repeat: 'depends', redundant: 'does not depend' };
  lines.push(
    step.role
      ? `The trace's final answer ${dependence[step.role]} on this calculation.`
      : 'CoT Lens cannot tell whether the final answer depends on this calculation.',
  );
  return [{ title, lines }];
}

/** The message of a wrong or inherited step's diagnostic. */
export function describeFault(step: Step): string {
  return `${capitalize(verdictOn(step))}. ${step.explanation ?? ''}`.trim();
}

function verdictOn({ cause, check, suspects }: Step): string {
  return cause ? CAUSE_PHRASES[cause] : suspects ? MARKS.suspect.label : CHECKS[check];
}

/** The parameters that a name, a letter, a step or a sentence of the problem stands for. */
export function parametersAt(analysis: Analysis, at: FieldOffset): Parameter[] {
  const { graph, uses } = analysis;
  if (!graph) return [];
  if (at.field === 'problem') {
    const inSentence = graph.parameters.filter(
      ({ kind, needed, sentence }) => (needed || kind === 'stated') && covers({ field: 'problem', ...sentence }, at),
    );
    const isQuestion = covers({ field: 'problem', ...graph.question }, at);
    return isQuestion ? [graph.asked] : inSentence;
  }
  const use = uses.find((span) => covers(toFieldSpan(analysis, span), at));
  const parameter = use?.parameter ?? stepAt(analysis, at)?.parameter;
  return parameter ? [parameter] : [];
}

function explainParameter(graph: Graph, parameter: Parameter): Explanation {
  const modulus = graph.modulus === null ? '' : ` (mod ${graph.modulus})`;
  const unknown = parameter.flaw
    ? `unknown. ${parameter.flaw.reason}.`
    : graph.modulusUnknown
      ? 'unknown until the modulus is set'
      : 'not settled by the problem';
  const value = parameter.value === null ? unknown : brief(parameter.value) + modulus;
  return {
    title: parameter.name,
    lines: [`Rule: ${describeRule(graph, parameter)}`, `True value: ${value}`, whyNeeded(graph, parameter)],
  };
}

function whyNeeded({ parameters }: Graph, parameter: Parameter): string {
  if (!parameter.needed) return 'The question does not depend on it.';
  const chain: string[] = [];
  for (let link = parameter.neededBy; link !== null; link = parameters[link]!.neededBy)
    chain.push(parameters[link]!.name);
  if (chain.length === 0) return 'The question asks for it.';
  if (chain.length > LONGEST_CHAIN) {
    const hidden = chain.length - LONGEST_CHAIN + 1;
    chain.splice(LONGEST_CHAIN - 2, hidden, `${hidden} more`);
  }
  return `Needed for: ${[...chain, 'the question'].join(' → ')}`;
}

function explainGaps(gaps: Gap[]): Explanation[] {
  return [...new Map(gaps.map(({ label, meaning }) => [label, meaning]))].map(([label, meaning]) => {
    const names = gaps.filter((gap) => gap.label === label).map(({ missing }) => missing.name);
    return { title: `${capitalize(label)}: ${listSome(names, 10)}`, lines: [meaning] };
  });
}

function explainReached(analysis: Analysis, at: FieldOffset): Explanation[] {
  const answer = answersOnTheWay(analysis).find((span) => covers(toFieldSpan(analysis, span), at));
  if (!answer) return [];
  const { label, meaning } = MARKS[markOfAnswer(answer)];
  const doubt = 'This is inferred: the model does not call it the answer, so it may be another quantity of that value.';
  return [{ title: `${capitalize(label)}: ${brief(answer.value)}`, lines: [answer.inferred ? doubt : meaning] }];
}

function explainAnswer({ answer, expected }: Analysis): Explanation {
  const lines = [expected === null ? 'There is nothing to grade it against.' : `Expected: ${brief(expected)}`];
  return { title: `Answer: ${brief(answer ?? '')}`, lines };
}

function stepAt(analysis: Analysis, at: FieldOffset): Step | undefined {
  return analysis.steps.find((step) => covers(toFieldSpan(analysis, step), at));
}
