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
  'checkpoint',
  'op',
  'modulus',
  'finish',
  'error',
  'tokens',
  'verdict',
  'reward',
] as const;

export type Field = (typeof FIELDS)[number];

/** What the user can give a path for: a record's fields, and the list that holds the records. */
export const CHOOSABLE = [...FIELDS, 'records'] as const;

export type Choosable = (typeof CHOOSABLE)[number];

/** Where fields are, as paths such as `doc.question` or `choices[0].text`. An empty path means "nowhere". */
export type FieldMapping = Partial<Record<Choosable, string>>;

/** What the user may tell us about a file. */
export interface ReadOptions {
  fields?: FieldMapping;
  /** Chosen for a whole run. They take the place of `fields` in each of its files that has them. */
  runFields?: FieldMapping;
  /** For problems whose record and text state none. */
  modulus?: ModulusChoice;
  /** The file that holds the other half of each record, where its name does not give it away. */
  sibling?: string;
}

/** How records are laid out in a file's bytes. */
export type Layout = {
  /** Holds the bytes: the user's file, or an unpacked copy of it. */
  file: string;
  /** What the user knows a record's place by. */
  unit: 'line' | 'row' | 'sample';
} & (
  | { kind: 'lines'; start: number }
  /** JSON values that may span lines, loose or in arrays. */
  | { kind: 'values'; start: number }
  /** JSON objects that hold their records in lists, at these keys. `*` stands for any key. */
  | { kind: 'lists'; start: number; keys: string[] }
  | { kind: 'archive' }
);

/** All that a worker needs to read any record of a file. Plain data, learned from the file's first records. */
export interface Source {
  path: string;
  layout: Layout;
  /** The format's name, as the user sees it. */
  format: string;
  options: ReadOptions;
  /** Where the first records had each field. */
  fields: FieldMapping;
  /** Where the first records show that a field's usual name misleads. The user's own choice comes first. */
  corrections?: FieldMapping;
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
  /** It was learned from records of many megabytes, since the file starts with no others. */
  isOutsized?: boolean;
  /** The file that holds the other half of each record. */
  sibling?: string;
  /** A file that tells of the same traces, and so must not count beside this one in a run. */
  twin?: string;
  /** The field that holds the step of training, in a trainer's rollouts. */
  trainingStep?: string;
  /** What the user should know about how the file was read, in whole sentences. */
  notices: string[];
  /** A field that the file leaves in doubt, so the user should be asked. A notice says why. */
  unclear?: Field;
}

const SHOWN: Field[] = ['problem', 'question', 'prompt', 'response', 'reasoning', 'solution', 'answer', 'options'];

/** The format, and where the main fields were found if not under their own names. */
export function describeSource({ format, fields }: Source): string {
  const moved = SHOWN.filter((field) => fields[field] && fields[field] !== field);
  return [format, ...moved.map((field) => `${field} from ${fields[field]}`)].join(', ');
}

export function isUnpacked({ path, layout }: Source): boolean {
  return layout.file !== path;
}

/** A record that could not be read. The rest of the file is unaffected. */
export interface UnreadableLine {
  /** From 1, in the layout's unit. */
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
