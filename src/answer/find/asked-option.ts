import { chosenLetters, LETTERS } from '../options';
import { anyOf, anyWord, inTurn } from '../pattern';
import { closingLines, openingLine, type Found, type Line, type Passage } from './passage';

/** A letter that a sentence picks. A bare one could be a name or a variable, so each of these has a dress or a verdict. */
const PICKED = new RegExp(
  anyOf(
    inTurn(anyWord('[Oo]ption [Cc]hoice [Ll]etter choose pick select go.with'), /[\s*:]*\(?([A-J])\b/),
    /(?<![\w)])\(([A-J])\)/,
    /(?<![\w(]|[-+*/=,] )([A-J])\)/,
    /\*\*([A-J])[.:*]/,
    /\b([A-J]) is (?:the )?(?:correct|right|best|answer)/,
    /(?:\bis|'s|\b[Ss]o|\bno|Therefore|Thus|:|选|是|为)[,:]? ?\$?([A-J])\$?(?=[.。]|$)/,
    /\[\[([A-J])\]\]/,
  ),
  'g',
);
const REJECTED_NEXT = /^[^.\n]{0,40}?(?:\b(?:is|are|does) (?:not|wrong|incorrect|too|false)|n't\b)/;
const REJECTED_BEFORE = /(?:\bnot|n't(?: be)?|\bthan|\beliminates?|\brules? out) (?:the |an? )?$/;
const GOES_THROUGH_OPTIONS = /^\W*A[.)][^]*\n\W*B[.)]/m;

/** The option that a passage picks, by its letter or by its words. */
export function askedOption({ text, after, question: { options } }: Passage): Found | null {
  const isListing = GOES_THROUGH_OPTIONS.test(text);
  const scope = after ? openingLine(text) : closingLines(text, 2);
  const line = after ? scope : closingLines(text, 1);
  const letters = options.includes(line.text.replace(/\.$/, '')) ? null : chosenLetters(line.text);
  if (letters && (after || !(isListing || REJECTED_NEXT.test(line.text))))
    return lettersIn(line, letters, after !== null);

  const picks = [...scope.text.matchAll(PICKED)].filter(({ 0: found, index }) => {
    const before = scope.text.slice(0, index);
    const isListed = isListing && /(?:^|\n)\W*$/.test(before);
    return !isListed && !REJECTED_BEFORE.test(before) && !REJECTED_NEXT.test(scope.text.slice(index + found.length));
  });
  const pick = picks.at(after ? 0 : -1);
  if (!pick) return quotedOption(line, options, after !== null);
  return lettersIn({ start: scope.start + pick.index, text: pick[0] }, pick.slice(1).find(Boolean)!, false);
}

/** A reply may give its letter first, and then explain it. */
export function openingOption(text: string): Found | null {
  const line = openingLine(text);
  const letters = /^\W*[A-J](?:[.)*]|$)/.test(line.text) ? chosenLetters(line.text) : null;
  const goesOnToNext = letters === 'A' && GOES_THROUGH_OPTIONS.test(text);
  return letters && !goesOnToNext ? lettersIn(line, letters, true) : null;
}

function lettersIn({ start, text }: Line, letters: string, direct: boolean): Found {
  const at = (letter: string) => Math.max(0, text.search(new RegExp(`(?<![a-z\\\\])${letter}(?![a-z])`, 'i')));
  const places = letters.split(', ').map(at);
  return { start: start + Math.min(...places), end: start + Math.max(...places) + 1, text: letters, direct };
}

/** "İ" is left, since its small letter is longer and would shift the offsets. */
function lowered(text: string): string {
  return text.replace(/[^İ]+/g, (run) => run.toLowerCase());
}

/** The one option whose words a line holds. One that is part of another that it holds does not count. */
function quotedOption({ start, text }: Line, options: string[], isMarked: boolean): Found | null {
  const lower = lowered(text);
  const quoted = options.flatMap((option, index): Found[] => {
    const words = lowered(option).replace(/\.$/, '');
    // An option that starts with a number is compared as a value.
    const at = /^\D*\p{L}{2}/u.test(words) ? lower.lastIndexOf(words) : -1;
    const isWhole = !/[a-z]/.test((lower[at - 1] ?? '') + (lower[at + words.length] ?? ''));
    if (at < 0 || !isWhole || REJECTED_BEFORE.test(lower.slice(0, at))) return [];
    return [
      { start: start + at, end: start + at + words.length, text: LETTERS[index] ?? option, direct: isMarked && at < 5 },
    ];
  });
  const outermost = quoted.filter((a) => !quoted.some((b) => b !== a && b.start <= a.start && a.end <= b.end));
  return outermost.length === 1 ? outermost[0]! : (outermost.find(({ direct }) => direct) ?? null);
}
