import { describeRule } from '../../../src/problem/describe';
import type { Graph, Parameter } from '../../../src/problem/graph';

/** What a notation has to write one step with. */
export interface Line {
  graph: Graph;
  parameter: Parameter;
  value: number;
  /** The rule with numbers for its inputs, or null for a given or a copy. */
  working: string | null;
  /** The parameter's position in the trace. */
  position: number;
}

const equation = ({ working, value }: Line, equals = '=') =>
  working ? `${working} ${equals} ${value}` : String(value);
const latex = (text: string) => text.replaceAll('×', '\\times').replaceAll('−', '-');
const identifier = ({ owner, item }: Parameter) => `${owner}_${item}`.toLowerCase().replace(/\W+/g, '_');

export const NOTATIONS: Record<string, (line: Line) => string> = {
  define: (line) => `Define ${line.parameter.name} as v${line.position}; so v${line.position} = ${equation(line)}. `,
  reusedLetter: (line) =>
    `Let x be the number of ${line.parameter.item} in ${line.parameter.owner}. Then x = ${equation(line)}.\n`,
  markdown: (line) => `- **${line.parameter.name}** = ${equation(line, '≡')} (mod 10)\n`,
  named: (line) => `${line.parameter.name} = ${describeRule(line.graph, line.parameter)}\n   = ${equation(line)}\n\n`,
  reversed: (line) => `The number of ${line.parameter.item} in each ${line.parameter.owner} is ${equation(line)}. `,
  has: (line) =>
    `Each ${line.parameter.owner} has ${line.working ?? line.value} = ${line.value} ${line.parameter.item}. `,
  heading: (line) => `### ${line.parameter.owner}\n- ${line.parameter.item}: ${equation(line)}\n\n`,
  arrow: (line) => `${line.parameter.owner} → ${line.parameter.item}: ${equation(line, '→')}\n`,
  call: (line) => `N(${line.parameter.owner}, ${line.parameter.item}) = ${equation(line)}\n`,
  table: (line) => `| ${line.parameter.name} | ${line.working ?? 'given'} | ${line.value} |\n`,
  latex: (line) => `\\[\n\\text{${line.parameter.name}} = ${latex(equation(line, '\\equiv'))} \\pmod{10}\n\\]\n`,
  subscript: (line) =>
    `Let \\( Q_{${line.position}} \\) denote ${line.parameter.name}:\n\\[ Q_{${line.position}} = ${latex(equation(line))} \\]\n`,
  code: (line) =>
    `${identifier(line.parameter)} = ${line.working ? `(${line.working.replaceAll('×', '*')}) % 10 = ` : ''}${line.value}\n`,
};
