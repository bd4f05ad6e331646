// The conditions of cases: `x < 1`, `0 ≤ x < 1`, `n is even`, `n = 1 \pmod 3`, `n = 1, 2`, `otherwise`.
import { splitOutside } from '../brackets';
import { isFinite, type Numeric, sameValue } from './numeric';
import type { Read, Tree } from './tree';

const OTHERWISE = /^(?:otherwise|else(?:where)?|其他|其它)$/;
const PARITY = /^(?:(.+?) ?(?:is |为)?(even|odd|偶数|奇数)|(even|odd) (.+))$/;
const CONGRUENCE = /^(.+?)=(.+?)\(? ?\\?[pb]?mod ?\{?(\d+)\}? ?\)?$/;
const INTERVAL = /^(.+?)∈ ?([([])(.+),(.+)([)\]])$/;
const RELATION = /[=<>≤≥≠]/g;

/** Whether each relation holds where the first side is less, equal and greater. */
const RELATIONS: Record<string, [boolean, boolean, boolean]> = {
  '<': [true, false, false],
  '≤': [true, true, false],
  '=': [false, true, false],
  '≠': [true, false, true],
  '≥': [false, true, true],
  '>': [false, false, true],
};

const node = (operator: string, ...operands: Tree[]): Tree => ({ operator, operands });

export function readCondition(written: string, read: Read): Tree {
  const text = written.replace(/^(?:if|for|when|当) ?/, '').trim();
  const inner = (piece: string) => readCondition(piece, read);
  if (OTHERWISE.test(text)) return node('And');
  for (const [operator, separator] of [
    ['Or', / or |或/g],
    ['And', / and |且|,(?=[^,]*(?:[=<>≤≥≠]|even|odd))/g],
  ] as const) {
    const { pieces } = splitOutside(text, separator);
    if (pieces.length > 1) return node(operator, ...pieces.map(inner));
  }
  const parity = PARITY.exec(text);
  if (parity) return node('Congruent', read(parity[1] ?? parity[4]!), /even|偶/.test(text) ? '0' : '1', '2');
  const congruence = CONGRUENCE.exec(text);
  if (congruence) return node('Congruent', ...congruence.slice(1).map(read));
  const [, member, open, low, high, close] = INTERVAL.exec(text) ?? [];
  if (member) return inner(`${low}${open === '[' ? '≤' : '<'}${member}${close === ']' ? '≤' : '<'}${high}`);
  return relation(text, read);
}

function relation(text: string, read: Read): Tree {
  const { pieces, separators: signs } = splitOutside(text, RELATION);
  if (signs.length === 0) throw new Error('This is no condition.');
  const links = signs.flatMap((sign, at) => {
    if (pieces[at]!.includes('\\infty') || pieces[at + 1]!.includes('\\infty')) return [];
    const left = read(pieces[at]!);
    const each = splitOutside(pieces[at + 1]!, /,/g).pieces.map((piece) => node(sign, left, read(piece)));
    return node(sign === '=' ? 'Or' : 'And', ...each);
  });
  return node('And', ...links);
}

/** Null where a side has no real value. */
export function holds(condition: Tree, valueOf: (side: Tree) => Numeric): boolean | null {
  const { operator, operands } = condition as Exclude<Tree, string>;
  if (operator === 'And' || operator === 'Or') {
    const each = operands.map((operand) => holds(operand, valueOf));
    const deciding = operator === 'Or';
    return each.includes(deciding) ? deciding : each.includes(null) ? null : !deciding;
  }
  const [a, b, modulus] = operands.map(valueOf) as [Numeric, Numeric, Numeric?];
  if (modulus) {
    const difference = a.exact && b.exact && a.exact.sub(b.exact);
    return difference?.d === 1n && modulus.exact?.n ? difference.n % modulus.exact.n === 0n : null;
  }
  if (!isFinite(a) || !isFinite(b) || a.near.im !== 0 || b.near.im !== 0) return null;
  return RELATIONS[operator]![sameValue(a, b) ? 1 : a.near.re < b.near.re ? 0 : 2];
}

/** The two sides of each comparison in an expression's conditions. */
export function comparisonsIn(tree: Tree): Tree[][] {
  if (typeof tree === 'string') return [];
  return Object.hasOwn(RELATIONS, tree.operator) ? [tree.operands] : tree.operands.flatMap(comparisonsIn);
}
