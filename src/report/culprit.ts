import type { TraceRow } from './dataset';
import { isGraded } from './figures';
import { TRAITS, type Trait } from './filter';
import { hasReply, type Summary } from './summary';

/** What a chart holds against a trace, besides an answer that is not correct. */
export interface Blame {
  /** It takes the study's verdicts in place of ours. */
  byStudy?: true;
  /** The trait that it measures. */
  trait?: Trait;
}

/** Of the traces behind a point, the first of those that best account for what it lacks. */
export function culpritOf(rows: readonly TraceRow[], { byStudy, trait }: Blame = {}): TraceRow | undefined {
  const solved = new Set(rows.flatMap(({ summary }) => (summary.outcome === 'correct' ? summary.problem : [])));
  // The weightiest first. Each narrows the choice, unless it would leave nothing.
  const preferences: ((trace: Summary) => boolean)[] = [
    (trace) => Boolean(byStudy) && trace.paperCorrect === false,
    isGraded,
    hasReply,
    (trace) => trace.outcome !== 'correct',
    (trace) => trait !== undefined && TRAITS[trait].test(trace),
    // Only such a problem lowers pass@k.
    (trace) => !solved.has(trace.problem),
    (trace) => trace.errorStep !== null,
  ];
  return preferences.reduce((left, isPreferred) => {
    const preferred = left.filter(({ summary }) => isPreferred(summary));
    return preferred.length > 0 ? preferred : left;
  }, rows)[0];
}
