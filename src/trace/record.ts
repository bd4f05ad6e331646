import type { ModulusChoice } from '../problem/modulus';

/** One trace, whatever file format it came from. */
export interface TraceRecord {
  id?: string | number;
  model?: string;
  /** The prompt setting. A series is one model with one setting. */
  setting?: string;
  /** How far training had come, in a trainer's rollouts. */
  checkpoint?: string | number;
  op?: number;
  /** The record's own field. */
  modulus?: number;
  /** From the prompt or the user. It applies only where the wording allows a modulus and the text states none. */
  fallbackModulus?: ModulusChoice;
  /** The one that the file's worked solutions agree on. It applies last, and only if this record fits it. */
  fileModulus?: number;
  /** May be a whole prompt, with examples before the problem and instructions after it. */
  problem: string;
  /** The worked reference solution. */
  solution?: string;
  /** The gold answer as the file writes it. */
  answer?: string | number;
  /** Further answers that are as right as `answer`. */
  alternatives?: (string | number)[];
  /** The texts of a multiple-choice problem's options, where the file has them apart from the problem. */
  options?: string[];
  reasoning?: string;
  /** May hold the reasoning too, before `</think>` or the like. Absent, with `reasoning`, in a problem that has not been run. */
  response?: string;
  /** As the server or harness reports it: `stop`, `length`, `max_tokens` and so on. */
  finish?: string;
  /** Why the request failed. */
  error?: string;
  /** Completion tokens from the record's usage. */
  tokens?: number;
  /** The file's own verdict on the answer. */
  verdict?: boolean;
  /** What a trainer gave the trace: the `reward` field of the file. */
  fileReward?: number;
  /** Set where most of this model's traces in the file close their thinking, so that one which does not was cut off. */
  thinkingHabit?: ThinkingHabit;
}

/** What a record says apart from its trace. */
export type ProblemFields = Pick<
  TraceRecord,
  'problem' | 'solution' | 'answer' | 'alternatives' | 'options' | 'modulus' | 'fallbackModulus' | 'fileModulus'
>;

/** Thinking is opened by the chat template, so that a reply starts inside it, or by the model, or has its own field. */
export type ThinkingHabit = 'prompted' | 'own' | 'apart';
