import type { Graph, Parameter } from '../../problem/graph';

import { mapPacked } from '../../problem/map-packed';
import { remembered } from './remembered';

export interface Guess {
  /** The parameters that the identifier abbreviates best. */
  candidates: Parameter[];
  /** One stands out, and the identifier is too long to fit it by chance. */
  firm: boolean;
}

const NO_GUESS: Guess = { candidates: [], firm: false };
const PIECE = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const PADDING = /^(?:num|number|count|of|in|at|per|each|the|text|mathrm)$/;
const TOTAL = /^(?:total|tot|all|sum)$/;
const LONGEST = 80;
/** Far above what any real trace uses; it bounds the work on one with endless identifiers. */
const FUEL = 1_000_000;

/** Reads undeclared identifiers such as `CB_Dill`, `EvapMilkGhee` and `tesco_total` as abbreviations of names. */
export class Speller {
  private names?: { parameter: Parameter; owner: string[]; item: string[] }[];
  private readonly spelled: Spelled = { letters: '', fuel: FUEL };

  constructor(private readonly graph: Graph) {}

  guess(identifier: string): Guess {
    const { spelled } = this;
    if (identifier.length > LONGEST || spelled.fuel < 0) return NO_GUESS;
    const all = (identifier.match(PIECE) ?? []).map((piece) => piece.toLowerCase());
    const pieces = all.filter((piece) => !PADDING.test(piece) && !TOTAL.test(piece));
    const total = all.some((piece) => TOTAL.test(piece));
    const letters = (spelled.letters = pieces.join(''));

    let best = -Infinity;
    let candidates: Parameter[] = [];
    this.names ??= mapPacked(this.graph.parameters, (parameter) => ({
      parameter,
      owner: wordsOf(parameter.owner),
      item: wordsOf(parameter.item),
    }));
    const initial = letters.charCodeAt(0);
    const opens = (word: string) => word.charCodeAt(0) === initial;
    for (const { parameter, owner, item } of this.names) {
      if (!owner.some(opens) && !item.some(opens)) continue;
      const score = Math.max(
        fit(spelled, 0, owner, 0, item),
        fit(spelled, 0, item, 0, owner) - REVERSED,
        total && parameter.kind === 'total' ? fit(spelled, 0, owner, 0, null) : -Infinity,
      );
      if (score > best) candidates = [];
      if (score > -Infinity && score >= best) candidates.push(parameter);
      best = Math.max(best, score);
    }
    spelled.fuel -= this.names.length;
    if (spelled.fuel < 0) return NO_GUESS;
    return { candidates, firm: candidates.length === 1 && all.length > 1 && letters.length + Number(total) > 2 };
  }
}

const wordsOf = remembered((name) => {
  const plain = name
    .replaceAll("'", '')
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase();
  return (plain.match(/[\p{L}\d]+/gu) ?? [])
    .filter((word) => !PADDING.test(word) && word !== 'and')
    .slice(0, MOST_WORDS);
});

interface Spelled {
  letters: string;
  /** How many more calls of `fit` this trace may make. */
  fuel: number;
}

const MOST_WORDS = 7;
const REVERSED = 0.5;

/**
 * How well the letters from `at` read as beginnings of `words`, in order, and then of `rest`. Each list must give at
 * least one word. A skipped word costs a point; no reading at all is -Infinity.
 */
function fit(spelled: Spelled, at: number, words: string[], from: number, rest: string[] | null): number {
  if (spelled.fuel-- < 0) return -Infinity;
  const { letters } = spelled;
  let best = -Infinity;
  if (from > 0) {
    const unused = words.length - from;
    best = rest ? fit(spelled, at, rest, 0, null) - unused : at === letters.length ? -unused : best;
  }
  for (let index = from; index < words.length; index++) {
    const word = words[index]!;
    let length = 0;
    while (
      length < word.length &&
      at + length < letters.length &&
      word.charCodeAt(length) === letters.charCodeAt(at + length)
    )
      length++;
    if (length === 0) continue;
    const plural = length === word.length && letters[at + length] === 's';
    for (let taken = plural ? length + 1 : length; taken > 0; taken--) {
      best = Math.max(best, fit(spelled, at + taken, words, index + 1, rest) - (index - from));
    }
  }
  return best;
}
