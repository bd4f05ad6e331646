import type { Summary } from './summary';
import { lengthToRight, tokensIn } from './token-shares';

/** Token budgets in round numbers, ten to each power of ten, so they lie evenly on a logarithmic axis. */
export const BUDGETS = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((scale) =>
  [10, 12.5, 16, 20, 25, 32, 40, 50, 64, 80].map((step) => Math.floor(step * scale)),
);

/** `finished` is to have ended on the right answer, and `reached` to have had it, whatever came after. */
export type Milestone = 'finished' | 'reached';

/** Counts graded traces by the least budget within which they pass each milestone. */
export class BudgetCounter {
  /** The traces that have a token count. */
  traces = 0;
  /** By index into `BUDGETS`. */
  private readonly counts: Record<Milestone, Uint32Array> = {
    finished: new Uint32Array(BUDGETS.length),
    reached: new Uint32Array(BUDGETS.length),
  };

  add(trace: Summary): void {
    const { tokens, outcome, lost, neverStopped } = trace;
    if (tokens === null) return;
    this.traces++;
    if (outcome === 'correct') this.count('finished', tokens);
    // An answer that we cannot place was there by the end.
    if (outcome === 'correct' || lost || neverStopped)
      this.count('reached', tokensIn(trace, lengthToRight(trace)) ?? tokens);
  }

  /** The share of traces that pass the milestone within one of the `BUDGETS`. Null where none has a token count. */
  within(budget: number, milestone: Milestone): number | null {
    const passed = this.counts[milestone].subarray(0, BUDGETS.indexOf(budget) + 1);
    return this.traces === 0 ? null : passed.reduce((sum, count) => sum + count, 0) / this.traces;
  }

  private count(milestone: Milestone, tokens: number): void {
    const at = BUDGETS.findIndex((budget) => tokens <= budget);
    if (at >= 0) this.counts[milestone][at]!++;
  }
}

/** The stretch of `budgets` over which some share changes, from the last at which all are still zero. */
export function tellingBudgets(counters: readonly BudgetCounter[], budgets: readonly number[] = BUDGETS): number[] {
  const totals = budgets.map((budget) =>
    counters.reduce(
      (sum, one) => sum + (one.within(budget, 'finished') ?? 0) + (one.within(budget, 'reached') ?? 0),
      0,
    ),
  );
  const first = totals.findIndex((total) => total > 0);
  return first < 0 ? [] : budgets.slice(Math.max(0, first - 1), totals.indexOf(totals.at(-1) ?? 0) + 1);
}

/** The budgets that text and JSON give, each twice the last. */
export const LISTED_BUDGETS = [125, 250, 500, 1000, 2000, 4000, 8000, 16_000, 32_000, 64_000];
