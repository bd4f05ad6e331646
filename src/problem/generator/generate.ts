import type { Definition, Graph } from '../graph';
import { solveGraph } from '../solve';
import { LETTERS, writeProblem, writeSolution, type Layer } from '../writer';
import { wireDistractors, wireNeeded } from './dependencies';
import { Random } from './random';
import { RuleDrawer } from './rules';
import { checkSweep, parameterLimit, parametersFor, type GeneratorSettings, type Sweep } from './settings';
import { Structure, type Node } from './structure';

/** A line of a problems file. */
export interface GeneratedProblem {
  format: 1;
  id: string;
  op: number;
  modulus: number;
  seed: number;
  problem: string;
  solution: string;
  answer: number;
}

/** Worked examples come from a stream of their own, apart from the problems that a model is tested on. */
export type Purpose = 'test' | 'example';

const MOST_ATTEMPTS = 20_000;
const NO_SPAN = { start: 0, end: 0 };

/** Each op's problems in turn. A problem depends on its op, its index and the settings, never on the sweep's size. */
export function* generateProblems(sweep: Sweep, purpose: Purpose = 'test'): Generator<GeneratedProblem, void> {
  checkSweep(sweep);
  const { seed, modulus } = sweep;
  for (const op of sweep.ops) {
    const seen = new Set<string>();
    const answers = dealAnswers(modulus, new Random(seed, purpose, op, 'answers'));
    for (let index = 0; index < sweep.perOp; index++) {
      const random = new Random(seed, purpose, op, index);
      const answer = answers.next().value;
      const { graph, layers } = drawGraph(sweep, op, answer, random, seen);
      const id = `op${String(op).padStart(2, '0')}-${String(index).padStart(3, '0')}`;
      const solution = writeSolution(graph, random.sample(LETTERS, op));
      yield { format: 1, id, op, modulus, seed, problem: writeProblem(graph, layers), solution, answer };
    }
  }
}

/** A graph with this op and answer that is not among those `seen`, which it joins. */
export function drawGraph(
  settings: GeneratorSettings,
  op: number,
  answer: number,
  random: Random,
  seen = new Set<string>(),
): { graph: Graph; layers: Layer[] } {
  const limit = parameterLimit(settings, op);
  const fewest = parametersFor(op);
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const outline = random.integer(Math.max(fewest, Math.ceil(op * 0.7)), Math.ceil(op * 0.95));
    const size = Math.min(limit, outline + random.integer(2, Math.max(6, Math.ceil(op / 4))));
    const structure = new Structure(size, random);
    const needed = wireNeeded(structure, { op, outline, instances: Math.max(fewest, size - 2) }, random);
    const drawer = new RuleDrawer(settings.modulus, random);
    if (!needed || !drawer.drawNeeded(needed, answer)) continue;

    // Problems that open differently are distinct, and openings are small enough to keep for a million problems.
    const opening = [answer, ...structure.instances.slice(0, 3).map(nameOf)].join();
    if (seen.has(opening)) continue;
    seen.add(opening);

    const distractors = wireDistractors(structure, needed, random);
    drawer.drawDistractors(distractors);
    drawer.drawDistractors(structure.nodes.filter(({ index }) => !drawer.rules[index]));
    const definitions = structure.nodes.map((node): Definition => ({
      name: nameOf(node),
      owner: node.owner.name,
      item: node.item,
      kind: node.terms ? 'total' : 'stated',
      rule: drawer.rules[node.index]!,
      sentence: NO_SPAN,
    }));
    const context = { modulus: settings.modulus, modulusUnknown: false, question: NO_SPAN };
    return { graph: solveGraph(definitions, needed.at(-1)!.index, context), layers: structure.layers };
  }
  throw new RangeError(
    `A limit of ${limit} instance parameters leaves too few distinct problems at op ${op}. Raise it.`,
  );
}

/** Deals every residue once before any comes again, so even a small sweep has uniform answers. */
function* dealAnswers(modulus: number, random: Random): Generator<number, never> {
  const residues = Array.from({ length: modulus }, (_, residue) => residue);
  for (;;) yield* random.shuffle(residues);
}

function nameOf({ owner, item }: Node): string {
  return `${owner.name}'s ${item}`;
}
