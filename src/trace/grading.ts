import type { Answer, Question } from '../answer/answer';
import type { Equality } from '../answer/compare/equality';
import { findAnswer } from '../answer/find/find-answer';
import { isRight, readGold, type Gold } from '../answer/gold';
import type { Graph } from '../problem/graph';
import type { Value } from '../problem/value';
import type { Analysis, Outcome } from './analysis';
import { isCutOff, type PartText } from './parts';
import type { ProblemFields, TraceRecord } from './record';

/** The file's own answer: its answer field, or else where its worked solution ends. */
export function goldOf({ answer, alternatives = [], solution, problem, options }: ProblemFields): Gold | null {
  const given = answer === undefined ? null : readGold([answer, ...alternatives], problem, options);
  const worked = given || !solution ? null : findAnswer(solution);
  return worked ? readGold([worked.text], problem, options) : given;
}

/** What the search for a trace's answer may know of the problem. */
export function questionOf({ problem, options = [] }: ProblemFields, gold: Gold | null): Question {
  return gold?.question ?? { problem, options, form: options.length > 0 ? 'choice' : 'unknown' };
}

/** Holds one trace's answers against a gold answer, each only once, since that may take algebra. */
export class Grader {
  private readonly verdicts = new Map<string, Equality>();

  constructor(readonly gold: Gold) {}

  isRight(answer: string): Equality {
    if (!this.verdicts.has(answer)) this.verdicts.set(answer, isRight(answer, this.gold));
    return this.verdicts.get(answer) as Equality;
  }
}

export type Grade = Pick<Analysis, 'outcome' | 'unproved' | 'expected' | 'conflictingGold' | 'verdictConflict'>;

/** Grades against the problem text where that settles the answer, and otherwise against the file's gold. */
export function grade(
  record: TraceRecord,
  graph: Graph | null,
  grader: Grader | null,
  parts: PartText[],
  answer: Answer | null,
): Grade {
  const solved = graph?.asked.value ?? null;
  const gold = grader && grader.gold;
  const expected = solved === null ? grader : new Grader(readGold([String(solved)], '')!);
  const conflict =
    solved !== null && gold !== null && typeof gold.value !== 'string' && !sameNumber(gold.value, solved);
  const outcome = outcomeOf(record, parts, answer, expected);
  const graded = outcome !== 'error' && outcome !== 'ungraded';
  return {
    outcome,
    unproved: outcome === 'wrong' && record.verdict === undefined && expected!.isRight(answer!.text) === null,
    expected: solved ?? gold?.value ?? null,
    conflictingGold: conflict ? (gold.value as Value) : null,
    verdictConflict: graded && record.verdict !== undefined && record.verdict !== (outcome === 'correct'),
  };
}

function outcomeOf(record: TraceRecord, parts: PartText[], answer: Answer | null, expected: Grader | null): Outcome {
  if (record.error !== undefined) return 'error';
  if (record.response === undefined && record.reasoning === undefined && record.finish === undefined) return 'ungraded';
  if (!answer && isCutOff(record, parts)) return 'truncated';
  if (!answer && expected && (expected.gold.short || parts.length === 0)) return 'no-answer';
  const correct = (answer && expected && expected.isRight(answer.text)) ?? record.verdict;
  if (correct === undefined) return expected?.gold.short ? 'wrong' : 'ungraded';
  return correct ? 'correct' : 'wrong';
}

/** Integers compare exactly; others allow for binary fractions. */
export function sameNumber(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== 'number' || typeof b !== 'number' || (Number.isInteger(a) && Number.isInteger(b))) return false;
  return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b));
}
