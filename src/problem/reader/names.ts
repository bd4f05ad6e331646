export interface NameParts {
  owner: string;
  item: string;
}

const POSSESSIVE = "'s ";
const PLACE = ' in ';

/**
 * Splits each name into owner and item. "Old Town's Sam's Club" and "Sam's Club's Beer" both have two
 * possessives, so those are settled by the owners and items that the other names give away.
 */
export function splitNames(names: Iterable<string>, isKnown: (part: string) => boolean): Map<string, NameParts> {
  const parts = new Map<string, NameParts>();
  let open: [string, NameParts[]][] = [];
  for (const name of names) {
    const options = splitsOf(name);
    if (options.length === 1) parts.set(name, options[0]!);
    else open.push([name, options]);
  }
  if (open.length === 0) return parts;

  const seen = new Set([...parts.values()].flatMap(({ owner, item }) => [owner, item]));
  const support = (part: string) => Number(seen.has(part) || isKnown(part));
  // Evidence moves one layer a round, and the last round settles what is left by the order of the options.
  for (let round = 4; round >= 0; round--) {
    open = open.filter(([name, options]) => {
      const scores = options.map(({ owner, item }) => support(owner) + support(item));
      const best = Math.max(...scores);
      if (round > 0 && scores.indexOf(best) !== scores.lastIndexOf(best)) return true;
      const choice = options[scores.indexOf(best)]!;
      parts.set(name, choice);
      seen.add(choice.owner).add(choice.item);
      return false;
    });
  }
  return parts;
}

export function isPossessive(name: string): boolean {
  return name.includes(POSSESSIVE);
}

/** The likeliest first: a brand's own possessive tends to follow its first word. */
function splitsOf(name: string): NameParts[] {
  const options: NameParts[] = [];
  for (let at = name.indexOf(POSSESSIVE); at >= 0; at = name.indexOf(POSSESSIVE, at + 1)) {
    options.push({ owner: name.slice(0, at), item: name.slice(at + POSSESSIVE.length) });
  }
  if (options.length > 1 && !options[0]!.owner.includes(' ')) options.reverse();
  if (options.length > 0) return options;
  const place = name.indexOf(PLACE);
  return [
    place < 0 ? { owner: '', item: name } : { owner: name.slice(place + PLACE.length), item: name.slice(0, place) },
  ];
}

/** The members of "A, B, and C" or "A and B", where a member's own name may hold an "and". */
export function splitMembers(list: string, isKnown: (member: string) => boolean): string[] {
  const members = list.split(', ');
  const last = members.pop()!;
  if (last.startsWith('and ')) return members.concat(last.slice('and '.length));
  if (!last.includes(' and ') || isKnown(last)) return members.concat(last);
  const pieces = last.split(' and ', 9);
  if (pieces.length === 2) return members.concat(pieces);
  const halves = pieces
    .slice(1)
    .map((_, i) => [pieces.slice(0, i + 1).join(' and '), pieces.slice(i + 1).join(' and ')]);
  return [...members, ...(halves.find((half) => half.some(isKnown)) ?? halves[0]!)];
}
