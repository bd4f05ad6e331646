import type { Span } from '../problem/graph';
import type { Value } from '../problem/value';

/** The answer that a text ends on, and where it stands. */
export interface Answer extends Span {
  /** What is compared with the gold answer: the span without its box, or the boxes joined, or an option's letter. */
  text: string;
  /** A number where the answer is one, whatever its unit, so 50 for "50%". Otherwise its text. */
  value: Value | string;
  /** The text marks it as its answer. Otherwise it is the closing value. */
  stated: boolean;
}

/** What sort of answer is due. It follows the gold answer's shape, so that the search never sees its value. */
export type Form = 'number' | 'expression' | 'several' | 'choice' | 'yes-no' | 'words' | 'unknown';

export interface Question {
  problem: string;
  /** The texts of a multiple-choice problem's options, from A on. */
  options: string[];
  form: Form;
}

/** In characters. Nothing longer is read as one answer, which bounds the work of finding and comparing. */
export const LONGEST_ANSWER = 1000;
