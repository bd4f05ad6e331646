import type { Graph, Parameter, ProblemFault, Span } from '../problem/graph';
import type { Value } from '../problem/value';

export type Basis = 'graph' | 'reference' | 'trace';
export type PartName = 'reasoning' | 'response';
export type Role = 'necessary' | 'repeat' | 'redundant';
export type Check = 'right' | 'wrong' | 'inherited' | 'unchecked';
export type Cause = 'arithmetic' | 'reduction' | 'misread' | 'total' | 'unsupported';
export type Outcome = 'correct' | 'wrong' | 'no-answer' | 'truncated' | 'error' | 'ungraded';

/** All that we know about one record. It is plain data, so it survives a structured clone. */
export interface Analysis {
  basis: Basis;
  outcome: Outcome;
  /** The outcome is `wrong` only because the answer could not be shown to equal the expected one. */
  unproved: boolean;
  op: number | null;
  graph: Graph | null;
  problemFault: ProblemFault | null;
  /** A string where the answer is symbolic. */
  expected: Value | string | null;
  answer: Value | string | null;
  answerSpan: PartSpan | null;
  /** The file's gold answer, where it contradicts the problem text. */
  conflictingGold: Value | null;
  /** The file has a verdict of its own, and ours differs. */
  verdictConflict: boolean;
  /** Reasoning first. Empty for a problem that has not been run. */
  parts: Part[];
  /** In reading order. Steps of one part never overlap. */
  steps: Step[];
  /** Where a name or a letter stands for a parameter, in reading order. */
  uses: ParameterUse[];
  /** Needed quantities that get a value in neither part. */
  missing: Missing[];
  /** How many parameters the problem needs, or how many calculations the reference makes. */
  necessarySteps: number | null;
  /** The share of needed quantities that get a value. */
  parameterHit: number | null;
  firstError: { step: number; cause: Cause } | null;
  /** In place of a first error: the first wrong value that we read, where that step has suspects. */
  suspicion: { step: number } | null;
  /** Where a trace with a wrong answer first leaves the worked solution. It is an inference, and no verdict. */
  departure: { step: number } | null;
  /** On a graph, a correct answer despite a first error. */
  lucky: boolean;
  timeline: Timeline;
  shares: Shares;
  /** The study's own measures of the response. */
  paper: PaperMeasures & { reasoning?: PaperMeasures };
}

export interface Part {
  name: PartName;
  text: string;
  /** The record's field that holds the text, and where in that field it starts. */
  field: PartName;
  offset: number;
  /** Steps were read only in its start, so nothing is known of what it leaves out or where it leads. */
  overlong: boolean;
  counts: Record<Role, number>;
  /** Needed quantities that get no value in this part. */
  missing: Missing[];
}

/** Offsets into one part's text. */
export interface PartSpan extends Span {
  part: PartName;
}

export interface Step extends PartSpan {
  /** Null without a graph. */
  parameter: Parameter | null;
  /** On a graph: a clear name is set equal to the value, so the step would be read the same whatever the value. */
  clear?: boolean;
  /** As written, so perhaps unreduced. */
  value: Value;
  /** Null where we cannot follow the flow of values to the answer. */
  role: Role | null;
  check: Check;
  /** Set exactly where the check is `wrong`. */
  cause: Cause | null;
  /** The inputs whose value we did not read and where its fault may lie. Such a step counts as `inherited`. */
  suspects?: Parameter[];
  /** For a wrong or inherited step, a sentence that says what went wrong. */
  explanation: string | null;
}

export interface ParameterUse extends PartSpan {
  parameter: Parameter;
}

export interface Missing {
  /** The parameter's name, or on the reference basis the reference's calculation. */
  name: string;
  parameter: Parameter | null;
  /** On the reference basis, where the solution computes it. */
  solutionSpan: Span | null;
  /** The text names it or uses its value, but we read no step for it, so the blind spot may be ours. */
  mentioned: boolean;
  /** The index in `Analysis.steps` of the first step that should have used it. */
  neededAt: number | null;
}

export interface Timeline {
  /** The places where the model obtains or proposes a value for what was asked, in reading order. */
  answers: ReachedAnswer[];
  /** Indexes into `answers`: the first that is right, and the first with the value that the trace ends on. */
  firstRight: number | null;
  firstFinal: number | null;
  /** They cover each part, in reading order. */
  passages: Passage[];
  /** It had the right answer, and ended on another or on none. */
  lost: boolean;
  /** It had the right answer, and was cut off. */
  neverStopped: boolean;
  loop: boolean;
}

export interface ReachedAnswer extends PartSpan {
  value: Value | string;
  /** Null where there is nothing to grade against. */
  right: boolean | null;
  /** It is the value that the trace ends on. */
  final: boolean;
  /** The model does not give it as its answer, so it may be another quantity that has the same value. */
  inferred: boolean;
}

export type PassageKind = 'work' | 'check' | 'detour' | 'loop';

export interface Passage extends PartSpan {
  kind: PassageKind;
}

/** Each from 0 to 1, and null where we cannot know it. */
export interface Shares {
  /** Of the trace's equations, those that we could not read. */
  unread: number;
  /** Of its text, that in redundant and repeated steps, in loops, and in reasoning after the final answer was reached. */
  wasted: number | null;
  /** Of its text, that after the first place where it has its final answer, and where it has the right one. */
  afterAnswer: number | null;
  afterRight: number | null;
}

/** Null where the study leaves the trace out, or the measure does not apply. */
export interface PaperMeasures {
  correct: boolean | null;
  parameterHit: number | null;
  steps: number | null;
}
