// Writes the bundled sample: npx tsx scripts/sample/write.ts
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeRule } from '../../src/problem/describe';
import { type GeneratedProblem, generateProblems } from '../../src/problem/generator/generate';
import { Random } from '../../src/problem/generator/random';
import type { Graph, Parameter } from '../../src/problem/graph';
import { readProblem } from '../../src/problem/reader/read-problem';
import { evaluate } from '../../src/problem/rule';
import { add, reduce, type Value } from '../../src/problem/value';
import { root } from '../project';
import { FEATURED, WORD_PROBLEMS } from './featured';
import { LONG_CHAINS } from './long-chains';

const NOTE = 'Written as an example. It is not the output of a model under test.';
const SWEEP = { seed: 7, modulus: 10, ops: [3, 5, 7, 9, 11, 13], perOp: 12 };

/** Two scripted solvers. Each figure is a chance in percent, for each step. */
const SOLVERS = [
  { model: 'thorough (example)', detour: 60, recheck: 25, slip: 3, skip: 0 },
  { model: 'hasty (example)', detour: 8, recheck: 0, slip: 9, skip: 7 },
];

type Solver = (typeof SOLVERS)[number];

function writeTrace(graph: Graph, solver: Solver, random: Random): string {
  const values = new Map<number, Value>();
  const valueOf = (index: number): Value => values.get(index)!;
  const lines: string[] = [];

  function state(parameter: Parameter, lead = ''): void {
    const working = describeRule(graph, parameter, ({ index }) => String(valueOf(index)));
    const value = String(valueOf(parameter.index));
    lines.push(`${lead}${parameter.name} = ${working === value ? value : `${working} ≡ ${value}`}.`);
  }

  function solve(parameter: Parameter): void {
    const isGiven = parameter.inputs.length === 0;
    const isSkipped = !isGiven && parameter.needed && parameter !== graph.asked && random.chance(solver.skip);
    const error = isSkipped || (!isGiven && random.chance(solver.slip)) ? random.integer(1, 9) : 0;
    const value = evaluate(parameter.rule, valueOf, graph.modulus);
    values.set(parameter.index, reduce(add(value, error), graph.modulus));
    if (isSkipped) return;
    state(parameter);
    if (parameter.needed && random.chance(solver.recheck)) state(parameter, 'Checking again, ');
  }

  for (const parameter of graph.needed) {
    const detours = graph.parameters.filter(
      ({ kind, needed, index, inputs }) =>
        kind === 'stated' && !needed && !values.has(index) && inputs.every((input) => values.has(input.index)),
    );
    if (detours.length > 0 && random.chance(solver.detour)) solve(random.pick(detours));
    solve(parameter);
  }
  return [...lines, `The answer is ${valueOf(graph.asked.index)}.`].join('\n');
}

function attempt({ id, op, modulus, problem, answer }: GeneratedProblem, solver: Solver): object {
  const { graph } = readProblem(problem, { modulus });
  if (!graph) throw new Error(`${id} could not be read back.`);
  const response = writeTrace(graph, solver, new Random(SWEEP.seed, solver.model, id));
  return { model: solver.model, id, op, modulus, problem, answer, response };
}

function write(name: string, records: object[]): void {
  const lines = records.map((record) => `${JSON.stringify({ format: 1, ...record, note: NOTE })}\n`);
  writeFileSync(join(root, 'media', 'samples', name), lines.join(''));
}

const sweep = [...generateProblems(SWEEP)].flatMap((problem) => SOLVERS.map((solver) => attempt(problem, solver)));
write('cot-lens-examples.jsonl', [...FEATURED, ...sweep]);
write('word-problem-example.jsonl', WORD_PROBLEMS);
write('long-chain-examples.jsonl', LONG_CHAINS);
