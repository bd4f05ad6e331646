import { NO_RULE, ProblemError, unreadableFlaw } from '../fault';
import type { Definition, Flaw } from '../graph';
import { statedModulus } from '../modulus';
import type { Draft } from './draft';
import { holdsClause } from './grammar';
import { categoryKey, isStandardCategory } from './layers';
import type { NameParts } from './names';
import type { Unread } from './outline';

interface Doubt {
  flaw: Flaw;
  bearsOn: (parameter: NameParts) => boolean;
}

const NUMBER = /\d|\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|twice|half|(?:doubl|tripl|halv)\w+)\b/i;
const QUANTITY = new RegExp(`${NUMBER.source}|'s |number of |=`, 'i');
const COMPARISON =
  /\b(?:ha(?:s|ve)|sells?|holds?|contains?|no|none|one|many|much|more|fewer|less|same|equals?|\w+creased?s?)\b/;
/** Words that reach beyond what the sentence names. */
const SWEEPING =
  /\b(?:all|every\w*|others?|its?|they|their|them|th(?:is|at|ese|ose)|previous|above|counts?|values?|answer|result)\b/i;
const HAS_SUBJECT = /^(?:The number of (?:each )?[A-Z]|(?:[A-Z]\S* ){1,5}ha(?:s|ve) |[A-Z]\S*'s )/;
/** Each is set against every parameter, so this keeps the reading linear. */
const MOST_DOUBTS = 100;

/**
 * Makes the function that takes the rule from each parameter that an unread sentence could change.
 * Throws a `ProblemError` where that could be any of them.
 */
export function withDoubts(draft: Draft): (definitions: Definition[]) => Definition[] {
  const doubts = doubtsOf(draft);
  if (doubts.length === 0) return (definitions) => definitions;
  return (definitions) =>
    definitions.map((definition) => {
      const doubt = definition.flaw ? undefined : doubts.find(({ bearsOn }) => bearsOn(definition));
      return doubt ? { ...definition, rule: NO_RULE, flaw: doubt.flaw } : definition;
    });
}

function doubtsOf(draft: Draft): Doubt[] {
  const { outline, unstated } = draft;
  // A name runs to the end of its sentence, and so may have swallowed a second clause.
  const swallowed = unstated
    .filter(({ name }) => holdsClause(name))
    .map(({ name, sentence }) => ({ text: name, sentence }));
  const among = [...outline.unread.filter(({ amongStatements }) => amongStatements), ...swallowed];
  const around = outline.unread.filter(({ text, amongStatements }) => !amongStatements && isFact(text));
  return [
    ...(among.length > 0 ? doubtsAmongStatements(among, draft) : []),
    // Instructions hold numbers too, so only a fact about an owner, by its whole name, counts here.
    ...around.slice(-MOST_DOUBTS).map(({ text, sentence }): Doubt => ({
      flaw: unreadableFlaw(sentence),
      bearsOn: ({ owner }) => isNamed(owner, text),
    })),
  ];
}

function doubtsAmongStatements(
  unread: Pick<Unread, 'text' | 'sentence'>[],
  { outline, stated, unstated }: Draft,
): Doubt[] {
  const known = new Set([...stated, ...unstated].flatMap(keyWordsOf));
  const categories = new Set(outline.categories.map(({ name }) => categoryKey(name)));
  const doubts: Doubt[] = [];
  for (const { text, sentence } of unread) {
    const words = new Set(wordsOf(text));
    const namesSomething = [...words].some((word) => known.has(word));
    const matters = namesSomething
      ? QUANTITY.test(text) || COMPARISON.test(text) || outline.wording === 'equations'
      : QUANTITY.test(text) && statedModulus(text) === null;
    if (!matters) continue;

    const flaw = unreadableFlaw(sentence);
    const namesCategory = [...words].some((word) => isStandardCategory(word) || categories.has(word));
    const isConfined = (namesSomething || HAS_SUBJECT.test(text)) && !namesCategory && !SWEEPING.test(text);
    if (!isConfined || outline.tentative || doubts.length === MOST_DOUBTS) throw new ProblemError(flaw);
    doubts.push({ flaw, bearsOn: (parameter) => keyWordsOf(parameter).some((word) => words.has(word)) });
  }
  return doubts;
}

function isFact(text: string): boolean {
  return NUMBER.test(text) && (holdsClause(text) || COMPARISON.test(text)) && statedModulus(text) === null;
}

function isNamed(owner: string, text: string): boolean {
  const at = owner ? text.indexOf(owner) : -1;
  return at >= 0 && !/\w/.test(text.charAt(at + owner.length));
}

/** The words by which a sentence could speak of a parameter: those with a capital, or all of a bare name. */
function keyWordsOf({ owner, item }: NameParts): string[] {
  if (!owner) return wordsOf(item);
  return wordsOf(`${owner} ${item}`.replace(/(?<!\S)(?:\p{Ll}\S*|The(?!\S))/gu, '')).filter((word) => word !== 's');
}

/** In the singular and in lower case, but for a single letter, where "A" is a name and "a" is not. */
function wordsOf(text: string): string[] {
  return (text.match(/\p{L}[\p{L}\d_]*/gu) ?? []).map((word) => (word.length > 1 ? categoryKey(word) : word));
}
