import type { ModulusChoice } from '../problem/modulus';
import type { ThinkingHabit } from '../trace/record';

/** What a record can hold. `question` is joined to `problem`; `prompt` stands in where there is neither. */
export const FIELDS = [
  'problem',
  'question',
  'prompt',
  'response',
  'reasoning',
  'solution',
  'answer',
  'options',
  'id',
  'sample',
  'model',
  'setting',
  'op',
  'modulus',
  'finish',
  'error',
  'tokens',
  'verdict',
] as const;

export type Field = (typeof FIELDS)[number];

/** Where fields are, as paths such as `doc.question` or `choices[0].text`. An empty path means "nowhere". */
export type FieldMapping = Partial<Record<Field, string>>;

/** What the user may tell us about a file. */
export interface ReadOptions {
  fields?: FieldMapping;
  /** For problems whose record and text state none. */
  modulus?: ModulusChoice;
  /** The file that holds the other half of each record, where its name does not give it away. */
  sibling?: string;
}

/** How records are laid out in the file's bytes. */
export type Layout =
  | { kind: 'lines'; start: number }
  /** JSON values that may span lines: loose, or inside a list that opens just before `start`. */
  | { kind: 'values'; start: number; line: number; within: 'nothing' | 'array' | 'object' }
  | { kind: 'archive' };

/** All that a worker needs to read any record of a file. Plain data, learned from the file's first records. */
export interface Source {
  path: string;
  layout: Layout;
  /** The format's name, as the user sees it. */
  format: string;
  options: ReadOptions;
  /** Where the first records had each field. */
  fields: FieldMapping;
  /** For records that name no model: the one in the file's header or in a sibling file. */
  model?: string;
  /** The one that the first worked solutions agree on. */
  modulus?: number;
  /** Where the first records differ from the user's modulus, and which is used. It is among the notices too. */
  modulusNotice?: string;
  /** For each series whose traces mostly close their thinking, how they think. */
  thinkingHabits?: Record<string, ThinkingHabit>;
  /** What gold answers count options from, where it is not 0. */
  firstIndex?: number;
  /** The file that holds the other half of each record. */
  sibling?: string;
  /** What the user should know about how the file was read, in whole sentences. */
  notices: string[];
  /** No response was found, but another field may hold it, so the user should be asked. */
  unclear: boolean;
}

/** A record that could not be read. The rest of the file is unaffected. */
export interface UnreadableLine {
  /** From 1. In an archive, the entry's number. */
  line: number;
  reason: string;
}

/** Nothing in the file can be read. The message names the cause and the way out. */
export class UnreadableFile extends Error {
  constructor(
    message: string,
    /** The file holds JSON records, so naming their fields may help. */
    readonly needsFields = false,
  ) {
    super(message);
  }
}

/** The thread that was reading a record had no memory left, and was stopped. */
export class OutOfMemory extends Error {}
