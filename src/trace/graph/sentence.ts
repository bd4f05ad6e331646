import type { Parameter } from '../../problem/graph';
import { tokenAt, type Token } from '../text/token';
import type { Topic } from './focus';

/** What we know of the sentence being read. */
export interface Sentence {
  /** Token indexes; `to` is the token that ends it. */
  from: number;
  to: number;
  /** Its offset in the text. */
  start: number;
  /** What it is about, until that gets a value. */
  subject: Topic | null;
  /** The subject came with "is", "=" or a colon, so the sentence sets out to give its value. */
  subjectLinked: boolean;
  holder: Holder | null;
  /** The spelling of the letter that "Define" introduced. Other letters that get a value before it are temporaries. */
  defining: number;
  /** A question, or what follows "if" or "suppose": no value in it is a claim. */
  supposing: boolean;
  /** We lost track in the middle of a formula, so the next name is an operand and no subject. */
  inFormula: boolean;
}

/** The owner that has things in this sentence. */
export interface Holder {
  owned: Parameter[];
  /** Its token, and its offset in the text. */
  at: number;
  start: number;
  /** The token at which "has" leads to a number. */
  next: number;
  /** It has had one count, so "and 5 Soups" is its too. */
  listing: boolean;
}

export function newSentence(tokens: Token[], from: number, to: number, previous?: Sentence): Sentence {
  // "The total is:" goes on in the next line.
  const { kind } = tokenAt(tokens, from - 2);
  const continued =
    previous &&
    tokenAt(tokens, from - 1).kind === 'newline' &&
    (kind === 'colon' || kind === 'is' || kind === 'semicolon');
  return {
    from,
    to,
    start: tokens[from]!.start,
    subject: continued ? previous.subject : null,
    subjectLinked: continued ? previous.subjectLinked : false,
    holder: null,
    defining: continued ? previous.defining : 0,
    supposing: tokenAt(tokens, to).kind === 'question',
    inFormula: false,
  };
}
