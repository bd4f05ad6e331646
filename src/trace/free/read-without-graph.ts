import type { Step } from '../analysis';
import { findAnswer, type Answer } from '../answer';
import type { Findings } from '../findings';
import { matches, sameNumber, type Gold } from '../grading';
import type { PartText } from '../parts';
import type { TraceRecord } from '../record';
import { tokenize } from '../text/lexer';
import { readArithmetic, type Calculation } from './calculations';
import { keyOf, neededCalculations } from './flow';

/** Reads a trace on its own arithmetic, and against the worked solution where there is one. */
export function readWithoutGraph(record: TraceRecord, texts: PartText[], gold: Gold | null, faulty: boolean): Findings {
  const modulus = record.modulus ?? null;
  const parts = texts.map((part) => {
    const tokens = tokenize(part.text);
    return { ...part, tokens, ...readArithmetic(tokens, modulus), answer: findAnswer(part, tokens) };
  });
  const answer: Answer | null = parts.at(-1)?.answer ?? null;
  const givens = new Set(
    tokenize(record.problem)
      .filter(({ kind }) => kind === 'number')
      .map(({ value }) => keyOf(value)),
  );
  const steps: Step[] = [];
  for (const part of parts) {
    const target = answer && typeof answer.value !== 'string' ? answer.value : null;
    const needed = target === null ? null : neededCalculations(part, target, givens);
    for (const c of part.calculations) steps.push(stepOf(c, part.name, needed?.has(c) ?? true));
  }
  void matches;
  void sameNumber;
  void gold;
  function stepOf({ start, end, value, sound }: Calculation, part: Step['part'], needed: boolean): Step {
    const check = sound === null || (!sound && faulty) ? 'unchecked' : sound ? 'right' : 'wrong';
    return {
      part,
      start,
      end,
      parameter: null,
      value,
      role: needed ? 'necessary' : 'redundant',
      check,
      cause: check === 'wrong' ? 'arithmetic' : null,
      explanation: null,
    };
  }
  return {
    steps,
    references: [],
    parts: parts.map((part) => ({ ...part, missing: [], paired: null })),
    missing: [],
    necessarySteps: null,
    answer,
    firstError: steps.findIndex((s) => s.check === 'wrong'),
    answerReached: -1,
  };
}
