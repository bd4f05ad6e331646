import { inTurn } from '../pattern';
import { closingLines, foundAt, openingLine, type Found, type Line, type Passage } from './passage';

const OPENS_CLAUSE = /(?<=(?:^|[.,:\n]|\bis)[\s*:"]{0,6})/;
const ENDS_CLAUSE = /(?=[*"]*(?:[.,!:;\n]| [-–—(]| because|\s*$))/;
const YES_OR_NO = new RegExp(inTurn(OPENS_CLAUSE, /(?:yes|no|true|false)/, ENDS_CLAUSE), 'gi');

/** The yes or no that a passage gives: its first after a marker, and otherwise its last. */
export function askedYesOrNo({ text, after }: Passage): Found | null {
  const said = [...text.matchAll(YES_OR_NO)].at(after ? 0 : -1);
  return said ? foundAt(said.index, said[0], after !== null && !/\w/.test(text.slice(0, said.index))) : null;
}

/** Where a sentence has its answer, surest first. */
const PLACES = [
  /\*\*([^*]+)\*\*/d,
  // All that it says, but for a reason
  /^\W*((?:(?!is |are )[^\s,]+ ){0,3}[^\s,]+?)[."]*(?:$|,? (?:because|since|as|which) )/d,
  // "Navin earned the most"
  /^(?:(?:Therefore|Thus|Hence|So),? )?(?!The |It |This |There )([A-Z][a-z]+) [a-z]/d,
  /\b(?:is|are|was|be):? ([^,]+?)[."]*(?:$|,)/d,
  /^\W*(.+?)[."]*$/d,
];

/** The word or phrase that a passage gives as its answer. */
export function askedWords({ text, after }: Passage): Found | null {
  const sentence = after ? sentencesOf(openingLine(text))[0] : sentencesOf(closingLines(text, 1)).at(-1);
  const match = sentence && PLACES.map((place) => place.exec(sentence.text)).find(Boolean);
  if (!match) return null;
  const [start] = match.indices![1]!;
  return foundAt(sentence.start + start, match[1]!, after !== null && start < 4);
}

/** A full stop after an initial or a title, as in "St. Louis", ends none. */
function sentencesOf({ start, text }: Line): Line[] {
  return [...text.matchAll(/\S.*?(?:(?<!\b[A-Z]\w?)\.(?= )|$)/g)].map((match) => ({
    start: start + match.index,
    text: match[0],
  }));
}
