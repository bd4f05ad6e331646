import type { Span } from '../graph';

export interface Sentence extends Span {
  /** Without its label and its closing mark, with plain spaces and straight apostrophes. */
  text: string;
}

const STATEMENT = String.raw`The\s+(?:(?:total|average)\s+)?number\s+of\s`;
const QUESTION = String.raw`How\s+many\s|What\s+is\s+the\s`;
const HEADING = String.raw`(?:Background|Problem|Question|Q|User|Solution|Answer|A)(?:\s+\d+)?\**:`;
const OPENER = String.raw`${STATEMENT}|${QUESTION}|Each\s|There\s+(?:are|is)\s|${HEADING}`;
/** The first letters of the openers, which are much quicker to search for than the spaces before them. */
const INITIAL = '[ABEHPQSTUW]';

/** A sentence ends at its mark or where the next one opens. Line breaks say nothing, since problems get hard-wrapped. */
const END = new RegExp(String.raw`[.?!](?=[\s*]|$|${OPENER})|${INITIAL}(?<=[\s*](?=${OPENER}).)`, 'g');
const LABEL = /(?:[\s>*#•"-]|\d+[.)]\s|(?:background|problem|question|q|user)(?:\s+\d+)?\**:)*/iy;
const OPENS = new RegExp(String.raw`\s*(?:${OPENER}|$)`, 'y');
const OPENS_STATEMENT = new RegExp(String.raw`\s*${STATEMENT}`, 'y');
const OPENS_QUESTION = new RegExp(QUESTION, 'y');
/** "St. Louis Zoo" and "Washington D.C. equals". */
const ABBREVIATION = /(?<=\b(?:St|Mt|Ft|Dr|Mrs?|Jr|Bros|Co|Inc|[A-Z])\.)\s+\p{L}/uy;
/** The label of a worked example keeps the words after it from passing for a statement. */
const WORKED_LABEL = /^(?:Solution|Answer|A)\**:[\s*]*$/;
/** Each is searched for once in the whole text, which is much faster than once a sentence. */
const IRREGULAR = /[^ -)+-~\n]| {2}/;
const SPACED = / 's /;
/** Past this, a sentence that has still not come to its verb is not going to. */
const LONGEST_SUBJECT = 400;

export function splitSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  const irregular = IRREGULAR.test(text);
  const spaced = SPACED.test(text);
  /** Whether the last sentence ended without a mark, as the items of a list may. */
  let unmarked = false;
  for (let from = 0; from < text.length;) {
    const start = matchEnd(LABEL, text, from);
    let stop = stopOf(text, start);
    if (matchEnd(OPENS_QUESTION, text, start) >= 0) stop = endOfQuestion(text, start, stop);
    if (start > from + 1) stop = beforeNextItem(text, text.slice(from, start), start, stop, unmarked);
    unmarked = !isMark(text[stop]);

    let end = stop;
    while (end > start && isPadding(text[end - 1]!)) end--;
    const words = text.slice(start, end);
    const plain = irregular || words.includes('\n') ? regular(words) : spaced ? closeUp(words) : words;
    if (plain) sentences.push({ text: plain, start, end: unmarked ? end : stop + 1 });
    from = stop + 1;
  }
  return sentences;
}

/** The offset of the sentence's closing mark, or of the space after it where it has none. */
function stopOf(text: string, start: number): number {
  for (END.lastIndex = start + 1; END.test(text);) {
    const found = END.lastIndex - (isMark(text[END.lastIndex - 1]) ? 1 : 2);
    if (!goesOn(text, start, found + 1)) return found;
  }
  return text.length;
}

/** Only the layout can part a question that has no question mark from the instructions after it. */
function endOfQuestion(text: string, start: number, stop: number): number {
  const paragraph = text[stop] === '?' ? -1 : text.slice(start, stop).search(/\n[^\S\n]*\n/);
  return paragraph < 0 ? stop : start + paragraph;
}

/** Whether what looks like the end of a sentence, just before `at`, lies inside it. */
function goesOn(text: string, start: number, at: number): boolean {
  if (matchEnd(OPENS, text, at) >= 0) return at - start < 40 && WORKED_LABEL.test(text.slice(start, at));
  if (matchEnd(ABBREVIATION, text, at) >= 0) return true;
  if (matchEnd(OPENS_STATEMENT, text, start) < 0) return false;
  // A name may be a title with marks of its own.
  const beforeVerb = at - start < LONGEST_SUBJECT && !/\s(?:equals|is)\s/.test(text.slice(start, at));
  return beforeVerb || matchEnd(/\s+\p{Ll}/uy, text, at) >= 0;
}

/** In a numbered list with no full stops, the next item's number is not part of this one. */
function beforeNextItem(text: string, label: string, start: number, stop: number, unmarked: boolean): number {
  const number = /\b(\d{1,9})[.)]\s/.exec(label)?.[1];
  if (number === undefined) return stop;
  const body = text.slice(start, stop + 1).trimEnd();
  const next = ` ${Number(number) + 1}`;
  const ending = body.slice(-next.length - 1).replace(/\s/, ' ');
  const isItem = ending === `${next})` || ending === `${next}.`;
  const listGoesOn = unmarked || matchEnd(OPENS_STATEMENT, text, stop + 1) >= 0;
  return isItem && listGoesOn ? start + body.length - ending.length : stop;
}

/** Where a sticky pattern's match at this offset ends, or -1. */
function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

function isMark(character: string | undefined): boolean {
  return character === '.' || character === '?' || character === '!';
}

function isPadding(character: string): boolean {
  return /[\s>*#•-]/.test(character);
}

function regular(text: string): string {
  return closeUp(text.replaceAll('’', "'").replaceAll('**', '').replace(/\s+/g, ' '));
}

function closeUp(text: string): string {
  return text.replaceAll(" 's ", "'s ");
}
