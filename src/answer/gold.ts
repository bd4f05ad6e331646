import type { Value } from '../problem/value';
import type { Form, Question } from './answer';
import { sameAnswer, valueOf } from './compare/compare';
import { tidy } from './compare/notation';
import { anyEqual, type Equality } from './compare/singles';
import { readStructures } from './compare/structure';
import { isWords, isYesOrNo } from './compare/words';
import { findAnswer } from './find/find-answer';
import { chosenLetters, LETTERS, listedOptions } from './options';

/** What a file says that the answer is. */
export interface Gold {
  /** For display: the first accepted answer, as a number where it is one, and as a letter where it is an option. */
  value: Value | string;
  /** Any one of these is right. */
  accepted: string[];
  question: Question;
  /** It is short enough that an answer which is not shown to be equal is wrong. */
  short: boolean;
}

/** In words. A longer gold answer is an explanation, which only a reader can compare. */
const MOST_WORDS = 12;

/** Reads the answers that a file accepts. `options` are those of its own field, where the problem does not list them. */
export function readGold(targets: (string | number)[], problem: string, options?: string[]): Gold | null {
  const written = targets.map((target) => unmarked(String(target))).filter(Boolean);
  if (written.length === 0) return null;
  const choices = options ?? listedOptions(problem);
  const letters = written.map((text) => goldLetters(text, choices));
  if (letters.every((letter) => letter !== null))
    return {
      value: letters[0]!,
      accepted: letters,
      question: { problem, options: choices, form: 'choice' },
      short: true,
    };
  const first = written[0]!;
  const value = valueOf(first, problem);
  const form = typeof value === 'string' ? formOf(tidy(first.slice(0, 1000), problem)) : 'number';
  const short = form === 'number' || (first.match(/(?<![\\\p{L}])\p{L}{2,}/gu) ?? []).length <= MOST_WORDS;
  return { value, accepted: written, question: { problem, options: [], form }, short };
}

/** Whether a candidate is a right answer. Null where it or the gold answer could not be read. */
export function isRight(candidate: string | Value, { accepted, question }: Gold): Equality {
  const { form, options, problem } = question;
  if (form !== 'choice') return anyEqual(accepted, (target) => sameAnswer(candidate, target, problem));
  const text = String(candidate);
  const letters = chosenLetters(text) ?? runOfLetters(text, options);
  if (letters !== null) return accepted.includes(letters);
  if (options.length === 0) return null;
  return accepted.some((letter) => letter.length === 1 && isOption(text, options[LETTERS.indexOf(letter)]));
}

function isOption(text: string, option: string | undefined): boolean {
  return option !== undefined && sameAnswer(text, option) === true;
}

/** A gold answer may be boxed, or be a whole solution that ends on its answer. */
function unmarked(gold: string): string {
  const text = gold.trim().replace(/^#+ /, '');
  if (!/####|\\boxed|answer is|<answer>/i.test(text)) return text;
  return findAnswer(text)?.text ?? text;
}

/** The letters that a gold answer stands for, be it a letter, an option's text or an index from 0. */
function goldLetters(text: string, options: string[]): string | null {
  const atIndex = /^\d$/.test(text) && Number(text) < options.length ? LETTERS[Number(text)]! : null;
  if (options.length === 0) return /^(?:\\text\w*\{)?\(?[A-J]\)?\}?$/.test(text) ? chosenLetters(text) : null;
  const exact = options.indexOf(text);
  const letters = text.length === 1 || exact < 0 ? (chosenLetters(text) ?? runOfLetters(text, options)) : null;
  if (letters?.split(', ').every((letter) => LETTERS.indexOf(letter) < options.length)) return letters;
  return LETTERS[exact >= 0 ? exact : options.findIndex((option) => isOption(text, option))] ?? atIndex;
}

/** "ACD", where several options are right. */
function runOfLetters(text: string, options: string[]): string | null {
  const letters = [...LETTERS.slice(0, options.length)].filter((letter) => text.includes(letter));
  return letters.length > 1 && letters.join('') === text && !options.includes(text) ? letters.join(', ') : null;
}

function formOf(tidied: string): Form {
  if (isYesOrNo(tidied)) return 'yes-no';
  const structure = readStructures(tidied)[0]!;
  if (structure.kind === 'single') return isWords(structure.amount) ? 'words' : 'expression';
  return 'items' in structure ? 'several' : 'expression';
}
