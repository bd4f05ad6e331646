import { ComputeEngine } from '@cortex-js/compute-engine';
import { depthChange } from '../brackets';
import { firstConstruct } from './constructs';
import type { Tree } from './tree';

/** The parser backtracks, and its time can double with each sign. So its steps are counted, not the clock. */
const MOST_STEPS = 100;
const DEEPEST_NESTING = 10;
const LONGEST_EXPRESSION = 300;

const ARGUMENT = /\{((?:[^{}]|\{[^{}]*\})*)\}/.source;

/** What the parser lacks or misreads, in terms that it has. */
const REWRITES: [RegExp, string][] = [
  [new RegExp(`\\\\binom ?${ARGUMENT} ?${ARGUMENT}`, 'g'), '\\frac{($1)!}{($2)!(($1)-($2))!}'],
  [/\\exp ?\(([^()]*)\)/g, 'e^{$1}'],
  [/(?<![a-zA-Z\\])([a-zA-Z])_\{ ?(\w+) ?\}/g, '\\mathrm{$1sub$2}'],
  [/\\(sin|cos|tan) ?\^\{-1\}/g, '\\arc$1'],
  [/(\d)e(?=[-+\d])/g, '$1 \\cdot e'],
  [/°/g, '^\\circ '],
  [/\[(?<!\\sqrt\[)([^[\]]*)\]/g, '($1)'],
];

/** Other names of operators that mean the same to us. */
const SYNONYMS: Record<string, string> = { InvisibleOperator: 'Multiply', Rational: 'Divide' };

let stepsLeft = 0;

/** The parser tries an entry with no trigger at each operand but a number or a bracket, which lets us count its steps. */
const STEP_COUNTER = {
  name: 'StepCounter',
  kind: 'expression',
  latexTrigger: '',
  parse: () => {
    if (--stepsLeft < 0) throw new Error('The expression takes too many steps to parse.');
    return null;
  },
} as const;

// It only parses, so it needs none of the definitions that take half of its start-up.
const engine = new ComputeEngine({ ids: [] });
// The parser's time grows with its dictionary, and the rest of that is logic, sets and calculus.
engine.latexDictionary = [
  STEP_COUNTER,
  ...(['symbols', 'arithmetic', 'trigonometry'] as const).flatMap((domain) => ComputeEngine.getLatexDictionary(domain)),
  ...ComputeEngine.getLatexDictionary('core').filter((entry) => 'kind' in entry && entry.kind === 'matchfix'),
];

/** Reads LaTeX, and works nothing out. Null where it is not one expression. */
export function parse(latex: string): Tree | null {
  if (latex.length > LONGEST_EXPRESSION) return null;
  stepsLeft = MOST_STEPS;
  try {
    return read(latex);
  } catch {
    return null;
  }
}

/** A construct is read apart, and a name stands in for it while the parser reads the rest. */
function read(latex: string): Tree {
  if (!isWellNested(latex)) throw new Error('A bracket is not closed.');
  const construct = firstConstruct(latex, read);
  if (construct) {
    const name = `Xsub${latex.length}at${construct.start}`;
    const rest = read(`${latex.slice(0, construct.start)}\\mathrm{${name}}${latex.slice(construct.end)}`);
    return replaced(rest, name, construct.tree);
  }
  const text = REWRITES.reduce((rewritten, [pattern, replacement]) => rewritten.replace(pattern, replacement), latex);
  if (/\d \d/.test(text) || !isWellNested(text)) throw new Error('This is not one expression.');
  return treeOf(engine.parse(text, { canonical: false }).json);
}

function replaced(tree: Tree, name: string, replacement: Tree): Tree {
  if (typeof tree === 'string') return tree === name ? replacement : tree;
  return { operator: tree.operator, operands: tree.operands.map((operand) => replaced(operand, name, replacement)) };
}

/** Brackets that never close would make the parser backtrack with no step counted. */
function isWellNested(text: string): boolean {
  let depth = 0;
  for (const character of text) {
    depth += depthChange(character);
    if (depth < 0 || depth > DEEPEST_NESTING) return false;
  }
  return depth === 0 && text.split(/\||\\l(?:floor|ceil)/).length <= DEEPEST_NESTING;
}

function treeOf(json: unknown): Tree {
  if (typeof json === 'string' || typeof json === 'number') return String(json);
  if (!Array.isArray(json)) return (json as { num?: string }).num ?? 'Nothing';
  const [operator, ...operands] = json as [string, ...unknown[]];
  if (operator === 'Delimiter') return treeOf(operands[0] ?? 'Nothing');
  return { operator: SYNONYMS[operator] ?? operator, operands: operands.map(treeOf) };
}
