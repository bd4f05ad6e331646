import type { Cause, Outcome } from '../trace/analysis';
import type { TraceRow } from './dataset';
import { isGraded } from './figures';
import type { Group, GroupOf } from './grouping';
import type { Summary } from './summary';

export const TRAITS = {
  lucky: { label: 'Lucky answer', test: (trace) => trace.lucky },
  unproved: { label: 'Taken as wrong', test: (trace) => trace.unproved },
  lost: { label: 'Lost', test: (trace) => trace.lost },
  neverStopped: { label: 'Never stopped', test: (trace) => trace.neverStopped },
  loop: { label: 'Loop', test: (trace) => trace.loopLength > 0 },
  check: { label: 'Checks', test: (trace) => trace.checkLength > 0 },
  detour: { label: 'Detours', test: (trace) => trace.detourLength > 0 },
  missing: { label: 'Missing steps', test: (trace) => trace.missing > 0 },
  missingStated: { label: 'Missing stated', test: (trace) => trace.missing > trace.missingTotals },
  missingTotals: { label: 'Missing totals', test: (trace) => trace.missingTotals > 0 },
  redundant: { label: 'Redundant steps', test: (trace) => Boolean(trace.redundant) },
  repeat: { label: 'Repeated steps', test: (trace) => Boolean(trace.repeat) },
  usedEarly: { label: 'Used before defined', test: (trace) => Boolean(trace.usedEarly) },
  skippedTotals: { label: 'Skipped totals', test: (trace) => Boolean(trace.skippedTotals) },
  answersDiffer: { label: 'Response differs', test: (trace) => trace.answersAgree === false },
  unread: { label: 'Unread equations', test: (trace) => trace.unread > 0 },
  goldConflict: { label: 'Gold conflict', test: (trace) => trace.goldConflict },
  verdictConflict: { label: 'Verdict conflict', test: (trace) => trace.verdictConflict },
  rewardedWrong: {
    label: 'Rewarded but wrong',
    test: (trace) => isRewarded(trace) && isGraded(trace) && trace.outcome !== 'correct',
  },
  rewardedError: {
    label: 'Rewarded with a first error',
    test: (trace) => isRewarded(trace) && trace.errorStep !== null,
  },
} satisfies Record<string, { label: string; test: (trace: Summary) => boolean }>;

export type Trait = keyof typeof TRAITS;

/** A row must meet every condition that is set. */
export interface Filter {
  /** A series' key. */
  series?: string;
  group?: Group;
  outcome?: Outcome;
  cause?: Cause;
  trait?: Trait;
  problem?: Summary['problem'];
}

export function filterRows(rows: readonly TraceRow[], filter: Filter, groupOf: GroupOf): TraceRow[] {
  const { series, group, outcome, cause, trait, problem } = filter;
  const hasTrait = trait && TRAITS[trait].test;
  return rows.filter(
    (row) =>
      (series === undefined || row.series.key === series) &&
      (group === undefined || groupOf(row) === group) &&
      (outcome === undefined || (row.summary.attempted && row.summary.outcome === outcome)) &&
      (cause === undefined || row.summary.cause === cause) &&
      (problem === undefined || row.summary.problem === problem) &&
      (hasTrait === undefined || hasTrait(row.summary)),
  );
}

/** Drops the conditions that name a series, a group or a problem which the files no longer hold. */
export function withoutGone(filter: Filter, rows: readonly TraceRow[], groupOf: GroupOf): Filter {
  const ifHeld = <Value>(value: Value | undefined, read: (row: TraceRow) => Value) =>
    value !== undefined && rows.some((row) => read(row) === value) ? value : undefined;
  return {
    ...filter,
    series: ifHeld(filter.series, (row) => row.series.key),
    group: ifHeld(filter.group, groupOf),
    problem: ifHeld(filter.problem, (row) => row.summary.problem),
  };
}

/** Less than 1 is usually a reward for the format alone. */
function isRewarded({ fileReward }: Summary): boolean {
  return fileReward !== null && fileReward >= 1;
}
