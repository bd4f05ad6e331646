import { ProblemError } from '../fault';
import type { Definition, Graph } from '../graph';
import { solveGraph, type Setting } from '../solve';
import type { Draft } from './draft';
import { ambiguityFlaw } from './layered-totals';

/** These choose between readings of the layers. They never change a rule or a value. */
export interface GoldHints {
  solution?: string;
  answer?: unknown;
}

/** Solves each reading and keeps what they agree on. A cycle rules a reading out, and so does the gold. */
export function chooseReading(draft: Draft, readings: Definition[][], setting: Setting, gold: GoldHints): Graph {
  let graphs: Graph[] = [];
  let fault: ProblemError | undefined;
  for (const definitions of readings) {
    try {
      graphs.push(solveGraph(definitions, draft.asked, setting));
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      fault ??= error;
    }
  }
  if (fault && graphs.length === 0) throw fault;
  if (graphs.length > 1)
    graphs = narrow(graphs, ({ parameters }) => !parameters.some(({ flaw }) => flaw?.kind === 'cycle'));
  if (graphs.length > 1 && gold.solution) graphs = narrow(graphs, needsWhatIsDefined(gold.solution));
  if (graphs.length > 1) graphs = narrow(graphs, ({ asked }) => String(asked.value ?? NaN) === String(gold.answer));

  const graph = graphs[0]!;
  for (const other of graphs.slice(1)) {
    const twins = new Map(other.parameters.map((parameter) => [parameter.name, parameter]));
    for (const parameter of graph.parameters) {
      const twin = twins.get(parameter.name);
      if (parameter.needed && twin?.inputs.length !== parameter.inputs.length)
        throw new ProblemError(ambiguityFlaw(draft.unstated.find(({ name }) => name === parameter.name) ?? parameter));
      if (twin?.residue === parameter.residue) continue;
      parameter.value = null;
      parameter.residue = NaN;
    }
  }
  return graph;
}

function narrow(graphs: Graph[], fits: (graph: Graph) => boolean): Graph[] {
  const fitting = graphs.filter(fits);
  return fitting.length > 0 ? fitting : graphs;
}

function needsWhatIsDefined(solution: string): (graph: Graph) => boolean {
  const definitions = solution.replace(/\s+/g, ' ').matchAll(/Define (?:each )?(.{1,300}?) as \w+;/g);
  const defined = new Set(Array.from(definitions, (match) => match[1]!.replace(" 's", "'s")));
  return ({ needed }) => needed.length === defined.size && needed.every(({ name }) => defined.has(name));
}
