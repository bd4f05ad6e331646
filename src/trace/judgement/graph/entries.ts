import type { Graph, Parameter } from '../../../problem/graph';
import { congruent, reduce, type Value } from '../../../problem/value';
import type { PartSpan } from '../../analysis';
import type { Attribution } from '../../attribution/attribute';
import type { Claim, Place } from '../../claims/claim';
import { type Mention, NONE } from '../../claims/naming';
import type { Vocabulary } from '../../claims/vocabulary';
import { answerOf, isOverlong, type PartAnswer, type PartText } from '../../parts';

/** A step before it is judged. Its span is all that it would like to cover, and may overlap another's. */
export interface Entry extends PartSpan {
  parameter: Parameter;
  value: Value;
  /** Null for a final answer that no claim gave. */
  claim: Claim | null;
  /** The names around the claim that turned out to be the parameter's. */
  names: Mention[];
  /** How many claims before it went unread. */
  unreadBefore: number;
}

/** In characters: how far from a value its working, its name or its reduction may lie and be part of its step. */
const REACH = 300;
const ADJOINING = new Set<Place>(['head', 'unit', 'antecedent', 'pending', 'lead', 'near']);

/** The attributed claims, in their order. One that the next only reduces becomes part of that one. */
export function entriesOf(claims: Claim[], attributions: Attribution[], vocabulary: Vocabulary): Entry[] {
  const entries: Entry[] = [];
  const latest = new Map<Parameter, Value>();
  let unreadBefore = 0;
  claims.forEach((claim, at) => {
    const { parameter } = attributions[at]!;
    if (!parameter) return void unreadBefore++;
    const { part, value, head, reduces } = claim;
    const names = namesOf(claim, parameter, vocabulary);
    const isRestated = latest.get(parameter) === value;
    latest.set(parameter, value);
    // The final answer is a step only where it is news.
    if (isRestated && !head && names.length === 0 && claim.traits.includes('answer')) return;

    const last = entries.at(-1);
    const reduced =
      last?.parameter === parameter && last.claim === reduces && claim.start - last.end < REACH && entries.pop();
    const before = entries.at(-1)?.claim;
    const floor = Math.max(claim.start - REACH, before?.part === part && before.end < claim.end ? before.end : 0);
    const starts = [claim.workingStart, ...names.map(({ start }) => start)].filter((start) => start >= floor);
    const start = Math.min(claim.start, reduced ? reduced.start : Infinity, ...starts);
    const end = Math.max(claim.end, ...names.map((name) => name.end));
    entries.push({ part, start, end, parameter, value, claim, names, unreadBefore });
  });
  return entries;
}

/** The words that say whose value it is: those in its sentence, or else the subject of the one before. */
function namesOf({ cues, priorStart }: Claim, parameter: Parameter, { owners, items }: Vocabulary): Mention[] {
  // The names of a list lie too far apart to be covered.
  if (cues.length === 0 || cues[0]!.place === 'listed') return NONE;
  const names: Mention[] = [];
  let [lacksItem, lacksOwner] = [true, true];
  for (const { place, mention } of cues) {
    const { parameters, entities } = mention.naming;
    const isWhole = parameters.includes(parameter);
    const givesItem = lacksItem && (isWhole || entities.includes(items[parameter.index]!));
    const givesOwner = lacksOwner && (isWhole || entities.includes(owners[parameter.index]!));
    const isClose = ADJOINING.has(place) || (place === 'topic' && givesItem && mention.start >= priorStart);
    if (!isClose || !(givesItem || givesOwner)) continue;
    names.push(mention);
    lacksItem &&= !givesItem;
    lacksOwner &&= !givesOwner;
  }
  return names;
}

/**
 * Finds the trace's answer, and those that its parts state. It is a step only where nothing before it gave the asked
 * quantity that value.
 */
export function withAnswer(
  entries: Entry[],
  claims: Claim[],
  texts: PartText[],
  { asked, modulus }: Graph,
): { entries: Entry[]; answer: PartAnswer | null; stated: PartAnswer[] } {
  const onAsked = entries.filter(({ parameter }) => parameter === asked);
  let answer: PartAnswer | null = null;
  const stated: PartAnswer[] = [];
  for (const text of texts) {
    const own = isOverlong(text) ? [] : onAsked.filter(({ part }) => part === text.name);
    // The last value of the asked quantity, in its reduced form if the part gave that too.
    const conclusion = own.findLast(({ value }) => value === reduce(own.at(-1)!.value, modulus)) ?? own.at(-1);
    const found = answerOf(text, { conclusion, onGraph: true });
    if (found?.stated) stated.push(found);
    if (found && (found.stated || !answer?.stated || conclusion)) answer = found;
    else if (!found && text.cutOff && text === texts.at(-1)) answer = null;
  }
  if (!answer || typeof answer.value === 'string' || answer.part !== texts.at(-1)!.name)
    return { entries, answer, stated };
  const { part, start, end, value } = answer;
  if (texts.some(isOverlong) || onAsked.some((entry) => congruent(entry.value, value, modulus)))
    return { entries, answer, stated };
  const at = entries.findLastIndex((entry) => entry.part !== part || entry.start < end) + 1;
  // A closing value that is set equal to some other name is that name's, even if we could not tell which it is.
  const covers = (claim: Claim) => claim.part === part && claim.start < end && start < claim.end;
  const isOthers = !answer.stated && claims.some((claim) => claim.head && covers(claim));
  const isTaken = isOthers || (entries[at - 1]?.part === part && entries[at - 1]!.claim!.end > start);
  const entry: Entry = {
    part,
    start,
    end,
    parameter: asked,
    value,
    claim: null,
    names: [],
    unreadBefore: entries[at - 1]?.unreadBefore ?? 0,
  };
  return { entries: isTaken ? entries : entries.toSpliced(at, 0, entry), answer, stated };
}
