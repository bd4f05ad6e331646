import type { Parameter } from '../../problem/graph';
import { namingOf, type Naming, NONE } from './naming';
import { remembered } from './remembered';
import { type Entity, MOST_SHARING, type Vocabulary } from './vocabulary';

const PIECE = /[A-Z](?:[a-z]+|(?![a-z]))|[a-z]+|\d+/g;
const PADDING = /^(?:num|number|count|cnt|of|in|at|per|each|the|and|de|text|mathrm)$/;
const TOTAL = /^(?:total|tot|all|sum)$/;
const LONGEST = 80;
const MOST_PIECES = 10;
const MOST_WORDS = 8;
/** Far above what any real trace uses; it bounds the work on one with endless identifiers. */
const FUEL = 2_000_000;

/** What each liberty costs a spelling. */
const COST = { skippedWord: 0.25, skippedFirstWord: 0.5, skippedLetters: 1, onlyOneHalf: 0.75, remote: 1 };

interface Fit {
  entity: Entity;
  cost: number;
}

/** Reads `CB_Dill`, `EvapMilkGhee`, `tesco_total` and "Mozz" as abbreviations of the problem's names. */
export class Speller {
  private byInitial?: Map<string, Entity[]>;
  private readonly fits = new Map<string, Fit[]>();
  private fuel = FUEL;

  constructor(private readonly vocabulary: Vocabulary) {}

  /** What an undeclared identifier could stand for. */
  spell(identifier: string): Naming {
    const written = identifier.length > LONGEST ? NONE : (plain(identifier).match(PIECE) ?? NONE);
    const all = written.map((piece) => piece.toLowerCase()).filter((piece) => !PADDING.test(piece));
    const isTotal = all.some((piece) => TOTAL.test(piece));
    const pieces = all.filter((piece) => !TOTAL.test(piece)).slice(0, MOST_PIECES);
    const costs = new Map<Parameter, number>();
    const pair = (owners: Fit[], items: Fit[]): void => {
      for (const owner of owners) {
        for (const item of owner.entity.items ? items : NONE) {
          const parameter = owner.entity.items!.get(item.entity);
          if (parameter && (!isTotal || parameter.kind === 'total'))
            costs.set(parameter, Math.min(costs.get(parameter) ?? Infinity, owner.cost + item.cost));
        }
      }
    };
    for (let cut = 1; cut < pieces.length; cut++) {
      const first = this.fitsOf(pieces.slice(0, cut).join(' '));
      const second = first.length > 0 ? this.fitsOf(pieces.slice(cut).join(' ')) : NONE;
      pair(first, second);
      pair(second, first);
    }
    const categories = this.vocabulary.categories.map((entity) => ({ entity, cost: 0 }));
    const halves = pieces.length === 0 && isTotal ? categories : this.fitsOf(pieces.join(' '));
    if (isTotal) pair(halves, categories);
    for (const { entity, cost } of halves) if (entity.counted[0]?.owner === '') costs.set(entity.counted[0], cost);

    const [best, bestHalf] = [Math.min(...costs.values()), Math.min(...halves.map(({ cost }) => cost))];
    const isWhole = costs.size > 0 && best <= bestHalf + COST.onlyOneHalf;
    // `Q_1` and `x2` number their letters.
    if (costs.size === 0 && halves.length === 0 && /\d$/.test(pieces.at(-1) ?? '') && pieces.length > 1)
      return this.spell(pieces.slice(0, -1).join('_'));
    const within = (most: number) => [...costs.keys()].filter((parameter) => costs.get(parameter)! <= most);
    const letters = pieces.join('').length + (isTotal ? 2 : 0);
    const parameters = isWhole ? within(best) : NONE;
    const entities = isWhole ? NONE : entitiesUnder(halves, bestHalf + COST.remote);
    const remote = within(best + COST.remote).filter((parameter) => !parameters.includes(parameter));
    const naming = namingOf(parameters, entities, letters >= 6 && parameters.length === 1 && remote.length === 0);
    return Object.assign(naming, { source: letters >= 4 ? 'spelled' : 'initials', remote });
  }

