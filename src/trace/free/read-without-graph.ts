import { isRight, type Gold } from '../../answer/gold';
import { mapPacked } from '../../problem/map-packed';
import type { Value } from '../../problem/value';
import type { PartName, Step } from '../analysis';
import type { Findings } from '../findings';
import { questionOf, sameNumber } from '../grading';
import { answerOf, type PartAnswer, type PartText } from '../parts';
import type { TraceRecord } from '../record';
import { tokenize } from '../text/lexer';
import { readArithmetic, type Arithmetic, type Calculation } from './calculations';
import { findDeparture } from './departure';
import { keyOf, neededCalculations, repeatsIn } from './flow';
import { neverComputed, readReference } from './reference';

/**
 * Reads a trace on its own arithmetic, and against the worked solution where there is one. `faulty` says that the
 * problem is a graph that we could not read.
 */
export function readWithoutGraph(record: TraceRecord, texts: PartText[], gold: Gold | null, faulty: boolean): Findings {
  const modulus =
    record.modulus ?? (faulty && record.fallbackModulus !== 'none' ? record.fallbackModulus : null) ?? null;
  const question = questionOf(record, gold);
  const parts = mapPacked(texts, (part) => {
    const tokens = tokenize(part.own);
    return { name: part.name, tokens, ...readArithmetic(tokens, modulus), answer: answerOf(part, { question }) };
  });
  const answer = parts.at(-1)?.answer ?? null;
  const reference = record.solution && !faulty ? readReference(record.solution, modulus) : null;
  const correct = answer && gold && isRight(answer.text, gold);
  const target = answer && typeof answer.value !== 'string' ? answer.value : null;
  const givens = new Set<Value>();
  for (const { kind, value } of tokenize(record.problem)) if (kind === 'number') givens.add(keyOf(value));

  const steps: Step[] = [];
  let firstError = -1;
  for (const part of parts) {
    // With no answer to follow back from, no calculation can be called a dead end.
    const needed = target === null ? new Set(part.calculations) : neededCalculations(part, target, givens);
    // A slip that we can prove is a surer cause than a departure that we infer.
    const departs = reference && correct === false && !part.calculations.some(({ slip }) => slip);
    const departure = departs ? findDeparture(part.calculations, needed, reference, givens) : undefined;
    const judged = judge(part.name, part, needed, departure, faulty && modulus === null);
    const blamed = judged.findIndex(
      ({ check, role }) => check === 'wrong' && (role !== 'redundant' || correct === false),
    );
    if (firstError < 0 && blamed >= 0) firstError = steps.length + blamed;
    for (const step of judged) steps.push(step);
  }
  const followed = parts.every(({ unread }) => unread === 0);
  if (reference && correct === false && firstError < 0) firstError = blameAnswer(answer!, steps, followed);

  // A right answer that was reached another way is missing nothing.
  const missingIn = (read: Arithmetic[]) => (reference && !correct ? neverComputed(reference, read, steps) : []);
  const missing = missingIn(parts);
  return {
    steps,
    references: [],
    parts: mapPacked(parts, (part) => {
      const { tokens, equations, unread } = part;
      return { tokens, equations, unread, paired: null, missing: parts.length === 1 ? missing : missingIn([part]) };
    }),
    missing,
    necessarySteps: reference?.calculations.length ?? null,
    answer,
    firstError,
    answerReached: target === null ? -1 : steps.findIndex(({ value }) => sameNumber(value, target)),
  };
}

function judge(
  part: PartName,
  { calculations }: Arithmetic,
  needed: Set<Calculation>,
  departure: Calculation | undefined,
  modulusUnknown: boolean,
): Step[] {
  const repeats = repeatsIn(calculations);
  const tainted = new Set<Value>();
  return mapPacked(calculations, (calculation) => {
    const { start, end, value, inputs, sound, slip } = calculation;
    const role = !needed.has(calculation) ? 'redundant' : repeats.has(calculation) ? 'repeat' : 'necessary';

    const step: Step = {
      part,
      start,
      end,
      parameter: null,
      value,
      role,
      check: sound ? 'right' : 'unchecked',
      cause: null,
      explanation: null,
    };
    const source = inputs.find((input) => tainted.has(keyOf(input)));
    if (slip && !modulusUnknown) {
      Object.assign(step, {
        check: 'wrong',
        cause: 'arithmetic',
        explanation: `This step gets ${keyOf(slip[1])} where its own numbers give ${keyOf(slip[0])}.`,
      });
    } else if (calculation === departure) {
      Object.assign(step, {
        check: 'wrong',
        cause: 'misread',
        explanation: `This is most likely where the trace goes wrong: its answer is wrong, and ${keyOf(value)} leads to none of the reference's results.`,
      });
    } else if (source !== undefined) {
      Object.assign(step, {
        check: 'inherited',
        explanation: `This step adds no mistake of its own: it builds on the wrong ${keyOf(source)}.`,
      });
    }
    if (step.check === 'wrong' || step.check === 'inherited') tainted.add(keyOf(value));
    else tainted.delete(keyOf(value));
    return step;
  });
}

/** Every calculation is on a right path, so the trace stopped early, or took its answer from nowhere. The second is
 * safe to say only if we `followed` all its equations. */
function blameAnswer(answer: PartAnswer, steps: Step[], followed: boolean): number {
  const value = answer.value as Value;
  const index = steps.findLastIndex((step) => sameNumber(step.value, value));
  if (index >= 0) {
    const explanation = `The trace takes ${keyOf(value)} for its answer, but it is only a step on the way.`;
    Object.assign(steps[index]!, { check: 'wrong', cause: 'misread', explanation });
    return index;
  }
  const last = steps.at(-1);
  if (!followed || (last?.part === answer.part && last.end > answer.start)) return -1;
  const { part, start, end } = answer;
  const explanation = `The answer ${keyOf(value)} is wrong, and no calculation that we read gives it.`;
  return (
    steps.push({
      part,
      start,
      end,
      parameter: null,
      value,
      role: 'necessary',
      check: 'wrong',
      cause: 'unsupported',
      explanation,
    }) - 1
  );
}
