import type { Span } from '../../problem/graph';
import type { Value } from '../../problem/value';
import { LONGEST_ANSWER, type Answer, type Question } from '../answer';
import { valueOf } from '../compare/compare';
import { chosenLetters } from '../options';
import { anyOf } from '../pattern';
import { askedValue, type Found, type Passage } from './asked-value';
import { askedOption, askedWords, askedYesOrNo } from './asked-words';
import { markersFromEnd, type Marker } from './markers';

export interface AnswerHints {
  question?: Question;
  /** The text was cut off, so only an answer that it states counts. */
  cutOff?: boolean;
  /** The problem has a graph, so the answer is a number, and one that the text moves on from is no answer. */
  onGraph?: boolean;
  /** The text's last step on the asked quantity. */
  conclusion?: Span & { value: Value };
}

/** In characters. In a text that goes on longer than this, an earlier "the answer is" was only a thought on the way. */
const CLOSING_STRETCH = 200;
/** In characters: how much of the end of a text is searched for its closing value. */
const CLOSING_PASSAGE = 600;
/** Bounds the search in a text that repeats an empty marker. */
const MOST_MARKERS = 40;

const ANY_QUESTION: Question = { problem: '', options: [], form: 'unknown' };
const GRAPH_QUESTION: Question = { problem: '', options: [], form: 'number' };

const PLACEHOLDER =
  /^(?:\\text\w*\{)?[\s<[]*(?:(?:your |the |final )*(?:answer|number)(?: here)?|\\[lc]?dots|[^\p{L}\p{N}∞∅]*)[\s>\]}]*$/iu;
