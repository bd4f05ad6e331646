import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Graph, Parameter } from '../../src/problem/graph';
import { readProblem } from '../../src/problem/reader/read-problem';
import { reduce, type Value } from '../../src/problem/value';
import { analyze } from '../../src/trace/analyze';

export interface LabelledTrace {
  id: string;
  style?: string;
  modulus?: number;
  problem: string;
  solution?: string;
  response: string;
  labels: {
    steps: [string, number][];
    optional: [string, number][];
    firstError: (string | null)[];
    answer: number | null;
  };
}

export function readJsonLines<Row>(path: string): Row[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export const labelledTraces = (file: 'tuning' | 'held-out') =>
  readJsonLines<LabelledTrace>(join(__dirname, '../fixtures/traces', `${file}.jsonl`));

export const graphOf = (trace: LabelledTrace) => readProblem(trace.problem, trace).graph;

export const pairOf = (name: string, value: Value, { modulus }: LabelledTrace) =>
  `${name} = ${reduce(value, modulus ?? null)}`;

export const pairsOf = (trace: LabelledTrace, kind: 'steps' | 'optional') =>
  new Set(trace.labels[kind].map(([name, value]) => pairOf(name, value, trace)));

/** The problem with one rule changed: its constant is raised by `by`, or else that much is added to it. */
export function withRuleChanged({ problem, modulus }: LabelledTrace, { sentence }: Parameter, by: number) {
  const before = problem.slice(sentence.start, sentence.end);
  const raised = before.replace(/(?<= (?:is|equals|of) )\d+/, (constant) =>
    String(reduce(Number(constant) + by, modulus ?? null)),
  );
  const after =
    raised !== before ? raised : before.replace(/ (?:is|equals) /, `$&${by} ${modulus ? 'more than' : 'plus'} `);
  return problem.slice(0, sentence.start) + after + problem.slice(sentence.end);
}

/** A faultless trace set against each change of one rule that it follows. That rule's step is then the first error. */
export function* blameCases(trace: LabelledTrace, by = 3): Generator<LabelledTrace> {
  const graph = graphOf(trace);
  if (!graph || !isFaultless(trace, graph)) return;
  for (const parameter of graph.needed) {
    if (parameter.kind !== 'stated' || !trace.labels.steps.some(([name]) => name === parameter.name)) continue;
    const changed = {
      ...trace,
      id: `${trace.id} with ${parameter.name} changed`,
      solution: undefined,
      problem: withRuleChanged(trace, parameter, by),
    };
    const value = graphOf(changed)?.needed.find(({ name }) => name === parameter.name)?.value ?? null;
    if (value !== null && value !== parameter.value)
      yield { ...changed, labels: { ...trace.labels, firstError: [parameter.name] } };
  }
}

export function isFaultless(trace: LabelledTrace, { parameters }: Graph) {
  const truths = new Set(parameters.map(({ name, residue }) => pairOf(name, residue, trace)));
  return trace.labels.firstError.includes(null) && [...pairsOf(trace, 'steps')].every((pair) => truths.has(pair));
}

/** How well the reader agrees with the labels. `report` hears of each disagreement. */
export function scoreTraces(traces: LabelledTrace[], report: (miss: string) => void = () => {}) {
  const total = { hits: 0, misses: 0, firstError: 0, noFalseBlame: 0, missing: 0, answer: 0 };
  for (const trace of traces) {
    const { labels, ...record } = trace;
    const { graph, steps, missing, firstError, answer } = analyze(record);
    const count = (figure: keyof typeof total, holds: boolean, miss: string) =>
      holds ? total[figure]++ : report(`${trace.id}: ${miss}`);

    const found = new Set(steps.map(({ parameter, value }) => pairOf(parameter?.name ?? '', value, trace)));
    const [required, optional] = [pairsOf(trace, 'steps'), pairsOf(trace, 'optional')];
    for (const pair of new Set([...required, ...found])) {
      if (optional.has(pair) && !required.has(pair)) continue;
      const agrees = required.has(pair) && found.has(pair);
      count('hits', agrees, `${found.has(pair) ? 'not in the labels' : 'not read'}: ${pair}`);
      total.misses += Number(!agrees);
    }

    const has = (kind: 'steps' | 'optional', name: string) => labels[kind].some(([parameter]) => parameter === name);
    const isMissing = (name: string) => missing.some((each) => each.name === name);
    const agrees = graph?.needed.every(({ name }) =>
      has('steps', name) ? !isMissing(name) : has('optional', name) || isMissing(name),
    );
    total.missing += Number(agrees ?? false);
    const blamed = steps[firstError?.step ?? -1]?.parameter?.name ?? null;
    count(
      'firstError',
      labels.firstError.includes(blamed),
      `blames ${blamed}, not ${labels.firstError.join(' or ') || 'none'}`,
    );
    total.noFalseBlame += Number(blamed === null || labels.firstError.includes(blamed));
    count('answer', answer === labels.answer, `answers ${answer}, not ${labels.answer}`);
  }
  const { hits, misses, ...counts } = total;
  const shares = Object.entries(counts).map(([name, count]) => [name, count / traces.length]);
  return { stepF1: (2 * hits) / (2 * hits + misses), ...(Object.fromEntries(shares) as typeof counts) };
}

export const formatFigures = (figures: Record<string, number>) =>
  Object.entries(figures)
    .map(([name, figure]) => `${name} ${figure.toFixed(3)}`)
    .join(', ');
