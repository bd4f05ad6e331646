import type { Span } from '../../problem/graph';
import type { Value } from '../../problem/value';
import type { PartSpan } from '../analysis';

/** A value that could be the answer, and where it stands. */
export interface Candidate extends Span {
  /** A string where it is symbolic. A percentage is as written: 50 for "50%". */
  value: Value | string;
  percent: boolean;
}

export interface Answer extends Candidate, PartSpan {
  /** The trace marks it as its answer. Otherwise it is the closing value. */
  stated: boolean;
}