const RETRACTION = new RegExp(
  anyOf(
    /\bI (?:made|have made) (?:an? )?(?:\w+ )?(?:mistake|error)|\bI (?:misread|miscounted|miscalculated)|\bmy mistake/,
    /\b(?:that|this)(?:'s| is| was) (?:wrong|incorrect|not right|not correct)|\bcorrection\b|\boops\b/,
  ),
  'i',
);

/** The answer that a text ends on. The search starts at the end, and it takes time linear in the text at most. */
export function findAnswer(text: string, hints: AnswerHints = {}): Answer | null {
  const { cutOff = false, onGraph = false, conclusion } = hints;
  const question = hints.question ?? (onGraph ? GRAPH_QUESTION : ANY_QUESTION);
  const answer = ({ start, end, text }: Found, stated: boolean): Answer => ({
    start,
    end,
    text,
    value: valueOf(text, question.problem),
    stated,
  });

  const lastWord = Math.max(cutOff ? text.length : 0, conclusion?.start ?? 0);
  const stated = lastStated(text, question, lastWord - CLOSING_STRETCH, onGraph, cutOff);
  const retracted = stated !== null && RETRACTION.test(text.slice(stated.end, stated.end + LONGEST_ANSWER));
  if (stated && !retracted) return answer(stated, true);
  if (cutOff) return null;
  if (conclusion) {
    const { start, end, value } = conclusion;
    return { start, end, text: String(value), value, stated: false };
  }
  const closing = closingValue(text, stated?.end ?? 0, question, onGraph);
  return closing ? answer(closing, false) : stated && answer(stated, true);
}

/** A phrase that ends before `staleBefore` is passed over. */
function lastStated(
  text: string,
  question: Question,
  staleBefore: number,
  onGraph: boolean,
  cutOff: boolean,
): Found | null {
  const markers = markersFromEnd(text);
  let tries = 0;
  for (const marker of markers) {
    if (++tries > MOST_MARKERS) break;
    if (marker.kind === 'phrase' && marker.end < staleBefore) continue;
    if (
      marker.content &&
      (PLACEHOLDER.test(contentOf(text, marker)) || (onGraph && /^[a-z]$/i.test(contentOf(text, marker))))
    )
      continue;
    const found = marker.content
      ? boxes(text, marker, markers, question)
      : afterMarker(text, marker, question, onGraph);
    if (
      found &&
      cutOff &&
      !marker.content &&
      (found.end === text.length || /[.\n]\s*\w/.test(text.slice(marker.end, found.start).trimStart()))
    )
      continue;
    if (found) return found;
  }
  return null;
}

function contentOf(text: string, { content }: Marker): string {
  return text.slice(content!.start, content!.end).trim();
}

const LISTING =
  /^(?:[\s$,;]|\\[()[\],; ]|\\q?quad|\\text\{[ ,]*(?:and|or)? *\}|\band\b|\bor\b|[和或、，]|\b[a-z](?:_\w)? ?=)*$/;

/** The last box, with the boxes before it where they hold the other values of one answer. */
function boxes(text: string, last: Marker, earlier: Iterable<Marker>, { form }: Question): Found {
  const contents = [contentOf(text, last)];
  let { start } = last;
  for (const marker of text.lastIndexOf('box', start - 1) >= Math.max(0, start - CLOSING_PASSAGE) ? earlier : []) {
    if (!marker.content) continue;
    const gap = text.slice(marker.end, start);
    const content = contentOf(text, marker);
    const isListed = /\S/.test(gap.replace(/\$|\\[()[\]]/g, '')) && LISTING.test(gap);
    const isAnother =
      form === 'several' && gap.length < CLOSING_STRETCH && !RETRACTION.test(gap) && !/answer/i.test(gap);
    if (marker.end > start || !(isListed || isAnother) || PLACEHOLDER.test(content)) break;
    if (contents.some((later) => later === content || (!isListed && later.includes(',') && later.includes(content))))
      break;
    contents.unshift(content);
    start = marker.start;
  }
  const joined = contents.join(', ');
  return { start, end: last.end, text: (form === 'choice' && chosenLetters(joined)) || joined };
}

/** Where what a marker introduces has surely ended. */
const SECTION_END =
  /<\/|\[\/|\n#{1,6} |\n[*\s]*(?:explanation|reasoning|solution|verification|check|note)\b|I hope it is correct|"\s*[,}]/i;

function afterMarker(text: string, { kind, end }: Marker, question: Question, onGraph: boolean): Found | null {
  const rest = text.slice(end, end + LONGEST_ANSWER);
  const ends = rest.search(SECTION_END);
  const section = ends < 0 ? rest : rest.slice(0, ends);
  const isLong = ends < 0 && end + LONGEST_ANSWER < text.length;
  const found = askedIn(
    {
      // What runs on for long under a label is a whole solution, unless its first line answers.
      text: isLong ? /^[\s*:]*.*/.exec(section)![0] : section,
      after: kind,
      working: text.slice(Math.max(0, end - 300), end),
      question,
    },
    onGraph,
  );
  if (!found || (isLong && found.start > 20)) return null;
  return shifted(found, end);
}

/** Another sentence, or the rest of a rule: "8 more than Aldi's Tea". */
const GOES_ON = /[.!?\n]\s+.*\p{L}|^ (?:more|less|times|plus|minus)\b/u;

function closingValue(text: string, after: number, question: Question, onGraph: boolean): Found | null {
  const end = text.trimEnd().length;
  const earliest = Math.max(after, end - CLOSING_PASSAGE);
  // Starting at a line keeps clear of the middle of a formula.
  const line = text.lastIndexOf('\n', earliest) + 1;
  const from = Math.max(after, earliest - line < CLOSING_PASSAGE ? line : earliest);
  const passage = text.slice(from, end);
  const found = askedIn({ text: passage, after: null, working: '', question }, onGraph);
  if (!found || (onGraph && GOES_ON.test(passage.slice(found.end)))) return null;
  return shifted(found, from);
}

function askedIn(passage: Passage, onGraph: boolean): Found | null {
  if (onGraph) return askedValue(passage);
  switch (passage.question.form) {
    case 'choice':
      return askedOption(passage) ?? askedValue(passage);
    case 'yes-no':
      return askedYesOrNo(passage);
    case 'words':
      return askedWords(passage);
    default:
      return loneWord(passage) ?? askedValue(passage);
  }
}

/** A marker that is followed by only a letter, a yes or a no has given its answer, whatever was due. */
function loneWord({ text, after }: Passage): Found | null {
  const [start, end] = (after && /^[\s*:(]*([A-J]|[Yy]es|[Nn]o)[*).\s]*$/d.exec(text)?.indices?.[1]) || [];
  return start === undefined ? null : { start, end: end!, text: text.slice(start, end) };
}

function shifted({ start, end, text }: Found, offset: number): Found {
  return { start: start + offset, end: end + offset, text };
}
