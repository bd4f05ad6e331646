import type { Span } from '../../problem/graph';
import { LONGEST_ANSWER } from '../answer';
import { anyOf, anyWord } from '../pattern';

/**
 * A `box` encloses the answer and nothing else. A `label` heads it, and may head some working too. A `phrase` leads up
 * to it in a sentence, and may be only a thought on the way.
 */
export type MarkerKind = 'box' | 'label' | 'phrase';

export interface Marker extends Span {
  kind: MarkerKind;
  /** What a box holds. Null for the other kinds, whose answer follows their end. */
  content: Span | null;
}

interface Dress {
  kind: MarkerKind;
  opening: RegExp;
  /** What ends a box, where it is not the matching brace. */
  closing?: RegExp;
}

const DRESSES: Dress[] = [
  { kind: 'box', opening: /(?:\\b|[\b])oxed\s?\{|\\(?:fbox|framebox)\s?\{/ },
  { kind: 'box', opening: /\\boxed (?=[-\d\\])/, closing: /(?=[$\s]|\\[)\]]|$)/ },
  { kind: 'box', opening: /<\|begin_of_box\|>/, closing: /<\|end_of_box\|>/ },
  { kind: 'box', opening: /<<(?=[^<>=\n]{1,40}>>)/, closing: />>/ },
  { kind: 'label', opening: /<(?:final_?)?answer>|<solution>|\[answer\]/ },
  { kind: 'label', opening: /####(?=[ \t]*(?:[-−$\\(.]*\d(?!\d*[.):] +[*\p{L}])|[^\n]{1,40}\s*$))/u },
  { kind: 'label', opening: /\nA:(?=[^\n]*\s*$)/ },
  { kind: 'label', opening: /final[ _]?answer(?:[*"'\s]{0,4}(?:is\b|[:：=]|(?=\n))|\}|(?=\*\*))/ },
  { kind: 'label', opening: /\banswers?[*"'}]{0,3} ?[:：=]|(?<=(?:^|\n)[#* ]{0,6})answers?(?=[* ]{0,3}\r?\n)/ },
  { kind: 'label', opening: /(?:答案|答)[*】]{0,2}[:：]|【答案】|最终答案[是为]?|故选/ },
  { kind: 'phrase', opening: /答案(?:应该?|就)?[是为选]|(?:所以|因此|应)选择?/ },
  {
    kind: 'phrase',
    opening: /\banswers?(?: (?:to|for|of) [^.,:\n]{1,60}?)?\** (?:is|are|(?:would|should|must|will) be)\b/,
  },
  { kind: 'phrase', opening: /\b(?:correct|right|best) (?:option|choice)(?: is\b|\**:)/ },
];

/** Each dress is one group, so the group that matched tells the dress. */
const ANY_MARKER = new RegExp(DRESSES.map(({ opening }) => `(${opening.source})`).join('|'), 'giu');
/** Every marker holds one of these. They are much quicker to look for. */
const CLUE = new RegExp(anyOf(/answer|box|####|<<|<solution|\nA:|option|choice|答|选/, /[\b]/), 'i');

/** What comes before an answer that the text does not give as its own. */
const NOT_ASSERTED = new RegExp(
  anyOf(
    `${anyWord('if whether suppose assuming unless thought')}[^.,:\\n]*`,
    `${anyWord('wrong incorrect previous earlier initial original tempting naive your')}[ *]*(?:final )?`,
  ) + '$',
  'i',
);

/** In characters. Most answers are in the last stretch, and the text before it is then never read. */
const FIRST_STRETCH = 256;
const LONGEST_MARKER = 100;

/** The places where a text marks an answer, from the last to the first. */
export function* markersFromEnd(text: string): Generator<Marker, void> {
  for (let to = text.length, length = FIRST_STRETCH; to > 0; to -= length, length = Math.min(length * 2, 8192)) {
    const from = Math.max(0, to - length);
    // A margin on each side, for what a marker runs on to or looks back at.
    const offset = Math.max(0, from - 16);
    const stretch = text.slice(offset, to + LONGEST_MARKER);
    if (!CLUE.test(stretch)) continue;
    for (const match of [...stretch.matchAll(ANY_MARKER)].reverse()) {
      const start = offset + match.index;
      const marker = start >= from && start < to && markerAt(text, start);
      if (marker) yield marker;
    }
  }
}

const MARKER_HERE = new RegExp(ANY_MARKER, 'yiu');

/** Reads the marker again in the whole text, since the end of a stretch is not the end of the text. */
function markerAt(text: string, start: number): Marker | null {
  MARKER_HERE.lastIndex = start;
  const match = MARKER_HERE.exec(text);
  if (!match) return null;
  const { kind, closing } = DRESSES[match.indexOf(match[0], 1) - 1]!;
  const end = start + match[0].length;
  if (kind !== 'box')
    return NOT_ASSERTED.test(text.slice(Math.max(0, start - 40), start)) ? null : { kind, start, end, content: null };
  const rest = text.slice(end, end + LONGEST_ANSWER);
  const close = closing ? closing.exec(rest) : closingBrace(rest);
  return (
    close && { kind, start, end: end + close.index + close[0].length, content: { start: end, end: end + close.index } }
  );
}

function closingBrace(text: string): RegExpExecArray | null {
  let depth = 1;
  for (const brace of text.matchAll(/\\[{}\\]|[{}]/g)) {
    if (brace[0] === '{') depth++;
    else if (brace[0] === '}' && --depth === 0) return brace;
  }
  return null;
}
