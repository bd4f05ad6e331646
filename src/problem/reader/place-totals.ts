import { ProblemError } from '../fault';
import type { Definition, Rule } from '../graph';
import { childrenByOwner, undefinedError, type Draft, type Unstated } from './draft';

const TOTAL = /^total number of /;
const AVERAGE = /^average number of (.+?) per (.+)$/;

/**
 * Completes a draft in GSM-Infinite's wording. "The total number of X in L" adds up L's counts, each times its
 * average where X is the thing that the averages measure.
 */
export function withPlaceTotals({ stated, unstated }: Draft): Definition[] {
  const children = childrenByOwner(stated);
  const averages = new Map<string, number>();
  let measured: string[] | undefined;
  stated.forEach(({ owner, item }, index) => {
    const [, measure, per] = AVERAGE.exec(item) ?? [];
    if (!measure) return;
    averages.set(`${per} in ${owner}`, index);
    measured = measure.split(' ');
  });
  const isWeighted = (item: string) => measured?.every((word) => item.includes(word)) ?? false;

  function termsOf({ owner, item }: Pick<Unstated, 'owner' | 'item'>): Rule[] | null {
    const terms: Rule[] = [];
    for (const index of children.get(owner) ?? []) {
      const child = stated[index]!;
      if (AVERAGE.test(child.item) || TOTAL.test(child.item)) continue;
      const count: Rule = { kind: 'parameter', index };
      const average = averages.get(child.name);
      if (!isWeighted(item)) terms.push(count);
      else if (average === undefined) return null;
      else terms.push({ kind: 'product', terms: [count, { kind: 'parameter', index: average }] });
    }
    return terms;
  }

  const definitions = [...stated];
  const kinds = new Map<boolean, string>();
  for (const total of unstated) {
    const terms = TOTAL.test(total.item) && total.owner && termsOf(total);
    if (!terms) throw undefinedError(total);
    if ((kinds.get(isWeighted(total.item)) ?? total.item) !== total.item) {
      throw new ProblemError('ambiguous', `The text does not say what the ${total.name} adds up`, total.sentence);
    }
    kinds.set(isWeighted(total.item), total.item);
    definitions.push({ ...total, kind: 'total', rule: { kind: 'sum', terms } });
  }

  const names = new Set(definitions.map(({ name }) => name));
  for (const item of kinds.values()) {
    for (const [owner, [first]] of children) {
      const name = `${item} in ${owner}`;
      const terms = owner && !names.has(name) && termsOf({ owner, item });
      const { sentence } = stated[first!]!;
      if (terms) definitions.push({ name, owner, item, kind: 'total', rule: { kind: 'sum', terms }, sentence });
    }
  }
  return definitions;
}
