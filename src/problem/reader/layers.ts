import { mapPacked } from '../map-packed';
import { splitMembers, type NameParts } from './names';
import type { Outline } from './outline';

/** The category names of iGSM and its descendants, top layer first. */
const HIERARCHIES = [
  ['District', 'Supermarket', 'Product', 'Ingredient'],
  ['Zoo', 'Enclosure', 'Animal', 'Bone'],
  ['School', 'Classroom', 'Backpack', 'Stationery'],
  ['Ecosystems', 'Creatures', 'Organs', 'Cells'],
];

const STANDARD = new Map(
  HIERARCHIES.flatMap((hierarchy) => hierarchy.map((name) => [categoryKey(name), hierarchy] as const)),
);

/** Above this, trying every reading would take too long, and the problem counts as ambiguous. */
const MOST_READINGS = 729;

export function categoryKey(name: string): string {
  return (name.endsWith('s') ? name.slice(0, -1) : name).toLowerCase();
}

export function isStandardCategory(name: string): boolean {
  return STANDARD.has(categoryKey(name));
}

/** The problem's category names, top first, each spelled as the problem spells it. */
export function categoriesOf(outline: Outline, unstated: NameParts[]): string[] {
  const declared = mapPacked(outline.categories, ({ name }) => name);
  const spellings = new Map<string, string>();
  for (const name of declared) spellings.set(categoryKey(name), name);
  for (const { item } of unstated) spellings.set(categoryKey(item), item);
  let standard: string[] | undefined;
  for (const key of spellings.keys()) standard ??= STANDARD.get(key);
  const fits = standard && declared.every((name) => STANDARD.get(categoryKey(name)) === standard);
  return mapPacked(fits ? standard! : declared, (name) => spellings.get(categoryKey(name)) ?? name);
}

/** Entities that statements link, each with its depth below the group's first. */
type Group = Map<string, number>;

/**
 * Each way to put the entities in layers that agrees with the text. A background leaves one; without it a group of
 * linked entities can often slide up or down. Null where there are too many to try.
 */
export function layerings(
  outline: Outline,
  edges: NameParts[],
  totals: { owner: string; layer: number }[],
  categories: string[],
): Map<string, number>[] | null {
  const neighbours = new Map<string, [string, number][]>();
  const link = (entity: string) => neighbours.get(entity) ?? neighbours.set(entity, []).get(entity)!;
  for (const { owner, item } of edges) {
    link(owner).push([item, 1]);
    link(item).push([owner, -1]);
  }
  /** For each owner of a total, the highest layer that is counted under it. */
  const ceilings = new Map<string, number>();
  for (const { owner, layer } of totals) {
    link(owner);
    ceilings.set(owner, Math.min(layer, ceilings.get(owner) ?? layer));
  }

  const keys = mapPacked(categories, categoryKey);
  const declared = new Map<string, number>();
  for (const { name, members } of outline.categories) {
    const layer = keys.indexOf(categoryKey(name));
    for (const member of splitMembers(members, (entity) => neighbours.has(entity))) declared.set(member, layer);
  }
  if ([...neighbours.keys()].every((entity) => declared.has(entity))) return [declared];

  let readings = [new Map<string, number>()];
  for (const group of groupsOf(neighbours)) {
    const members = [...group];
    const shifts = [...categories.keys()].filter((shift) =>
      members.every(([entity, depth]) => {
        const layer = shift + depth;
        return (
          layer >= 0 && layer < (ceilings.get(entity) ?? categories.length) && layer === (declared.get(entity) ?? layer)
        );
      }),
    );
    if (shifts.length !== 1 && !members.some(([entity]) => ceilings.has(entity))) continue;
    if (readings.length * shifts.length > MOST_READINGS) return null;
    readings = readings.flatMap((reading) =>
      shifts.map((shift) => {
        const extended = shifts.length === 1 ? reading : new Map(reading);
        for (const [entity, depth] of members) extended.set(entity, shift + depth);
        return extended;
      }),
    );
  }
  return readings;
}

function groupsOf(neighbours: Map<string, [string, number][]>): Group[] {
  const groups: Group[] = [];
  const placed = new Set<string>();
  for (const first of neighbours.keys()) {
    if (placed.has(first)) continue;
    const group: Group = new Map([[first, 0]]);
    for (const [entity, depth] of group) {
      placed.add(entity);
      for (const [other, step] of neighbours.get(entity)!) if (!group.has(other)) group.set(other, depth + step);
    }
    groups.push(group);
  }
  return groups;
}
