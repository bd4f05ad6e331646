import type { Graph } from '../problem/graph';
import type { Value } from '../problem/value';
import type { Analysis, Outcome } from './analysis';
import type { Answer } from './answer/answer';
import { findAnswer } from './answer/find-answer';
import { hitTokenLimit, type PartText } from './parts';
import type { TraceRecord } from './record';
import { tokenize } from './text/lexer';

const CHOICE = /^[A-J]$/;

export type Gold = Pick<Answer, 'value' | 'percent'>;

/** The file's own answer: its answer field, or else where its worked solution ends. */
export function goldOf({ answer, solution }: TraceRecord): Gold | null {
  if (typeof answer === 'number') return { value: answer, percent: false };
  const field = answer?.trim().replace(/^#+ /, '');
  if (field)
    return answerOf(/####|\\boxed/.test(field) ? field : `\\boxed{${field}}`) ?? { value: field, percent: false };
  // GSM8K's closing line says all there is to know.
  return solution ? answerOf(solution.slice(Math.max(0, solution.lastIndexOf('\n#### ')))) : null;
}

function answerOf(text: string): Answer | null {
  return findAnswer({ name: 'response', field: 'response', offset: 0, text, own: text, cutOff: false }, tokenize(text));
}

export type Grade = Pick<Analysis, 'outcome' | 'expected' | 'conflictingGold' | 'verdictConflict'>;

/** Grades against the problem text where that settles the answer, and otherwise against the file's gold. */
export function grade(
  record: TraceRecord,
  graph: Graph | null,
  gold: Gold | null,
  parts: PartText[],
  answer: Answer | null,
): Grade {
  const solved = graph?.asked.value ?? null;
  const expected = solved === null ? gold : { value: solved, percent: false };
  const conflict =
    solved !== null && gold !== null && typeof gold.value !== 'string' && !sameNumber(gold.value, solved);
  const outcome = outcomeOf(record, parts, answer, expected);
  const graded = outcome !== 'error' && outcome !== 'ungraded';
  return {
    outcome,
    expected: expected?.value ?? null,
    conflictingGold: conflict ? (gold.value as Value) : null,
    verdictConflict: graded && record.verdict !== undefined && record.verdict !== (outcome === 'correct'),
  };
}

function outcomeOf(record: TraceRecord, parts: PartText[], answer: Answer | null, expected: Gold | null): Outcome {
  if (record.error !== undefined) return 'error';
  if (record.response === undefined && record.reasoning === undefined && record.finish === undefined) return 'ungraded';
  if (!answer && (parts.at(-1)?.cutOff || hitTokenLimit(record))) return 'truncated';
  const symbolic = typeof expected?.value === 'string';
  if (!answer && expected && (!symbolic || parts.length === 0)) return 'no-answer';
  const correct = (answer && expected && matches(answer, expected)) ?? record.verdict;
  return correct === undefined ? 'ungraded' : correct ? 'correct' : 'wrong';
}

/** Null where we cannot be sure: two spellings of a symbolic answer may mean the same. */
export function matches(answer: Gold, expected: Gold): boolean | null {
  const [a, b] = [answer.value, expected.value];
  if (CHOICE.test(String(a)) && CHOICE.test(String(b))) return a === b;
  if (typeof a === 'string' || typeof b === 'string') return plain(String(a)) === plain(String(b)) ? true : null;
  if (sameNumber(a, b)) return true;
  if (answer.percent === expected.percent) return false;
  return answer.percent ? sameNumber(Number(a) / 100, b) : sameNumber(a, Number(b) / 100);
}

/** Integers compare exactly; others allow for binary fractions. */
export function sameNumber(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== 'number' || typeof b !== 'number' || (Number.isInteger(a) && Number.isInteger(b))) return false;
  return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b));
}

function plain(symbolic: string): string {
  return symbolic
    .replace(/\\(?:left|right|text|mathrm|[,;! ])|[\s$]/g, '')
    .replace(/\\[dt]frac/g, '\\frac')
    .replace(/^\{(.*)\}$/, '$1');
}
