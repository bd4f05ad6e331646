import { isWord, Kind, type Tokens } from '../text/tokens';

/** How a sentence differs from an earlier one of the same build. */
export const enum Variation {
  /** In its letters and at most one word or number, as when a stuck model counts its attempts. */
  Slight,
  /** In several numbers, as when cases are worked through. */
  NewNumbers,
  Unlike,
}

/** In tokens. Shorter sentences are alike by chance. */
const SHORTEST = 4;

/** Compares two runs of tokens of one length. A change that is made throughout counts once. */
export function variationOf({ kinds, stems }: Tokens, earlier: number, from: number, length: number): Variation {
  let changed = -1;
  let isRenumbered = false;
  for (let at = 0; at < length; at++) {
    const old: Kind = kinds[earlier + at]!;
    const kind: Kind = kinds[from + at]!;
    if (old === kind && (stems[earlier + at] === stems[from + at] || kind === Kind.Symbol)) continue;
    const isNumber = old === Kind.Number && kind === Kind.Number;
    if (length < SHORTEST || !(isNumber || (isWordLike(old) && isWordLike(kind)))) return Variation.Unlike;
    if (changed < 0) changed = at;
    else if (stems[earlier + at] !== stems[earlier + changed] || stems[from + at] !== stems[from + changed]) {
      if (!isNumber || kinds[from + changed] !== Kind.Number) return Variation.Unlike;
      isRenumbered = true;
    }
  }
  return isRenumbered ? Variation.NewNumbers : Variation.Slight;
}

/** "I" and "A" are words or letters. */
function isWordLike(kind: Kind): boolean {
  return isWord(kind) || kind === Kind.Symbol;
}
