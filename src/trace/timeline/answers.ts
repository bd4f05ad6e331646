import type { Answer } from '../../answer/answer';
import { sameAnswer } from '../../answer/compare/compare';
import { statedAnswers } from '../../answer/find/stated-answers';
import type { Gold } from '../../answer/gold';
import { joined, mapPacked } from '../../problem/lists';
import type { Value } from '../../problem/value';
import type { ReachedAnswer } from '../analysis';
import { type Grader, sameNumber } from '../grading';
import type { Background } from '../judgement/arithmetic/background';
import { type PartAnswer, type PartText, textToRead } from '../parts';
import { lastingSigns, LEAD_UP, plainExpression } from '../text/markup';
import { arrivalsIn, type PartReading, type Sought } from './arrivals';

type Place = Omit<Answer, 'stated'>;

/** The places where a trace with no graph obtains or proposes a value for what was asked, in order. */
export function answersOf(
  parts: PartReading[],
  final: PartAnswer | null,
  grader: Grader | null,
  { question, givens }: Background,
): ReachedAnswer[] {
  const gold = grader && grader.gold;
  const judged = (place: Place, { name }: PartText, inferred: boolean): ReachedAnswer => ({
    part: name,
    start: place.start,
    end: place.end,
    value: place.value,
    right: grader && (grader.isRight(place.text) ?? false),
    final: final !== null && agree(place, final, question.problem),
    inferred,
  });
  const stated = mapPacked(parts, ({ text }) => {
    const closing = final?.part === text.name ? [final] : [];
    const earlier = statedAnswers(textToRead(text), question, closing[0]?.start ?? Infinity);
    return [...earlier, ...closing].map((answer) => judged(answer, text, false));
  });

  const sought = soughtValues(joined(stated), gold, givens);
  const expressions = soughtExpressions(final, gold);
  const byPart = mapPacked(parts, (part, at) => {
    const numbers = arrivalsIn(part, sought, stated[at]!, question.problem);
    return withoutOverlaps([
      ...stated[at]!,
      ...numbers.map(({ start, end, value }) => judged({ start, end, value, text: String(value) }, part.text, true)),
      ...writtenOut(part, expressions).map((place) => judged(place, part.text, true)),
    ]);
  });
  return joined(byPart);
}

function agree(a: Place, b: Place, problem: string): boolean {
  if (isNumeric(a.value) && isNumeric(b.value)) return sameNumber(a.value, b.value);
  return sameAnswer(a.text, b.text, problem) === true;
}

function soughtValues(stated: ReachedAnswer[], gold: Gold | null, givens: Set<Value>): Sought[] {
  return [...new Set([gold?.value, ...stated.map(({ value }) => value)])].filter(isNumeric).map((value) => {
    const adoptions = stated.filter((answer) => isNumeric(answer.value) && sameNumber(answer.value, value));
    return {
      value,
      isRight: value === gold?.value,
      isFinal: adoptions.some(({ final }) => final),
      isAdopted: adoptions.length > 0,
      isGiven: givens.has(value),
    };
  });
}

/** The gold and the final answer where they are expressions, by their plain notation. */
function soughtExpressions(final: PartAnswer | null, gold: Gold | null): Map<string, string> {
  const expressions = new Map<string, string>();
  if (gold && gold.question.form !== 'expression' && gold.question.form !== 'several') return expressions;
  for (const written of [gold?.accepted[0], final && !isNumeric(final.value) && final.text]) {
    const plain = written ? plainExpression(written) : '';
    if (written && plain.length > 2) expressions.set(plain, written);
  }
  return expressions;
}

/** An expression is no number that we read, so it is looked for as written, where it closes an equation or a sentence. */
function writtenOut({ text, stretches }: PartReading, expressions: Map<string, string>): Place[] {
  if (expressions.size === 0) return [];
  const read = textToRead(text);
  // Most sentences lack one of them.
  const signs = [...expressions.keys()].map(lastingSigns);
  const places: Place[] = [];
  stretches.forEach(({ start }, at) => {
    const sentence = read.slice(start, stretches[at + 1]?.start);
    if (!signs.some((characters) => characters.every((character) => sentence.includes(character)))) return;
    const lead = LEAD_UP.exec(sentence)?.[0].length;
    if (lead === undefined) return;
    const written = sentence.slice(lead).replace(/(?<![\s.,])[\s.,]+$/, '');
    const value = expressions.get(plainExpression(written));
    if (value) places.push({ start: start + lead, end: start + lead + written.length, text: value, value });
  });
  return places;
}

/** Of two that overlap the longer is kept, and it is no inference if either is marked. */
function withoutOverlaps(answers: ReachedAnswer[]): ReachedAnswer[] {
  const kept: ReachedAnswer[] = [];
  for (const answer of answers.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (!last || answer.start >= last.end) kept.push(answer);
    else last.inferred &&= answer.inferred;
  }
  return kept;
}

function isNumeric(value: Value | string | undefined): value is Value {
  return value !== undefined && typeof value !== 'string';
}
