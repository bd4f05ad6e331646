import { ProblemError } from '../fault';
import type { Definition, Rule } from '../graph';
import { mapPacked } from '../map-packed';
import { MOST_OPERANDS } from '../solve';
import { childrenByOwner, undefinedError, type Draft } from './draft';
import { categoriesOf, categoryKey, layerings } from './layers';
import { splitMembers } from './names';

/** Totals that the text never names are added this many layers down; named ones go to any depth. */
const DEEPEST_UNNAMED = 4;

/** Completes a draft in the `Owner's Item` wording with its totals, once for each reading of its layers. */
export function withLayeredTotals(draft: Draft): Definition[][] {
  const categories = categoriesOf(draft.outline, draft.unstated);
  if (categories.length === 0 && draft.unstated.length === 0) return [draft.stated];
  const keys = mapPacked(categories, categoryKey);
  const named = mapPacked(draft.unstated, (total) => {
    const layer = keys.indexOf(categoryKey(total.item));
    if (layer < 0) throw undefinedError(total);
    return { owner: total.owner, layer };
  });
  const readings = layerings(draft.outline, draft.stated, named, categories);
  if (!readings?.length) throw ambiguityError(draft);
  return mapPacked(readings, (layers) => define(draft, categories, named, layers));
}

export function ambiguityError({ unstated, outline }: Draft, name = unstated[0]?.name): ProblemError {
  return new ProblemError(
    'ambiguous',
    `The problem is ambiguous: without a background or a worked solution, the text does not say what ${name} adds up`,
    unstated.find((total) => total.name === name)?.sentence ?? outline.question.sentence,
  );
}

function define(
  { outline, stated, unstated }: Draft,
  categories: string[],
  named: { owner: string; layer: number }[],
  layers: Map<string, number>,
): Definition[] {
  const children = childrenByOwner(stated);
  const holdings = new Map(mapPacked(outline.holdings, (holding) => [holding.owner, holding]));
  const totals = [...named];
  const indexes = mapPacked(categories, () => new Map<string, number>());
  named.forEach(({ owner, layer }, i) => indexes[layer]!.set(owner, stated.length + i));
  function indexOf(owner: string, layer: number): number {
    const known = indexes[layer]!;
    if (!known.has(owner)) known.set(owner, stated.length + totals.push({ owner, layer }) - 1);
    return known.get(owner)!;
  }

  let deepest = 0;
  for (const layer of layers.values()) deepest = Math.max(deepest, layer);
  for (const [owner, counts] of children) {
    if (2 * counts.length > MOST_OPERANDS) continue;
    const top = layers.get(owner) ?? deepest;
    for (let layer = top + 1; layer <= Math.min(deepest, top + DEEPEST_UNNAMED); layer++) indexOf(owner, layer);
  }

  const definitions = [...stated];
  // The list grows as we go, since a deep total calls for its children's totals.
  for (const { owner, layer } of totals) {
    const use = unstated[definitions.length - stated.length];
    const counts = children.get(owner) ?? [];
    const depth = layer - layers.get(owner)!;
    if (use && depth < 1) throw undefinedError(use);
    const holding = holdings.get(owner);
    if (holding && depth === 1)
      checkHolding(
        holding,
        mapPacked(counts, (index) => stated[index]!.item),
      );
    const terms = mapPacked(counts, (index): Rule => {
      const count: Rule = { kind: 'parameter', index };
      if (depth === 1) return count;
      return { kind: 'product', terms: [count, { kind: 'parameter', index: indexOf(stated[index]!.item, layer) }] };
    });
    const item = use?.item ?? categories[layer]!;
    const sentence = (holding ?? use ?? stated[counts[0] ?? -1] ?? stated.find((edge) => edge.item === owner))!
      .sentence;
    definitions.push({
      name: `${owner}'s ${item}`,
      owner,
      item,
      kind: 'total',
      rule: { kind: 'sum', terms },
      sentence,
    });
  }
  return definitions;
}

/** A child that the background lists and no statement counts would silently drop out of the total. */
function checkHolding({ owner, members, sentence }: Draft['outline']['holdings'][number], items: string[]): void {
  // The usual case needs no splitting: the list is as long as the counted names make it.
  const joints = items.length > 2 ? 2 * items.length + 2 : 5 * (items.length - 1);
  if (members.length === items.reduce((length, item) => length + item.length, joints)) return;
  const counted = new Set(items);
  const uncounted = splitMembers(members, (member) => counted.has(member)).find((member) => !counted.has(member));
  if (uncounted && /^[A-Z\d]/.test(uncounted)) throw undefinedError({ name: `${owner}'s ${uncounted}`, sentence });
}
