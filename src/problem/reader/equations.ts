import { ProblemError } from '../fault';
import { constant, DEEPEST_FORMULA, join, type Formula, type Statement } from './grammar';
import type { Outline } from './outline';

const QUESTION = /\b(?:what is|what's|find|compute)(?: the value of)? ([A-Za-z]\w{0,30})(?= ?(?:[?.]|$|\(?mod))\??/gim;
const EQUATION = /(?<=^|[,;.:\n] {0,8})[A-Za-z]\w{0,30} ?=[^,;\n]*?(?=[,;\n]|\.(?!\d)|\(?mod|$)/g;
const TOKEN = /\d+|[A-Za-z]\w*|\S/g;
const NAME = /^[A-Za-z]\w*$/;

/** Reads bare equations, as in "A = 1, B = 2 × (A + C), C = D = 8, what is the value of B?". */
export function outlineEquations(text: string): Outline | null {
  if (!text.includes('=')) return null;
  const questions = [...text.matchAll(QUESTION)];
  const question = questions.at(-1);
  if (!question) return null;
  const previous = questions.at(-2);
  // After a worked example, the problem starts at its own label or paragraph.
  const from = previous
    ? Math.max(previous.index, text.lastIndexOf('\n\n', question.index), text.lastIndexOf(':', question.index))
    : 0;
  const equations = [...text.slice(from, question.index).matchAll(EQUATION)];
  if (equations.length < 2) return null;

  const statements: Statement[] = [];
  for (const { 0: equation, index } of equations) {
    const sentence = { start: from + index, end: from + index + equation.trimEnd().length };
    const sides = equation.split('=').map((side) => side.trim());
    const formula = parseInfix(sides.pop()!);
    if (!formula || !sides.every((side) => NAME.test(side))) {
      // With fewer good equations than this, it is more likely algebra than a graph.
      if (equations.length < 3) return null;
      throw new ProblemError('unreadable', 'This equation could not be read', sentence);
    }
    for (const name of sides) statements.push({ name, formula, sentence });
  }
  const sentence = { start: question.index, end: question.index + question[0].length };
  return { statements, question: { names: [question[1]!], sentence }, categories: [], holdings: [] };
}

function parseInfix(text: string): Formula | null {
  const tokens: string[] = text.match(TOKEN) ?? [];
  if (tokens.length > 4 * DEEPEST_FORMULA) return null;
  let at = 0;
  const take = (signs: string) => at < tokens.length && signs.includes(tokens[at]!) && ++at > 0;

  function sum(): Formula | null {
    let left = product();
    while (left) {
      if (take('+')) left = join('sum', left, product());
      else if (take('-−')) left = join('difference', left, product());
      else break;
    }
    return left;
  }
  function product(): Formula | null {
    let left = operand();
    while (left && take('*×·')) left = join('product', left, operand());
    return left;
  }
  function operand(): Formula | null {
    if (take('(')) {
      const inner = sum();
      return take(')') ? inner : null;
    }
    const token = tokens[at++] ?? '';
    if (/^\d+$/.test(token)) return constant(token);
    return NAME.test(token) ? { kind: 'name', name: token } : null;
  }

  const formula = sum();
  return at === tokens.length ? formula : null;
}