  /** The entities that a word starts a word of, or that capitals are the initials of. */
  abbreviatedBy(word: string, initials: boolean): Entity[] {
    const pieces = initials ? (plain(word).match(PIECE) ?? NONE).join(' ') : plain(word);
    const fits = this.fitsOf(pieces.toLowerCase());
    return entitiesUnder(fits, COST.skippedLetters);
  }

  /** The entities that these pieces abbreviate, the best first. */
  private fitsOf(pieces: string): Fit[] {
    let fits = this.fits.get(pieces);
    if (fits) return fits;
    fits = [];
    this.byInitial ??= groupByInitial(this.vocabulary);
    for (const entity of this.byInitial.get(pieces.charAt(0)) ?? NONE) {
      const isTotal = pieces === 't' && entity.counted[0]?.kind === 'total';
      const cost = isTotal ? COST.skippedWord : this.cost(pieces, 0, wordsOf(entity.name), 0);
      if (cost < Infinity) fits.push({ entity, cost });
    }
    this.fits.set(
      pieces,
      fits.sort((a, b) => a.cost - b.cost),
    );
    return fits;
  }

  /** The cheapest reading of the letters from `at` as the words from `from`, in order. A piece starts a word. */
  private cost(pieces: string, at: number, words: string[], from: number): number {
    if (pieces[at] === ' ') at++;
    if (at >= pieces.length) return Math.min(2, words.length - from) * COST.skippedWord;
    let best = Infinity;
    for (let index = from; index < words.length && this.fuel-- > 0; index++) {
      const word = words[index]!;
      if (word[0] !== pieces[at]) continue;
      let cost = index === from ? 0 : from === 0 ? COST.skippedFirstWord : COST.skippedWord;
      for (let end = at + 1, letter = 0; ; end++) {
        best = Math.min(best, cost + this.cost(pieces, end, words, index + 1));
        if (pieces[end] === 's' && end - at > 2 && (pieces[end + 1] ?? ' ') === ' ')
          best = Math.min(best, cost + this.cost(pieces, end + 1, words, index + 1));
        const next = end < pieces.length ? word.indexOf(pieces[end]!, letter + 1) : -1;
        if (next < 0) break;
        // "Mtn" and "avg" leave out letters, at one price however many.
        if (next > letter + 1) cost = Math.max(cost, COST.skippedLetters);
        letter = next;
      }
    }
    return best;
  }
}

function entitiesUnder(fits: Fit[], limit: number): Entity[] {
  const entities: Entity[] = [];
  for (const { entity, cost } of fits) if (cost < limit) entities.push(entity);
  return entities;
}

/** Without accents, LaTeX commands or subscript forms. */
function plain(text: string): string {
  return /^\w*$/.test(text) ? text : text.normalize('NFKD').replace(/\\[a-z]+|[\u0300-\u036f']/g, '');
}

const wordsOf = remembered((name) => {
  const spaced = plain(name).replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  const words = spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  // "pastries" is to match "pastry" too.
  const spelled = words.map((word) => word.replace(/ies$|y$/, 'iesy').replace(/f$/, 'fves'));
  return spelled.filter((word, at) => !PADDING.test(word) && (at > 0 || word !== 'total')).slice(0, MOST_WORDS);
});

function groupByInitial({ entities, categories }: Vocabulary): Map<string, Entity[]> {
  const groups = new Map<string, Entity[]>([['t', categories.slice(0, MOST_SHARING)]]);
  for (const entity of entities.values()) {
    for (const word of wordsOf(entity.name)) {
      const group = groups.get(word[0]!);
      if (!group) groups.set(word[0]!, [entity]);
      else if (group.length < MOST_SHARING && !group.includes(entity)) group.push(entity);
    }
  }
  return groups;
}
