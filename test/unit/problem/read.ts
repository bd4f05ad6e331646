import assert from 'node:assert/strict';
import type { Graph } from '../../../src/problem/graph';
import { readProblem, type ProblemHints } from '../../../src/problem/reader/read-problem';

export function given(name: string, rule: string | number): string {
  return `The number of each ${name} equals ${rule}. `;
}

export function graphOf(text: string, hints: ProblemHints = { modulus: 10 }): Graph {
  const { graph, fault } = readProblem(text, hints);
  assert.ok(graph, fault?.message);
  return graph;
}

export function solve(text: string, hints?: ProblemHints) {
  const { asked, op, needed } = graphOf(text, hints);
  return { answer: asked.value, op, needed: needed.map(({ name }) => name).sort() };
}

/** The kind and the sentence of the fault, or null for a text that is no graph problem. */
export function faultOf(text: string, hints: ProblemHints = { modulus: 10 }) {
  const { graph, fault } = readProblem(text, hints);
  assert.equal(graph?.asked.value, undefined);
  return fault && [fault.kind, text.slice(fault.sentence.start, fault.sentence.end)];
}
