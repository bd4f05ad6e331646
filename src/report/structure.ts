import type { Graph, Parameter } from '../problem/graph';
import { splitMembers } from '../problem/reader/names';
import { outlineProse } from '../problem/reader/outline';
import { isKnown } from '../problem/value';

/** A layer of the structure graph. Each stated parameter is an edge from its owner to its item, one layer down. */
export interface StructureLayer {
  /** Its category, where the text tells. */
  name: string | null;
  items: string[];
}

/** The layers of a problem's items, from the top. Empty where its parameters have bare names. */
export function structureOf({ parameters }: Graph, problem: string): StructureLayer[] {
  const edges = parameters.filter(({ kind, owner }) => kind === 'stated' && owner !== '');
  if (edges.length === 0) return [];
  const items = new Set(edges.flatMap(({ owner, item }) => [owner, item]));
  const categories = categoriesOf(items, parameters, problem);

  const layers: string[][] = [];
  for (const [item, depth] of depthsOf(items, edges, categories)) (layers[depth] ??= []).push(item);
  return layers.map((members) => {
    const names = new Set(members.flatMap((item) => categories.get(item) ?? []));
    return { name: [...names].join(', ') || null, items: members };
  });
}

/** An item's category is the one that the background lists it in, or that of a total which adds it up directly. */
function categoriesOf(items: Set<string>, parameters: Parameter[], problem: string): Map<string, string> {
  const categories = new Map<string, string>();
  for (const { kind, item, inputs, residue } of parameters) {
    // A total has no value where the text leaves its layer open.
    if (kind === 'total' && isKnown(residue) && inputs.every((input) => input.kind === 'stated'))
      for (const input of inputs) categories.set(input.item, item.replace(/^total number of /, ''));
  }
  for (const { name, members } of outlineProse(problem)?.categories ?? [])
    for (const member of splitMembers(members, (one) => items.has(one))) categories.set(member, name);
  return categories;
}

/** An item lies one below its owner, and level with the rest of its category. Each linked group starts at the top. */
function depthsOf(items: Set<string>, edges: Parameter[], categories: Map<string, string>): Map<string, number> {
  const links = new Map([...items].map((item) => [item, [] as { to: string; drop: number }[]]));
  const link = (from: string, to: string, drop: number) => {
    links.get(from)?.push({ to, drop });
    links.get(to)?.push({ to: from, drop: -drop });
  };
  for (const { owner, item } of edges) link(owner, item, 1);
  const firstOf = new Map<string, string>();
  for (const [item, category] of categories) {
    if (!items.has(item)) continue;
    link(firstOf.get(category) ?? item, item, 0);
    firstOf.set(category, firstOf.get(category) ?? item);
  }

  const depths = new Map<string, number>();
  for (const start of items) {
    if (depths.has(start)) continue;
    // A map's loop visits what is added during it, which also keeps an owner's items side by side.
    const group = new Map([[start, 0]]);
    let top = 0;
    for (const [item, depth] of group) {
      top = Math.min(top, depth);
      for (const { to, drop } of links.get(item) ?? []) if (!group.has(to)) group.set(to, depth + drop);
    }
    for (const [item, depth] of group) depths.set(item, depth - top);
  }
  return depths;
}
