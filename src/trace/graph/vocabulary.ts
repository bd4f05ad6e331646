import type { Graph, Parameter } from '../../problem/graph';
import { isUpper } from '../text/characters';
import { tokenize } from '../text/lexer';
import { tokenAt, type Token } from '../text/token';

/** An owner, an item or a category. */
export interface Entity {
  name: string;
  stems: number[];
  /** Its name holds a bracket, a hyphen or a possessive. */
  punctuated: boolean;
  /** Its parameters, by their item. */
  items: Map<Entity, Parameter>;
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
  private readonly byStem = new Map<number, Entity[]>();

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
      owner.items.set(item, parameter);
    }
  }

  /** The longest run of tokens from `from` that are words of one name, in its order. */
  match(text: string, tokens: Token[], from: number): EntityMatch | null {
    const first = tokenAt(tokens, from);
    let entities = this.byStem.get(first.stem);
    if (!entities) return null;
    let positions = entities.map(({ stems }) => stems.indexOf(first.stem));
    let best: EntityMatch | null = null;
    let open = false;
    for (let at = from, words = 1; ; words++) {
      const token = tokens[at++]!;
      const complete = entities.filter(({ stems }) => stems.length === words);
      if (open && tokenAt(tokens, at).kind === 'close') at++;
      if (complete.length > 0) best = { entities: complete, to: at, complete: true, clear: true };
      else if (isTelling(first) && (isTelling(token) || token.kind === 'number')) {
        best = { entities, to: at, complete: false, clear: isUpper(text.charCodeAt(first.start)) };
      }

      const joint = tokenAt(tokens, at);
      const jointed =
        joint.kind === 'possessive' || joint.kind === 'open' || (joint.kind === 'minus' && joint.start === token.end);
      if (jointed) at++;
      open ||= joint.kind === 'open';
      const { stem } = tokenAt(tokens, at);
      if (!this.byStem.has(stem)) return best;
      const next: number[] = entities.map((entity, i) =>
        jointed && !entity.punctuated ? -1 : entity.stems.indexOf(stem, positions[i]! + 1),
      );
      entities = entities.filter((_, i) => next[i]! >= 0);
      if (entities.length === 0) return best;
      positions = next.filter((position) => position >= 0);
    }
  }

  private entity(name: string): Entity {
    let entity = this.entities.get(name);
    if (entity) return entity;
    const tokens = tokenize(name);
    const stems = tokens.map(({ stem }) => stem).filter(Boolean);
    entity = { name, stems, punctuated: stems.length < tokens.length, items: new Map(), owned: [], counted: [] };
    this.entities.set(name, entity);
    for (const stem of stems) {
      const sharing = this.byStem.get(stem);
      if (!sharing) this.byStem.set(stem, [entity]);
      else if (sharing.at(-1) !== entity && sharing.length < MOST_SHARING) sharing.push(entity);
    }
    return entity;
  }
}

/** Bounds the work on each word of a trace, whatever the problem's size. */
const MOST_SHARING = 200;

/** Whether a word can stand for a name that it is only part of. */
function isTelling({ kind, start, end }: Token): boolean {
  return (kind === 'word' || kind === 'symbol') && end - start > 2;
}
