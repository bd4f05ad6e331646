import { constant, DEEPEST_FORMULA, join, type Formula } from './grammar';

const TOKEN = /\d+|[A-Za-z]\w*|\S/g;
const NAME = /^[A-Za-z]\w*$/;

/** Reads sums, differences and products of whole numbers and names, as in "2 × (A + C)". */
export function parseInfix(text: string): Formula | null {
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
    const sign = take('-−') ? '-' : '';
    const token = sign + (tokens[at++] ?? '');
    if (/^-?\d+$/.test(token)) return constant(token);
    return NAME.test(token) ? { kind: 'name', name: token } : null;
  }

  const formula = sum();
  return at === tokens.length ? formula : null;
}
