import type { Graph, Parameter, Rule } from './graph';
import type { Operand } from './rule';

const SIGNS = { sum: ' + ', difference: ' − ', product: ' × ' };

/** The parameter's rule as a formula over names, or over whatever `show` gives for each input. */
export function describeRule(
  graph: Graph,
  parameter: Parameter,
  show = (input: Parameter): string => input.name,
): string {
  if (parameter.flaw) return 'unknown';
  return formula(parameter.rule, (operand) =>
    operand.kind === 'constant' ? String(operand.value) : show(graph.parameters[operand.index]!),
  );
}

function formula(rule: Rule, show: (operand: Operand) => string): string {
  if (rule.kind === 'constant' || rule.kind === 'parameter') return show(rule);
  const terms = rule.terms.map((term) => {
    const grouped = 'terms' in term && term.kind !== 'product' && term.terms.length > 1;
    return grouped ? `(${formula(term, show)})` : formula(term, show);
  });
  return terms.join(SIGNS[rule.kind]) || '0';
}
