// Sums, products, integrals, limits and cases. The parser takes their bounds and their reach wrongly, or not at all.
import { closingBracket, depthChange } from '../brackets';
import { rowsOfCases } from '../cases';
import { readCondition } from './conditions';
import type { Read, Tree } from './tree';

interface Construct {
  start: number;
  end: number;
  tree: Tree;
}

const OPENING = /\\(sum|prod|int|lim|cases(?=\{))(?![a-zA-Z])/;
const INFINITIES = new Map([
  ['\\infty', 'PositiveInfinity'],
  ['-\\infty', 'NegativeInfinity'],
]);
const NAME = /\\[a-z]+|[a-zA-Z]/.source;
const DIFFERENTIAL = new RegExp(`d ?(${NAME})(?![a-z]{2})`, 'y');

/** The first of them in tidied text. It throws at one that it cannot read. */
export function firstConstruct(text: string, read: Read): Construct | null {
  const opening = OPENING.exec(text);
  if (!opening) return null;
  const { index: start, 1: name } = opening;
  const after = start + opening[0].length;
  const built = (operator: string, operands: Tree[], end: number) => ({ start, end, tree: { operator, operands } });
  const bound = (latex: string) => INFINITIES.get(latex.replace(/[ +]/g, '')) ?? read(latex);

  if (name === 'cases') {
    const end = closingBracket(text, after) + 1;
    const rows = rowsOfCases(text.slice(after + 1, end - 1));
    const operands = rows.flatMap(([value, condition]) => [read(value), readCondition(condition, read)]);
    return built('Cases', operands, end);
  }

  const { below, above, end: from } = scriptsAt(text, after);
  if (name === 'int') {
    const { integrand, variable, end } = integrandAt(text, from);
    return built('Integral', [read(integrand), read(variable), ...(below ? [bound(below), bound(above)] : [])], end);
  }
  const end = endOfTerm(text, from);
  const body = read(text.slice(from, end));
  const [, variable, value] = new RegExp(`^ ?(${NAME}) ?(?:=|\\\\to)(.+)$`).exec(below) ?? [];
  if (!variable) throw new Error('The variable is not given.');
  if (name !== 'lim')
    return built(name === 'sum' ? 'Sum' : 'Product', [body, read(variable), read(value!), bound(above)], end);
  const [, target, side] = /^(.+?)(?:\^?\{?([-+])\}?)? ?$/.exec(value!)!;
  return built('Limit', [body, read(variable), bound(target!), side ? `${side}1` : '0'], end);
}

/** What is written below and above a sign, in either order. */
function scriptsAt(text: string, from: number): { below: string; above: string; end: number } {
  const scripts = { below: '', above: '', end: from };
  for (let found; (found = /^ ?([_^]) ?(\{|\\[a-z]+)/.exec(text.slice(scripts.end)));) {
    const open = scripts.end + found[0].length - 1;
    scripts.end = found[2] === '{' ? closingBracket(text, open) + 1 : open + 1;
    scripts[found[1] === '_' ? 'below' : 'above'] =
      found[2] === '{' ? text.slice(open + 1, scripts.end - 1) : found[2]!;
  }
  return scripts;
}

/** A sum or a limit reaches to the next plus or minus, or to the end of its bracket. */
function endOfTerm(text: string, from: number): number {
  for (let at = from, depth = 0, isInBars = false; at < text.length; at++) {
    const character = text[at]!;
    depth += depthChange(character);
    if (character === '|') isInBars = !isInBars;
    const isBetween = depth === 0 && !isInBars && '+-'.includes(character) && text.slice(from, at).trim() !== '';
    if (depth < 0 || isBetween) return at;
  }
  return text.length;
}

/** An integral reaches to its own `dx`, which may stand above a fraction. */
function integrandAt(text: string, from: number): { integrand: string; variable: string; end: number } {
  for (let at = from, inner = 0; at < text.length; at++) {
    const command = /^\\[a-z]+/.exec(text.slice(at))?.[0];
    if (command === '\\int') inner++;
    DIFFERENTIAL.lastIndex = at;
    const variable = command ? undefined : DIFFERENTIAL.exec(text)?.[1];
    at += (command?.length ?? 1) - 1;
    if (!variable || inner-- > 0) continue;
    const before = text.slice(from, at);
    const after = DIFFERENTIAL.lastIndex;
    const end = text.startsWith('}{', after) ? closingBracket(text, after + 1) + 1 : after;
    return { integrand: before + (/(?:^|\{) *$/.test(before) ? '1' : '') + text.slice(after, end), variable, end };
  }
  throw new Error('The integral has no variable.');
}
