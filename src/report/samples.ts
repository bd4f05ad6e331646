import { tidy } from '../answer/compare/notation';
import { countEach, groupBy } from './maps';
import type { Summary } from './summary';

/** What several samples of each problem show. Each is a mean over problems. */
export interface SampleFigures {
  /** The median number of samples, which is the largest k. */
  samples: number;
  /** By k, how many problems have that many samples. */
  problems: Record<number, number>;
  /** By k, over those problems. */
  passAtK: Record<number, number>;
  majority: number;
  /** Over the problems that have several samples. */
  allRight: number;
  allWrong: number;
}

/** Besides these, k takes every power of two. */
const USUAL_K = [3, 5, 10, 100];

/**
 * Of graded traces, by group. Null unless at least half of the problems have several samples. A problem that comes
 * again at another checkpoint counts anew, since one model did not draw both. So does one in another group.
 */
export function sampleFigures(groups: Summary[][]): SampleFigures | null {
  const byCheckpoint = groups.flatMap((traces) => [...groupBy(traces, ({ checkpoint }) => checkpoint).values()]);
  const problems = byCheckpoint.flatMap(byProblem).map((samples) => ({
    n: samples.length,
    right: samples.filter(({ outcome }) => outcome === 'correct').length,
    samples,
  }));
  const median = problems.map(({ n }) => n).sort((a, b) => a - b)[problems.length >> 1] ?? 0;
  if (median < 2) return null;

  const having = (least: number) => problems.filter(({ n }) => n >= least);
  const meanOf = (least: number, read: (problem: (typeof problems)[number]) => number): number => {
    const counted = having(least);
    return counted.reduce((sum, problem) => sum + read(problem), 0) / counted.length;
  };
  const powers = Array.from({ length: Math.floor(Math.log2(median)) + 1 }, (_, exponent) => 2 ** exponent);
  const ks = [...powers, ...USUAL_K, median].filter((k) => k <= median);
  return {
    samples: median,
    problems: Object.fromEntries(ks.map((k) => [k, having(k).length])),
    passAtK: Object.fromEntries(ks.map((k) => [k, meanOf(k, ({ n, right }) => passAt(k, n, right))])),
    majority: meanOf(1, ({ samples, right }) => majorityCredit(samples, right)),
    allRight: meanOf(2, ({ n, right }) => Number(right === n)),
    allWrong: meanOf(2, ({ right }) => Number(right === 0)),
  };
}

function byProblem(traces: Summary[]): Summary[][] {
  return [...groupBy(traces, ({ problem }) => problem).values()];
}

/** The chance that k of n samples, drawn without replacement, include a right one. */
function passAt(k: number, n: number, right: number): number {
  let allWrong = 1;
  for (let drawn = 0; drawn < k; drawn++) allWrong *= Math.max(0, n - right - drawn) / (n - drawn);
  return 1 - allWrong;
}

/** Right answers vote together, a trace with no answer abstains, and a tie shares the credit. */
function majorityCredit(samples: Summary[], right: number): number {
  if (right === 0) return 0;
  const wrong = samples.filter(({ outcome, answer }) => outcome === 'wrong' && answer !== null);
  if (wrong.length < right) return 1;
  const rivals = [...countEach(wrong.map(voteOf)).values()].filter((count) => count >= right);
  return rivals.some((count) => count > right) ? 0 : 1 / (1 + rivals.length);
}

/** The figures are worked out again for each batch of rows, and tidying is the slow part. */
const votes = new WeakMap<Summary, string>();

/** The spellings of one wrong answer must not split its vote, since those of the right one do not. */
function voteOf(trace: Summary): string {
  if (!votes.has(trace)) votes.set(trace, tidy(trace.answer!).replaceAll(' ', ''));
  return votes.get(trace)!;
}
