import type { MarkKind } from '../document/legend';
import type { Parameter } from '../problem/graph';
import type { Analysis, Missing, Step } from '../trace/analysis';
import type { TraceRecord } from '../trace/record';
import { structureOf, type StructureLayer } from './structure';

/** The mark that a parameter has in the trace's text. `unused` is neither needed nor computed. */
export type NodeState =
  Extract<MarkKind, 'necessary' | 'wrong' | 'inherited' | 'suspect' | 'missing' | 'mentioned' | 'redundant'> | 'unused';

export interface GraphNode {
  id: number;
  inputs: number[];
  owner: string;
  item: string;
  name: string;
  total: boolean;
  asked: boolean;
  state: NodeState;
  /** The true value, and the trace's where it went astray. */
  value: string | null;
  written: string | null;
  explanation: string | null;
  /** The index of the step to reveal. For a missing parameter, the step that should have used it. */
  step: number | null;
}

/** A problem's dependency graph and structure graph, marked with what one trace did; or the reason why there is none. */
export type GraphPicture = { nodes: GraphNode[]; layers: StructureLayer[] } | { reason: string };

export function pictureOf({ record, analysis }: { record: TraceRecord; analysis: Analysis }): GraphPicture {
  const { graph, steps, firstError, problemFault } = analysis;
  if (!graph) {
    return {
      reason: problemFault?.message ?? 'This problem is not written as a dependency graph, so there is none to draw.',
    };
  }

  // A parameter is judged by the last value that the trace gave it, and found at the step that first gave that verdict.
  const stepOf = new Map<number, number>();
  steps.forEach((step, index) => {
    if (!step.parameter) return;
    const known = stepOf.get(step.parameter.index);
    const settled = known !== undefined && (known === firstError?.step || isAstray(steps[known]) === isAstray(step));
    if (!settled || index === firstError?.step) stepOf.set(step.parameter.index, index);
  });
  const missing = new Map(analysis.missing.map((one) => [one.parameter?.index, one]));

  // Most totals are never named, and would only crowd the picture. A set's loop visits what is added during it.
  const drawn = new Set(graph.parameters.filter((one) => one.needed || one.kind === 'stated' || stepOf.has(one.index)));
  for (const { inputs } of drawn) inputs.forEach((input) => drawn.add(input));

  const nodes = [...drawn].map((parameter): GraphNode => {
    const index = stepOf.get(parameter.index);
    const step = index === undefined ? undefined : steps[index];
    return {
      id: parameter.index,
      inputs: parameter.inputs.map((input) => input.index),
      owner: parameter.owner,
      item: parameter.item,
      name: parameter.name,
      total: parameter.kind === 'total',
      asked: parameter.index === graph.asked.index,
      state: stateOf(parameter, step, missing.get(parameter.index)),
      value: parameter.value === null ? null : String(parameter.value),
      written: step && isAstray(step) ? String(step.value) : null,
      explanation: step?.explanation ?? null,
      step: index ?? missing.get(parameter.index)?.neededAt ?? null,
    };
  });
  return { nodes, layers: structureOf(graph, record.problem) };
}

function stateOf({ needed }: Parameter, step: Step | undefined, missing: Missing | undefined): NodeState {
  if (missing) return missing.mentioned ? 'mentioned' : 'missing';
  if (!needed) return step ? 'redundant' : 'unused';
  if (step?.suspects) return 'suspect';
  return step?.check === 'wrong' || step?.check === 'inherited' ? step.check : 'necessary';
}

function isAstray(step: Step | undefined): boolean {
  return step?.check === 'wrong' || step?.check === 'inherited';
}
