import type { Question } from '../answer';
import { chosenLetters } from '../options';
import { anyOf, anyWord } from '../pattern';
import type { Marker } from './markers';
import type { Found } from './passage';

/** In characters: how far apart two boxes of one answer may be. */
const WIDEST_GAP = 200;

const FILLER = anyOf(anyWord('your the final answer number here'), /\\text\w*|\\[lc]?dots/, /[^\p{L}\p{N}∞∅π]/u);
const PLACEHOLDER = new RegExp(`^${FILLER}*$`, 'iu');

const DELIMITERS = /\$|\\[()[\]]|\\q?quad|\\text\w*|[{}*]|\\[,; ]/g;
const LIST_WORD = anyOf(/[,;、，和或]|\n *(?:-|\d\.) /, anyWord('and or'));
const UNKNOWN = /[a-z](?:_\w)? ?=/;
/** What stands between the boxes of a list. */
const LISTING = new RegExp(`^\\s*(?:${LIST_WORD}\\s*){1,2}(?:${UNKNOWN.source}\\s*)?$`);
const STARTS_AFRESH = new RegExp(anyWord('answer wait but however actually mistake correct'), 'i');

/** As in "put your answer in \boxed{}". */
export function isPlaceholder(content: string): boolean {
  return !/\d/.test(content) && PLACEHOLDER.test(content.slice(0, 60));
}

/** What a box holds, with the boxes before it where they hold the other values of one answer. */
export function boxedAnswer(text: string, last: Marker, earlier: Iterable<Marker>, { form }: Question): Found {
  const contents = [last.content];
  let { start } = last;
  const mayHaveMore = text.slice(Math.max(0, start - 2 * WIDEST_GAP), start).includes('box');
  for (const { kind, content, ...box } of mayHaveMore ? earlier : []) {
    if (kind !== 'box' || box.end > start || start - box.end > WIDEST_GAP) break;
    const gap = text.slice(box.end, start);
    const isNextValue = form === 'several' && !/,|\\cup|\\pm/.test(last.content) && !STARTS_AFRESH.test(gap);
    if (
      !(isNextValue || LISTING.test(gap.replace(DELIMITERS, ''))) ||
      isPlaceholder(content) ||
      contents.includes(content)
    )
      break;
    contents.unshift(content);
    ({ start } = box);
  }
  const joined = contents.join(', ');
  return { start, end: last.end, text: (form === 'choice' && chosenLetters(joined)) || joined, direct: true };
}
