import type { Graph, Parameter } from '../../problem/graph';
import { isUpper } from '../text/characters';
import { tokenize } from '../text/lexer';
import { tokenAt, type Token } from '../text/token';
import { WordTable } from '../text/word-table';
import { remembered } from './remembered';

/** An owner, an item or a category. */
export interface Entity {
  name: string;
  stems: number[];
  /** Its name holds a bracket, a hyphen or a possessive. */
  punctuated: boolean;
  /** Its parameters, by their item. */
  items: Map<Entity, Parameter> | null;
  owned: Parameter[];
  /** The parameters that count it. */
  counted: Parameter[];
}

export interface EntityMatch {
  /** More than one where the words are shared, as "Canned" is. */
  entities: Entity[];
  /** The index of the token after it. */
  to: number;
  /** Every word of the name is there. */
  complete: boolean;
  /** It is complete, or is capitalised as a name would be. */
  clear: boolean;
}

/** The words of one problem's names, for finding them in a trace whole or in part. */
export class Vocabulary {
  readonly categories: Entity[] = [];
  private readonly entities = new Map<string, Entity>();
  private readonly byStem = new WordTable<Entity[]>();

  private byInitials?: Map<string, Entity[]>;

  constructor(graph: Graph) {
    for (const parameter of graph.parameters) {
      // A bare name such as `B` is a symbol, and no entity.
      if (!parameter.owner && !parameter.item.includes(' ')) continue;
      const item = this.entity(parameter.item);
      if (parameter.kind === 'total' && item.counted.length === 0) this.categories.push(item);
      item.counted.push(parameter);
      if (!parameter.owner) continue;
      const owner = this.entity(parameter.owner);
      owner.owned.push(parameter);
      (owner.items ??= new Map()).set(item, parameter);
    }
  }

  /** The longest run of tokens from `from` that are words of one name, in its order. */
  match(text: string, tokens: Token[], from: number): EntityMatch | null {
    const first = tokenAt(tokens, from);
    const sharing = this.byStem.get(first.stem);
    if (!sharing) return null;
    let best: EntityMatch | null = null;
    for (const entity of sharing) {
      const match = matchOne(entity, tokens, from);
      if (!match || (best && (match.to < best.to || (match.to === best.to && best.complete && !match.complete))))
        continue;
      if (best?.to === match.to && best.complete === match.complete) best.entities.push(entity);
      else best = match;
    }
    if (best) best.clear ||= isUpper(text.charCodeAt(first.start));
    return best;
  }

  /** "RP's Lidl", "RP has" and "in RP", for Research Park. Anywhere else such letters are a symbol. */
  matchInitials(text: string, tokens: Token[], at: number): EntityMatch | null {
    const { start, end } = tokens[at]!;
    const next = tokenAt(tokens, at + 1).kind;
    if (end - start < 2 || (next !== 'possessive' && next !== 'has' && tokenAt(tokens, at - 1).kind !== 'in'))
      return null;
    this.byInitials ??= groupByInitials(this.entities.values());
    const entities = this.byInitials.get(text.slice(start, end));
    return entities ? { entities, to: at + 1, complete: false, clear: true } : null;
  }

  private entity(name: string): Entity {
    let entity = this.entities.get(name);
    if (entity) return entity;
    const { stems, punctuated } = wordsOf(name);
    entity = { name, stems, punctuated, items: null, owned: [], counted: [] };
    this.entities.set(name, entity);
    for (const stem of stems) {
      const sharing = this.byStem.get(stem);
      if (!sharing) this.byStem.set(stem, [entity]);
      else if (sharing.at(-1) !== entity && sharing.length < MOST_SHARING) sharing.push(entity);
    }
    return entity;
  }
}

const wordsOf = remembered((name) => {
  const tokens = tokenize(name);
  const stems = tokens.map(({ stem }) => stem).filter(Boolean);
  return { stems, punctuated: stems.length < tokens.length };
});

function groupByInitials(entities: Iterable<Entity>): Map<string, Entity[]> {
  const groups = new Map<string, Entity[]>();
  for (const entity of entities) {
    const initials = entity.name.replace(/[^A-Z]/g, '');
    const group = groups.get(initials) ?? groups.set(initials, []).get(initials)!;
    if (group.length < MOST_SHARING) group.push(entity);
  }
  return groups;
}

function matchOne(entity: Entity, tokens: Token[], from: number): EntityMatch | null {
  const { stems, punctuated } = entity;
  const first = tokens[from]!;
  let to = 0;
  let open = false;
  let words = 0;
  for (let at = from, position = stems.indexOf(first.stem); position >= 0;) {
    const token = tokens[at++]!;
    if (open && tokenAt(tokens, at).kind === 'close') at++;
    if (++words === stems.length) return { entities: [entity], to: at, complete: true, clear: true };
    // "99 Cents" and "Vertebrae 6" are parts of names, but "99" is not.
    if (isTelling(token) ? isTelling(first) || first.kind === 'number' : isTelling(first) && token.kind === 'number')
      to = at;

    const { kind, start } = tokenAt(tokens, at);
    if (punctuated && (kind === 'possessive' || kind === 'open' || (kind === 'minus' && start === token.end))) at++;
    open ||= kind === 'open';
    position = stems.indexOf(tokenAt(tokens, at).stem, position + 1);
  }
  return to > 0 ? { entities: [entity], to, complete: false, clear: false } : null;
}

/** Bounds the work on each word of a trace, whatever the problem's size. */
const MOST_SHARING = 200;

/** Whether a word can stand for a name that it is only part of. */
function isTelling({ kind, start, end }: Token): boolean {
  return (kind === 'word' || kind === 'symbol') && end - start > 2;
}
