import { generateProblems, type GeneratedProblem } from '../../src/problem/generator/generate';
import { Random } from '../../src/problem/generator/random';
import type { Graph, Parameter, Rule } from '../../src/problem/graph';
import { readProblem } from '../../src/problem/reader/read-problem';
import { evaluate } from '../../src/problem/rule';
import { LETTERS } from '../../src/problem/writer';

/** A make-believe model. Each habit is a chance, in per cent, at each step or in each trace. */
export interface Simulation {
  model: string;
  setting?: string;
  slips: number;
  digresses: number;
  thinks?: boolean;
  breaksOff?: number;
}

const SIMULATIONS: Simulation[] = [
  { model: 'simulated-small', setting: '5 shots', slips: 13, digresses: 45, breaksOff: 3 },
  { model: 'simulated-large', setting: '5 shots', slips: 7, digresses: 25 },
  { model: 'simulated-thinker', slips: 3, digresses: 60, thinks: true, breaksOff: 2 },
];

export type SimulatedRecord = GeneratedProblem & Record<string, unknown> & { model: string; response: string };

/** Results for generated problems, written by rule with planted slips, omissions and digressions. */
export function simulateSweep(ops: number[], perOp: number, simulations = SIMULATIONS): SimulatedRecord[] {
  const problems = [...generateProblems({ ops, perOp, seed: 1, modulus: 10 })];
  return simulations.flatMap((simulation) =>
    problems.map((problem) => {
      const { model, setting, thinks, breaksOff = 0 } = simulation;
      const random = new Random(model, setting ?? '', problem.id);
      const graph = readProblem(problem.problem, { modulus: problem.modulus }).graph!;
      const { working, needed, answer } = work(graph, simulation, random);
      const finished = `${(thinks ? needed : working).join('\n')}\nThe answer is ${answer}.`;
      const cut = random.chance(breaksOff);
      const response = cut ? `${needed.slice(0, -1).join('\n')}\nNext we need to` : finished;
      const checks = needed.filter(() => random.chance(30)).map((line) => `Let me check that again. ${line}`);
      const reasoning = thinks ? [...working, ...checks].join('\n') : undefined;
      const usage = { completion_tokens: Math.round((response.length + (reasoning?.length ?? 0)) / 3) };
      return { ...problem, model, setting, reasoning, response, finish: cut ? 'length' : 'stop', usage };
    }),
  );
}

export function toJsonl(records: object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

function work(graph: Graph, { slips, digresses }: Simulation, random: Random) {
  const values = new Map<number, number>();
  const letters = new Map<number, string>();

  function define({ index, name, rule }: Parameter, slip: number): string {
    const letter = LETTERS[letters.size]!;
    const value = (Number(evaluate(rule, (input) => values.get(input)!, 10)) + slip) % 10;
    const forms = [
      write(rule, (input) => letters.get(input)!),
      write(rule, (input) => `${values.get(input)}`),
      `${value}`,
    ];
    values.set(index, value);
    letters.set(index, letter);
    return `Define ${name} as ${letter}; ${letter} = ${(rule.kind === 'constant' ? forms.slice(-1) : [...new Set(forms)]).join(' = ')}.`;
  }

  const working: string[] = [];
  const needed: string[] = [];
  for (const parameter of graph.needed) {
    const idle = graph.parameters.find(
      (one) =>
        !one.needed &&
        one.kind === 'stated' &&
        !values.has(one.index) &&
        one.inputs.every(({ index }) => values.has(index)),
    );
    if (idle && random.chance(digresses)) working.push(define(idle, 0));
    const line = define(parameter, random.chance(slips) ? random.integer(1, 9) : 0);
    const [only, ...others] = parameter.inputs;
    // Like the models in the study, it may pass over a total that equals its only child.
    if (
      parameter.kind === 'total' &&
      only &&
      others.length === 0 &&
      parameter !== graph.asked &&
      values.get(only.index) === values.get(parameter.index) &&
      random.chance(40)
    ) {
      letters.set(parameter.index, letters.get(only.index)!);
      continue;
    }
    working.push(line);
    needed.push(line);
  }
  return { working, needed, answer: values.get(graph.asked.index) };
}

function write(rule: Rule, operand: (index: number) => string, nested = false): string {
  if (rule.kind === 'constant') return String(rule.value);
  if (rule.kind === 'parameter') return operand(rule.index);
  const text = rule.terms
    .map((term) => write(term, operand, true))
    .join({ sum: ' + ', difference: ' - ', product: ' * ' }[rule.kind]);
  return nested && rule.terms.length > 1 ? `(${text})` : text || '0';
}
