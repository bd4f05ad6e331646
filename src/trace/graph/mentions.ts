import type { Parameter } from '../../problem/graph';
import { newToken, tokenAt, type Mention, type Token } from '../text/token';
import { MOST_CANDIDATES } from './candidates';
import type { Entity, EntityMatch, Vocabulary } from './vocabulary';

export interface NamedText {
  tokens: Token[];
  /** The needed parameters whose owner and item are both named in some sentence, which is the study's test. */
  paired: Set<Parameter>;
}

/** Replaces each run of tokens that names something in the problem with one `name` token. */
export function findMentions(text: string, tokens: Token[], vocabulary: Vocabulary): NamedText {
  const named: Token[] = [];
  const paired = new Set<Parameter>();
  let sentence: Entity[] = [];

  function entityAt(from: number): EntityMatch | null {
    const match = vocabulary.match(text, tokens, from);
    const { kind } = tokenAt(tokens, from);
    if (!match && kind === 'symbol') return vocabulary.matchInitials(text, tokens, from);
    if (match || kind !== 'total') return match;
    const { categories } = vocabulary;
    const anyTotal =
      categories.length > 0 ? { entities: categories, to: from + 1, complete: false, clear: false } : null;
    return vocabulary.match(text, tokens, from + 1) ?? anyTotal;
  }

  function notePairs({ complete, entities }: EntityMatch): void {
    const entity = entities[0]!;
    if (!complete || sentence.includes(entity)) return;
    for (const other of sentence) {
      const parameter = other.items?.get(entity) ?? entity.items?.get(other);
      if (parameter?.needed) paired.add(parameter);
    }

    if (sentence.length < MOST_IN_SENTENCE) sentence.push(entity);
  }

  for (let at = 0; at < tokens.length;) {
    const token = tokens[at]!;
    const first = token.stem ? entityAt(at) : null;
    if (!first) {
      if (sentence.length > 0 && (token.kind === 'stop' || token.kind === 'newline' || token.kind === 'question'))
        sentence = [];
      named.push(token);
      at++;
      continue;
    }
    notePairs(first);
    const name = newToken('name', token.start, 0);
    // An entity that follows at once is the other half, and no word on the way to a preposition.
    const adjacent = vocabulary.match(text, tokens, first.to);
    const joint = jointAfter(tokens, first.to, at, adjacent !== null);
    const second = adjacent && joint.to === first.to ? adjacent : entityAt(joint.to);
    name.mention = second && !leadsAnother(second, joint) ? pairOf(first, second, joint) : null;
    if (name.mention) {
      notePairs(second!);
      at = second!.to;
      if (joint.bracketed) at = takeBrackets(tokens, at, name, named);
    } else {
      name.mention = alone(first);
      at = first.to;
    }
    at = tailEnd(tokens, at);
    name.end = tokens[at - 1]!.end;
    named.push(name);
  }
  return { tokens: named, paired };

  /** In "Big Lots: Tea's Mint" and "Mint in Tea's Ingredient", the middle entity belongs with the last. */
  function leadsAnother(second: EntityMatch, joint: Joint): boolean {
    if (joint.explicit && !joint.reversed) return false;
    const next = tokenAt(tokens, second.to).kind;
    if (next !== 'possessive' && (next !== 'in' || joint.reversed)) return false;
    return vocabulary.match(text, tokens, second.to + 1) !== null;
  }
}

const MOST_IN_SENTENCE = 64;

/** What stands between two entities that make one name. */
interface Joint {
  to: number;
  /** "Item in Owner". */
  reversed: boolean;
  /** A possessive or a preposition: the two are one name even if the problem has no such parameter. */
  explicit: boolean;
  bracketed: boolean;
  tabular?: boolean;
}

function jointAfter(tokens: Token[], from: number, nameStart: number, adjacent: boolean): Joint {
  const possessives =
    tokenAt(tokens, from).kind !== 'possessive' ? 0 : tokenAt(tokens, from + 1).kind !== 'possessive' ? 1 : 2;
  const at = from + possessives;
  // "Lidl stores in Old Town", "Popcorn sold at Loblaws", "Tea at one Costco".
  for (let to = at; !adjacent && to < at + 3; to++) {
    const { kind } = tokenAt(tokens, to);
    if (kind === 'in' || kind === 'of') {
      const one = tokenAt(tokens, to + 1);
      return {
        to: to + (one.value === 1 && one.spelling ? 2 : 1),
        reversed: true,
        explicit: to === at && kind === 'in',
        bracketed: false,
      };
    }
    if (possessives > 0 || (kind !== 'word' && kind !== 'total')) break;
  }
  const { kind } = tokenAt(tokens, at);
  // n[Owner][Item].
  if (kind === 'close' && tokenAt(tokens, at + 1).kind === 'open')
    return { to: at + 2, reversed: false, explicit: false, bracketed: true };
  const bracketed = kind === 'open' || (kind === 'comma' && tokenAt(tokens, nameStart - 1).kind === 'open');
  const sign =
    bracketed || kind === 'arrow' || kind === 'bar' || kind === 'colon' || kind === 'divide' || kind === 'minus';
  return {
    to: at + Number(sign),
    reversed: false,
    explicit: possessives > 0 && !sign,
    bracketed,
    tabular: kind === 'bar',
  };
}

function pairOf(first: EntityMatch, second: EntityMatch, joint: Joint): Mention | null {
  // In a table's heading, "District | Lidl" is two columns.
  if (joint.tabular && !first.complete) return null;
  const candidates: Parameter[] = [];
  for (const a of first.entities) {
    for (const b of second.entities) {
      const parameter = joint.reversed
        ? b.items?.get(a)
        : (a.items?.get(b) ?? (joint.explicit ? undefined : b.items?.get(a)));
      if (parameter) candidates.push(parameter);
    }
  }
  if (candidates.length > 0)
    return { candidates, firm: candidates.length === 1 && first.clear && second.clear, owned: null };
  return joint.explicit && first.complete && second.complete ? { candidates, firm: true, owned: null } : null;
}

function alone({ entities, complete }: EntityMatch): Mention {
  const [only] = entities;
  let { counted: candidates, owned } = only!;
  for (let i = 1; i < entities.length && candidates.length + owned.length <= 2 * MOST_CANDIDATES; i++) {
    candidates = candidates.concat(entities[i]!.counted);
    owned = owned.concat(entities[i]!.owned);
  }
  const ownerless = complete && candidates.length === 1 && !candidates[0]!.owner;
  return { candidates, firm: ownerless, owned };
}

/** Takes the rest of "N(Owner, Item)" or "Item (Owner)" into the name. */
function takeBrackets(tokens: Token[], at: number, name: Token, named: Token[]): number {
  if (tokenAt(tokens, at).kind === 'possessive') at++;
  if (tokenAt(tokens, at).kind !== 'close') return at;
  if (named.at(-1)?.kind === 'open') {
    name.start = named.pop()!.start;
    if (named.at(-1)?.end === name.start && named.at(-1)!.stem) name.start = named.pop()!.start;
  }
  return at + 1;
}

/** Takes in what trails a name: the 's of "Trader Joe's", "total" or "(total)". */
function tailEnd(tokens: Token[], at: number): number {
  if (tokenAt(tokens, at).kind === 'possessive') at++;
  if (tokenAt(tokens, at).kind === 'total') return at + 1;
  const [open, total, close] = [tokenAt(tokens, at), tokenAt(tokens, at + 1), tokenAt(tokens, at + 2)];
  return open.kind === 'open' && total.kind === 'total' && close.kind === 'close' ? at + 3 : at;
}
