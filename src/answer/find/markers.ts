import type { Span } from '../../problem/graph';
import { LONGEST_ANSWER } from '../answer';
import { anyOf, anyWord, inTurn, oneGroupEach, whichGroup } from '../pattern';

export interface Marker extends Span {
  /** A box encloses the answer. A label heads it, and may head some working too. A phrase leads up to it in a sentence. */
  kind: 'box' | 'label' | 'phrase';
  /** It may be only a thought on the way. */
  tentative: boolean;
  /** What a box holds. The answer of any other marker follows its end. */
  content: string;
}

interface Dress {
  kind: Marker['kind'];
  opening: RegExp | string;
  /** What ends a box, where it is not the matching brace. */
  closing?: RegExp;
  tentative?: true;
}

const IS = /\** (?:is|are|(?:would|should|must|will) be)\b/;
const TO_WHAT = /(?: (?:to|for|of) [^.,:\n]{1,60}?)?/;
const ENDS_TEXT = /[^\n]{1,80}\s{0,20}$/;
const ENDS_LINE = /(?=[*} ]{0,4}\r?\n)/;
/** "#### 2. Subtract" is a heading. */
const NO_HEADING = /[ \t]{0,9}[-−$\\(.]{0,4}\d[^a-z\n]{0,30}(?:\n|$)/;

/** The word for "answer" in the languages of multilingual benchmarks. */
const TRANSLATED = anyOf(/antwort|r[ée]ponse|respuesta|r[ei]sposta|jawaban|jibu/, /ответ|정답|उत्तर|উত্তর|సమాధానం|คำตอบ/);

/** Every marker starts with one of these, and looks back for the rest. They are much quicker to search for. */
const CLUE = new RegExp(
  anyOf(
    /answer|\\(?:boxed|fbox|framebox)|[\b]oxed|<\|begin_of_box|<<|<solution|####|\nA:|option|choice|答|选/,
    TRANSLATED,
  ),
  'gi',
);

/** The ways to mark an answer, in any letter case. To add one, add a row. */
const DRESSES: Dress[] = [
  // The `\b` of `\boxed` is a backspace in a string that was not escaped.
  { kind: 'box', opening: /(?:\\boxed|[\b]oxed|\\fbox|\\framebox)\s?\{/ },
  { kind: 'box', opening: /\\boxed (?=[-\d\\])/, closing: /(?=[$\s]|\\[)\]]|$)/ },
  { kind: 'box', opening: /<\|begin_of_box\|>/, closing: /<\|end_of_box\|>/ },
  { kind: 'box', opening: /<<(?=[^<>=\n]{1,40}>>)/, closing: />>/ },
  { kind: 'label', opening: /(?<=<(?:final_?)?)answer>|(?<=\[)answer\]|<solution>/ },
  { kind: 'label', opening: `####(?!#)(?=${anyOf(NO_HEADING, ENDS_TEXT)})` },
  { kind: 'label', opening: `\\nA:(?=${ENDS_TEXT.source})` },
  { kind: 'label', opening: /answers?[*"'}_]{0,3} ?[:：=]/ },
  { kind: 'label', opening: inTurn(/(?<=final |(?:^|\n)[#*> ]{0,6})answers?/, ENDS_LINE) },
  { kind: 'label', opening: /(?<=\*\*(?:final )?)answer\*\*(?: [-–—](?= ))?/ },
  { kind: 'label', opening: /(?<=\bcorrect )(?:option|choice)\**:/ },
  { kind: 'label', opening: /答[案え]?[*】]{0,2}[:：]|答案】|(?<=故)选/ },
  { kind: 'label', opening: inTurn(TRANSLATED, /(?: finale?)?\*{0,2}\s?[:：]/) },
  { kind: 'phrase', opening: inTurn(/(?<=final )answers?/, TO_WHAT, IS) },
  { kind: 'phrase', opening: inTurn(/answers?/, TO_WHAT, IS), tentative: true },
  { kind: 'phrase', opening: inTurn(/(?<=\b(?:correct|right|best) )(?:option|choice)/, IS), tentative: true },
  { kind: 'phrase', opening: /答案(?:应该?|就)?[是为选]|(?<=所以|因此|应)选择?/, tentative: true },
];

const MARKER = oneGroupEach(
  DRESSES.map(({ opening }) => opening),
  'yi',
);

const SUPPOSED = inTurn(anyWord('if whether suppose assuming unless thought'), /[^.,:\n]*/);
const DISOWNED = inTurn(
  anyWord('wrong incorrect previous earlier initial original tempting naive intermediate partial'),
  /[ *]*(?:final )?/,
);
const IN_A_BOX = /boxed\s?\{(?:\\text\w*\{)?[^{}]*/;
/** What comes before a marker that is none: the text does not assert it, or the box around it is the marker. */
const NOT_ASSERTED = new RegExp(`${anyOf(SUPPOSED, DISOWNED, IN_A_BOX)}$`, 'i');

/** In characters. Most answers are in the last stretch, and the text before it is then never read. */
const STRETCH = { first: 64, longest: 8192 };
const LONGEST_CLUE = 16;

/** The places where a text marks an answer, from the last to the first. */
export function* markersFromEnd(text: string): Generator<Marker, void> {
  for (let to = text.length, length = STRETCH.first; to > 0;) {
    const from = Math.max(0, to - length);
    for (const start of cluesIn(text, from, to).reverse()) {
      const marker = markerAt(text, start);
      if (marker) yield marker;
    }
    to = from;
    length = Math.min(length * 2, STRETCH.longest);
  }
}

function cluesIn(text: string, from: number, to: number): number[] {
  const stretch = text.slice(from, to + LONGEST_CLUE);
  const starts: number[] = [];
  CLUE.lastIndex = 0;
  for (let clue; (clue = CLUE.exec(stretch)) && from + clue.index < to;) starts.push(from + clue.index);
  return starts;
}

function markerAt(text: string, start: number): Marker | null {
  MARKER.lastIndex = start;
  const match = MARKER.exec(text);
  if (!match) return null;
  const { kind, closing, tentative = false } = DRESSES[whichGroup(match)]!;
  const end = start + match[0].length;
  if (kind !== 'box') {
    const isAsserted = !NOT_ASSERTED.test(text.slice(Math.max(0, start - 40), start));
    return isAsserted ? { kind, tentative, start, end, content: '' } : null;
  }
  const rest = text.slice(end, end + LONGEST_ANSWER);
  const close = closing ? closing.exec(rest) : closingBrace(rest);
  if (!close) return null;
  return {
    kind,
    tentative,
    start,
    end: end + close.index + close[0].length,
    content: rest.slice(0, close.index).trim(),
  };
}

const BRACE = /\\[{}\\]|[{}]/g;

function closingBrace(text: string): RegExpExecArray | null {
  BRACE.lastIndex = 0;
  for (let depth = 1, brace; (brace = BRACE.exec(text));) {
    if (brace[0] === '{') depth++;
    else if (brace[0] === '}' && --depth === 0) return brace;
  }
  return null;
}
