import type { Span } from '../../problem/graph';
import { mix, SEED } from '../text/characters';
import { endsSentence, Kind, type Tokens } from '../text/tokens';
import { Variation, variationOf } from './variation';

/** What a sentence announces: going over a result, another approach, a doubt, or the write-up. */
export type Turn = 'check' | 'detour' | 'doubt' | 'write-up';

/** A sentence, or a piece of a very long one, as far as the timeline cares. */
export interface Stretch extends Span {
  opensParagraph: boolean;
  turn: Turn | null;
  /** It opens with "so" or "therefore". */
  concludes: boolean;
  /** Equal for stretches that differ only in markup, case, plurals and fillers. */
  key: number;
  /** Its tokens. */
  from: number;
  to: number;
  /** How many sentences of its build came before it, each soon after the last. */
  round: number;
  /** It differs from the last of those in several numbers. */
  hasNewNumbers: boolean;
}

/** In tokens. Cutting an endless sentence lets its pieces repeat. */
const LONGEST = 64;
/** In tokens: how far into a sentence a word can set its course. */
const OPENING = 8;
/** In sentences: the longest cycle in which a sentence is seen to come round with a change. */
const LONGEST_CYCLE = 16;

const OTHER_WAY = /\b(?:another|different|alternative|alternate|other|second) (?:\w+ )?$/i;
const ANNOUNCED = /\b(?:let|to|just|should|must|double|re|cross|quick|sanity|I'll|will)\b|^\W*$/i;

export function stretchesOf(tokens: Tokens): Stretch[] {
  const { kinds, stems, starts, ends, length } = tokens;
  const stretches: Stretch[] = [];
  for (let from = 1, to = 1; from < length; from = endsSentence(tokens.kind(to)) ? ++to : to) {
    let key = SEED;
    let turn: Turn | null = null;
    for (; to < length && !endsSentence(kinds[to]!) && to < from + LONGEST; to++) {
      const kind: Kind = kinds[to]!;
      key = mix(key, stems[to]! || kind);
      if (kind >= Kind.Wait && (turn === null || turn === 'doubt')) turn = turnAt(tokens, from, to) ?? turn;
    }
    if (to === from) continue;
    const opensParagraph = tokens.kind(from - 1) === Kind.Paragraph || from === 1;
    if (tokens.kind(from + 1) === Kind.Answer && /^final$/i.test(tokens.textOf(from))) turn = 'write-up';
    // A filler that opens the sentence has no token, so the sentence starts where the last one ended.
    const start = tokens.kind(from - 1) <= Kind.Line ? starts[from - 1]! : ends[from - 1]!;
    const end = ends[to - 1]!;
    const concludes = tokens.kind(from) === Kind.So;
    const stretch = { start, end, opensParagraph, turn, concludes, key, from, to, round: 0, hasNewNumbers: false };
    countRound(stretch, stretches, tokens);
    stretches.push(stretch);
  }
  return stretches;
}

function countRound(stretch: Stretch, earlier: Stretch[], tokens: Tokens): void {
  const length = stretch.to - stretch.from;
  for (let at = earlier.length - 1; at >= 0 && at >= earlier.length - LONGEST_CYCLE; at--) {
    const { from, to, round } = earlier[at]!;
    const variation = to - from === length ? variationOf(tokens, from, stretch.from, length) : Variation.Unlike;
    if (variation === Variation.Unlike) continue;
    stretch.round = round + 1;
    stretch.hasNewNumbers = variation === Variation.NewNumbers;
    return;
  }
}

function turnAt(tokens: Tokens, from: number, at: number): Turn | null {
  const kind = tokens.kind(at);
  if (kind === Kind.Check) return ANNOUNCED.test(wordsBefore(tokens, from, at)) ? 'check' : null;
  if (kind === Kind.Way) return OTHER_WAY.test(wordsBefore(tokens, from, at)) ? 'detour' : null;
  if (at - from > OPENING) return null;
  if (kind === Kind.Alternatively) return 'detour';
  return kind === Kind.Wait && at - from < 2 && /^(?:wait|hold)$/i.test(tokens.textOf(at)) ? 'doubt' : null;
}

function wordsBefore({ text, starts, ends }: Tokens, from: number, at: number): string {
  return text.slice(Math.max(ends[from - 1]!, starts[at]! - 40), starts[at]);
}
