import type { Value } from './value';

/** UTF-16 offsets, end exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** How a parameter gets its value. `index` points into `Graph.parameters`. */
export type Rule =
  | { kind: 'constant'; value: Value }
  | { kind: 'parameter'; index: number }
  | { kind: 'sum' | 'difference' | 'product'; terms: Rule[] };

/** A parameter before solving. */
export interface Definition {
  /** `Owner's Item`, or the problem's own phrase where its wording has no possessive. */
  name: string;
  /** Empty for a bare name such as `B`. */
  owner: string;
  item: string;
  kind: 'stated' | 'total';
  rule: Rule;
  /** The sentence that states it, or for a total the one that best implies it. Offsets into the problem text. */
  sentence: Span;
  /** Why the text gives it no rule, in which case `rule` is the constant NaN. Never set on a needed parameter. */
  flaw?: Flaw;
}

export interface Parameter extends Definition {
  index: number;
  /** The distinct parameters in its rule. */
  inputs: Parameter[];
  /** Reduced. Null where it depends on a flaw, or on a modulus or a reading of the layers that we do not know. */
  value: Value | null;
  /** A value that is congruent to the true one under every possible modulus, or NaN. */
  residue: Value;
  needed: boolean;
  /** The index of the next link in a shortest chain to the question. Null if it is asked for, or not needed. */
  neededBy: number | null;
}

export interface Graph {
  /**
   * All the parameters, inputs before their users. It comes first so that a structured clone meets each input before
   * any reference to it, and does not recurse down a long chain.
   */
  order: Parameter[];
  /** Every stated parameter and every total that exists, whether or not the text names it. */
  parameters: Parameter[];
  asked: Parameter;
  /** Inputs come before their users, so the asked parameter is last. */
  needed: Parameter[];
  op: number;
  /** Null for plain arithmetic, and while `modulusUnknown`. */
  modulus: number | null;
  /** The wording implies a modulus, and nothing says which. */
  modulusUnknown: boolean;
  question: Span;
}

/** Something amiss in a problem's text. It becomes the problem's fault only if the question depends on it. */
export interface Flaw {
  kind: ProblemFault['kind'];
  /** A sentence without its full stop. */
  reason: string;
  sentence: Span;
}

/** Why a text that looks like a graph problem gave no graph. */
export interface ProblemFault {
  kind: 'unreadable' | 'undefined' | 'cycle' | 'ambiguous' | 'too-large';
  /** A whole sentence for the user, quoting the sentence at fault. */
  message: string;
  sentence: Span;
}
