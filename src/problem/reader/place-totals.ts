import { unreadableFlaw } from '../fault';
import type { Definition, Flaw, Rule } from '../graph';
import { childrenByOwner, totalOf, undefinedFlaw, undefinedParameter, type Draft, type Unstated } from './draft';

const TOTAL = /^total number of /;
const AVERAGE = /^average number of (.+?) per /;

/**
 * Completes a draft in GSM-Infinite's wording. "The total number of X in L" adds up L's counts, each times its
 * average where X is the thing that the averages measure.
 */
export function withPlaceTotals({ stated, unstated }: Draft): Definition[] {
  const children = childrenByOwner(stated);
  const indexes = new Map(stated.map(({ name }, index) => [name, index]));
  const measureOf = measureFinder(stated);
  const isTotal = ({ owner, item }: Unstated) => owner !== '' && TOTAL.test(item);
  const uncounted = new Map(unstated.filter(({ item }) => isCount(item)).map((count) => [count.owner, count]));

  function termsOf(total: Unstated): Rule[] | Flaw {
    const gap = uncounted.get(total.owner);
    if (gap) return undefinedFlaw(gap);
    const counts = children.get(total.owner) ?? [];
    if (counts.length === 0 && runsOn(total.owner, children)) return unreadableFlaw(total.sentence);
    const measure = measureOf(total.item);
    const terms: Rule[] = [];
    for (const index of counts) {
      if (!isCount(stated[index]!.item)) continue;
      const count: Rule = { kind: 'parameter', index };
      const average = measure === null ? null : indexes.get(`average number of ${measure} per ${stated[index]!.name}`);
      if (average === undefined) return undefinedFlaw(total);
      terms.push(average === null ? count : { kind: 'product', terms: [count, { kind: 'parameter', index: average }] });
    }
    return terms;
  }

  // Two names for the same sum in one place must each mean a part of it.
  const sumOf = ({ owner, item }: Unstated) => `${measureOf(item)} in ${owner}`;
  const namesOfSum = new Map<string, number>();
  const totals = unstated.filter(isTotal);
  for (const total of totals) namesOfSum.set(sumOf(total), (namesOfSum.get(sumOf(total)) ?? 0) + 1);

  const definitions = [...stated];
  for (const use of unstated) {
    if (!isTotal(use)) definitions.push(undefinedParameter(use));
    else definitions.push(totalOf(use, namesOfSum.get(sumOf(use)) === 1 ? termsOf(use) : ambiguityFlaw(use)));
  }

  // What is added up in one place can be added up in the others: a plain total, and a weighted one.
  for (const item of new Map(totals.map(({ item }) => [measureOf(item) === null, item])).values()) {
    for (const [owner, [first]] of children) {
      const total = { name: `${item} in ${owner}`, owner, item, sentence: stated[first!]!.sentence };
      const terms = owner && !indexes.has(total.name) && !namesOfSum.has(sumOf(total)) && termsOf(total);
      if (Array.isArray(terms)) definitions.push(totalOf(total, terms));
    }
  }
  return definitions;
}

function isCount(item: string): boolean {
  return !TOTAL.test(item) && !AVERAGE.test(item);
}

/** "Oak Farm squared" is not an empty place, but a known one and words that we did not read. */
function runsOn(place: string, known: Map<string, unknown>): boolean {
  return [...place.matchAll(/[\s,;:]/g)].some(({ index }) => known.has(place.slice(0, index)));
}

/** Finds what a total measures, as "newborn children" in "total number of newborn animal children". */
function measureFinder(stated: Definition[]): (item: string) => string | null {
  const byLastWord = new Map<string, string>();
  for (const { item } of stated) {
    const measure = AVERAGE.exec(item)?.[1];
    if (measure) byLastWord.set(measure.slice(measure.lastIndexOf(' ') + 1), measure);
  }
  const found = new Map<string, string | null>();
  return (item) => {
    if (!found.has(item)) {
      const measures = item.split(' ').map((word) => byLastWord.get(word));
      found.set(item, measures.find((measure) => measure?.split(' ').every((word) => item.includes(word))) ?? null);
    }
    return found.get(item)!;
  };
}

function ambiguityFlaw({ name, sentence }: Unstated): Flaw {
  return { kind: 'ambiguous', reason: `The text does not say what the ${name} adds up`, sentence };
}
