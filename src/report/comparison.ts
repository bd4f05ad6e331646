import type { TraceRow, Series } from './dataset';
import { isGraded } from './figures';
import { compareGroups, type Group, type GroupOf } from './grouping';
import { groupBy } from './maps';
import { pairedInterval, signTest, type Interval } from './statistics';

/** One series' samples of one problem. */
export interface Attempts {
  samples: number;
  correct: number;
  first: TraceRow;
  firstCorrect: TraceRow | null;
  firstIncorrect: TraceRow | null;
}

export interface Pair {
  group: Group;
  a: Attempts;
  b: Attempts;
  /** B's share of correct samples less A's. */
  difference: number;
}

export interface PairedTest {
  pairs: number;
  accuracyA: number;
  accuracyB: number;
  difference: number;
  interval: Interval;
  betterA: number;
  betterB: number;
  p: number;
}

export interface Comparison {
  pairs: Pair[];
  /** Problems that only one of the two has a graded answer to. */
  unpaired: number;
  /** Null where no problem is shared. */
  overall: PairedTest | null;
  /** Of the samples within each group. */
  pairsByGroup: Map<Group, Pair[]>;
  groups: Map<Group, PairedTest>;
}

/** Shares such as tenths do not add up exactly, and what is left over must not pass for a lead. */
const ROUNDING_ERROR = 1e-12;

/** Pairs two series by problem. Each problem counts once, however many samples it has. */
export function compareSeries(rows: readonly TraceRow[], a: Series, b: Series, groupOf: GroupOf): Comparison {
  const gradedOf = (series: Series) => rows.filter((row) => row.series === series && isGraded(row.summary));
  const [rowsA, rowsB] = [gradedOf(a), gradedOf(b)];
  const [ofA, ofB] = [attemptsByProblem(rowsA), attemptsByProblem(rowsB)];
  const pair = (attempts: Map<number, Attempts>, rivalOf: (problem: number, a: Attempts) => Attempts | undefined) =>
    [...attempts].flatMap(([problem, a]): Pair | [] => {
      const b = rivalOf(problem, a);
      return b ? { group: groupOf(a.first), a, b, difference: score(b) - score(a) } : [];
    });
  const pairs = pair(ofA, (problem) => ofB.get(problem));

  // A problem may come again in each group, as at each training step. One that A has in a single group pairs
  // wherever B has it, since the two need not agree on a field.
  const groupsB = groupBy(rowsB, groupOf);
  const pairsByGroup = [...groupBy(rowsA, groupOf)]
    .sort(([one], [other]) => compareGroups(one, other))
    .map(([group, members]): [Group, Pair[]] => {
      const here = attemptsByProblem(groupsB.get(group) ?? []);
      const rivalOf = (problem: number, { samples }: Attempts) =>
        here.get(problem) ?? (samples === ofA.get(problem)?.samples ? ofB.get(problem) : undefined);
      return [group, pair(attemptsByProblem(members), rivalOf)];
    })
    .filter(([, members]) => members.length > 0);
  return {
    pairs,
    unpaired: ofA.size + ofB.size - 2 * pairs.length,
    overall: pairs.length > 0 ? test(pairs) : null,
    pairsByGroup: new Map(pairsByGroup),
    groups: new Map(pairsByGroup.map(([group, members]) => [group, test(members)])),
  };
}

/** The series with these keys. Failing that A is the first, and B is its other run, or else of another file. */
export function chooseSides(all: Series[], keyA?: string | null, keyB?: string | null): [Series, Series] | null {
  const a = all.find(({ key }) => key === keyA) ?? all[0];
  const others = all.filter((series) => series !== a);
  const b =
    others.find(({ key }) => key === keyB) ??
    others.find(({ model, setting }) => model === a?.model && setting === a.setting) ??
    others.find(({ fileName }) => fileName !== a?.fileName) ??
    others[0];
  return a && b ? [a, b] : null;
}

/** Every sample that the two series have of these problems, in file order. */
export function rowsOfPairs(rows: readonly TraceRow[], pairs: readonly Pair[]): TraceRow[] {
  const series = [pairs[0]?.a.first.series, pairs[0]?.b.first.series];
  const problems = new Set(pairs.map(({ a }) => a.first.summary.problem));
  return rows.filter((row) => series.includes(row.series) && problems.has(row.summary.problem));
}

/** A sample from each side that shows the difference: a right one from the better, a wrong one from the worse. */
export function contrast({ a, b, difference }: Pair): [TraceRow, TraceRow] {
  const pick = (side: Attempts, better: boolean) => (better ? side.firstCorrect : side.firstIncorrect) ?? side.first;
  return [pick(a, difference < 0), pick(b, difference > 0)];
}

function attemptsByProblem(rows: readonly TraceRow[]): Map<number, Attempts> {
  const problems = new Map<number, Attempts>();
  for (const row of rows) {
    let attempts = problems.get(row.summary.problem);
    if (!attempts) {
      attempts = { samples: 0, correct: 0, first: row, firstCorrect: null, firstIncorrect: null };
      problems.set(row.summary.problem, attempts);
    }
    attempts.samples++;
    if (row.summary.outcome === 'correct') {
      attempts.correct++;
      attempts.firstCorrect ??= row;
    } else {
      attempts.firstIncorrect ??= row;
    }
  }
  return problems;
}

function test(pairs: readonly Pair[]): PairedTest {
  const mean = (read: (pair: Pair) => number) => pairs.reduce((sum, pair) => sum + read(pair), 0) / pairs.length;
  const differences = pairs.map(({ difference }) => difference);
  const difference = mean((pair) => pair.difference);
  const betterA = differences.filter((difference) => difference < 0).length;
  const betterB = differences.filter((difference) => difference > 0).length;
  return {
    pairs: pairs.length,
    accuracyA: mean(({ a }) => score(a)),
    accuracyB: mean(({ b }) => score(b)),
    difference: Math.abs(difference) < ROUNDING_ERROR ? 0 : difference,
    interval: pairedInterval(differences),
    betterA,
    betterB,
    p: signTest(betterA, betterB),
  };
}

function score({ correct, samples }: Attempts): number {
  return correct / samples;
}
