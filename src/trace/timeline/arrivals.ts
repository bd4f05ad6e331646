import { askedTopic, countShared, topicOf } from '../../answer/topic';
import type { Value } from '../../problem/value';
import type { ReachedAnswer } from '../analysis';
import { sameNumber } from '../grading';
import type { Calculation, Result } from '../judgement/arithmetic/calculations';
import type { PartText } from '../parts';
import type { Stretch } from './stretches';

export interface PartReading {
  text: PartText;
  stretches: Stretch[];
  results: Result[];
  calculations: Calculation[];
}

/** A value that is right, or that the model at some point calls its answer. Only those are looked for in the working. */
export interface Sought {
  value: Value;
  isRight: boolean;
  isFinal: boolean;
  /** The model marks it as its answer somewhere, or ends on it. */
  isAdopted: boolean;
  /** It is one of the problem's own numbers. */
  isGiven: boolean;
}

/** What speaks for a number being offered as the answer, and not just coming up. */
const EVIDENCE = {
  /** It ends a calculation, or is what a symbol or a phrase is said to be. */
  worked: 2,
  linked: 1,
  /** Its sentence opens with "so", or the next one does and repeats it. */
  concludes: 1,
  /** It is the last number in its sentence. */
  closesSentence: 1,
  /** For each word that its sentence shares with the question, up to `MOST_SHARED`. */
  askedWord: 1,
  /** Its sentence has all the words of the question. */
  restates: 2,
  /** The model next turns to doubt or check, ends its thinking, or marks this same value as its answer. */
  thenDoubts: 2,
  thenStops: 2,
  thenStates: 4,
  /** With no doubt, check or answer between, it goes into a later calculation. */
  carriedOn: -3,
  /** The trace ends on this value, or never takes it up at all. */
  isFinal: 1,
  neverAdopted: -1,
  /** Small numbers and the problem's own come up by chance. */
  small: -2,
  tiny: -1,
  given: -1,
};
const ENOUGH = 3;
const MOST_SHARED = 2;
const MOST_FROM_WORDS = MOST_SHARED * EVIDENCE.askedWord + EVIDENCE.restates;
const [SMALL, TINY] = [100, 13];
/** In sentences: how soon a doubt or a stated answer must follow, and how soon a calculation that carries a value on. */
const SOON = 2;
const CARRIED_WITHIN = 5;

/** The results in a part's working at which the model seems to have its answer. `stated` are those that it marks. */
export function arrivalsIn(part: PartReading, sought: Sought[], stated: ReachedAnswer[], problem: string): Result[] {
  const { text, stretches, results, calculations } = part;
  let [sentence, nextStated, nextCalculation] = [0, 0, 0];
  let asked: Set<string> | undefined;
  // To work out a step again is not to propose it, and a mark would call it a wrong answer.
  const onTheWay = new Set<Value>();
  return results.filter(({ start, value, worked, linked }, at) => {
    const known = sought.find((each) => sameNumber(each.value, value));
    if (!known) return false;
    while (sentence < stretches.length - 1 && stretches[sentence + 1]!.start <= start) sentence++;
    while (nextStated < stated.length && stated[nextStated]!.start < start) nextStated++;
    while (nextCalculation < calculations.length && calculations[nextCalculation]!.start < start) nextCalculation++;
    const own = stretches[sentence]!;
    const following = stretches.slice(sentence + 1, sentence + 1 + SOON);
    const soon = stated[nextStated];
    const workEnd = Math.min(endOfWork(stretches, sentence), soon?.start ?? Infinity);
    const carriedOn = isUsedBefore(workEnd, value, calculations, nextCalculation);
    if (carriedOn && !known.isRight) onTheWay.add(value);
    if (onTheWay.has(value)) return false;

    const closesSentence = (results[at + 1]?.start ?? Infinity) > own.end;
    const isEchoed = results
      .slice(at + 1, at + 4)
      .some((later) => later.value === value && later.start < (following[0]?.end ?? 0));
    const size = Number.isInteger(value) ? Math.abs(Number(value)) : Infinity;
    const score = sumOf({
      worked,
      linked: linked && !worked,
      concludes: own.concludes || (isEchoed && following[0]!.concludes),
      closesSentence,
      thenDoubts: closesSentence && following.some(({ turn }) => turn !== null && turn !== 'detour'),
      thenStops: closesSentence && following.length === 0 && text.name === 'reasoning' && !text.cutOff,
      thenStates:
        soon !== undefined &&
        soon.start <= (following.at(-1) ?? own).end &&
        typeof soon.value !== 'string' &&
        sameNumber(soon.value, value),
      carriedOn,
      isFinal: known.isFinal,
      neverAdopted: !known.isAdopted,
      small: size < SMALL,
      tiny: size < TINY,
      given: known.isGiven,
    });
    // The words are read only where they could decide.
    if (score >= ENOUGH || score + MOST_FROM_WORDS < ENOUGH) return score >= ENOUGH;
    const words = text.own.slice(own.start, (isEchoed ? following[0]! : own).end);
    return score + scoreOfWords(words, (asked ??= askedTopic(problem)), known.isGiven && !worked) >= ENOUGH;
  });
}

/** A sentence that recalls a given is in the problem's words, so it is no news that it has them all. */
function scoreOfWords(words: string, asked: Set<string>, isRecalled: boolean): number {
  const shared = countShared(topicOf(words), asked);
  const restates = !isRecalled && shared >= MOST_SHARED && shared === asked.size;
  return Math.min(shared, MOST_SHARED) * EVIDENCE.askedWord + (restates ? EVIDENCE.restates : 0);
}

/** How far the text goes straight on from a sentence, with no doubt, check or detour. */
function endOfWork(stretches: Stretch[], sentence: number): number {
  let last = sentence;
  while (last < sentence + CARRIED_WITHIN && stretches[last + 1]?.turn === null) last++;
  return stretches[last]!.end;
}

/** Bounds the search in a sentence that is all calculations. */
const MOST_USERS = 8;

function isUsedBefore(end: number, value: Value, calculations: Calculation[], from: number): boolean {
  return calculations.slice(from, from + MOST_USERS).some(({ start, inputs }) => start < end && inputs.includes(value));
}

function sumOf(holds: Omit<Record<keyof typeof EVIDENCE, boolean>, 'askedWord' | 'restates'>): number {
  let sum = 0;
  for (const name in holds) if (holds[name as keyof typeof holds]) sum += EVIDENCE[name as keyof typeof holds];
  return sum;
}
