import type { Span } from '../../../problem/graph';
import { mapPacked } from '../../../problem/lists';
import type { Value } from '../../../problem/value';
import type { Check, PartName, Role, Step } from '../../analysis';
import { type Grader, sameNumber } from '../../grading';
import { studyCountsOf } from '../../paper';
import { answerOf, type PartAnswer, type PartText, textToRead } from '../../parts';
import { tokenize } from '../../text/lexer';
import { answersOf } from '../../timeline/answers';
import { stretchesOf } from '../../timeline/stretches';
import type { Findings } from '../findings';
import type { Background } from './background';
import { type Arithmetic, type Calculation, readArithmetic } from './calculations';
import { findDeparture } from './departure';
import { keyOf, lastingSlips, neededCalculations, repeatsIn } from './flow';
import { neverComputed } from './reference';

/** Reads a trace on its own arithmetic, and against the worked solution where there is one. */
export function readWithoutGraph(background: Background, texts: PartText[], grader: Grader | null): Findings {
  const { question, givens, moduli, modulusUnknown } = background;
  const parts = mapPacked(texts, (part) => {
    const tokens = tokenize(textToRead(part));
    const study = studyCountsOf(tokens);
    const stretches = stretchesOf(tokens);
    const { results, calculations, remarks, equations, unread } = readArithmetic(tokens, moduli);
    return { name: part.name, text: part, study, stretches, results, calculations, remarks, equations, unread };
  });
  const answer = texts.length > 0 ? answerOf(texts.at(-1)!, { question }) : null;
  const reference = texts.some(({ overlong }) => overlong) ? null : background.reference;
  const correct = answer && grader && grader.isRight(answer.text);
  const target = answer && typeof answer.value !== 'string' ? answer.value : null;
  // Arithmetic under a modulus that we do not know proves nothing.
  if (modulusUnknown) for (const part of parts) for (const each of part.calculations) each.slip = null;
  const lasting = lastingSlips(parts);

  const steps: Step[] = [];
  let firstError: Findings['firstError'] = null;
  let departure: Findings['departure'] = null;
  for (const part of parts) {
    const { calculations } = part;
    const needed = target === null || part.text.overlong ? null : neededCalculations(part, target, givens);
    // Where the flow to the answer is hidden, only a wrong answer suggests that it rests on a slip.
    const blamed = calculations.findIndex(
      (each) => lasting.has(each) && (needed?.has(each) ?? (answer && correct !== true && lasting.get(each))),
    );
    if (blamed >= 0) firstError ??= { step: steps.length + blamed, cause: 'arithmetic' };
    const departing =
      reference && correct === false && findDeparture(calculations, needed ?? new Set(calculations), reference, givens);
    if (departing) departure ??= { step: steps.length + calculations.indexOf(departing) };
    for (const step of stepsOf(part.name, calculations, needed)) steps.push(step);
  }
  if (reference && correct === false && target !== null && !departure) {
    const followed = parts.every(({ unread }) => unread === 0);
    const step = stepOfAnswer(answer!, target, steps, followed);
    if (step >= 0) departure = { step };
  }

  // A right answer that was reached another way is missing nothing.
  const neededAt = (firstError ?? departure)?.step ?? null;
  const missingIn = (read: Arithmetic[]) => (reference && !correct ? neverComputed(reference, read, neededAt) : []);
  const missing = missingIn(parts);
  return {
    steps,
    uses: [],
    parts: mapPacked(parts, (part) => {
      const { study, stretches, equations, unread } = part;
      return {
        study,
        stretches,
        equations,
        unread,
        paired: null,
        missing: parts.length === 1 ? missing : missingIn([part]),
      };
    }),
    missing,
    necessarySteps: reference?.calculations.length ?? null,
    answer,
    firstError,
    suspicion: null,
    departure,
    answers: answersOf(parts, answer, grader, background),
  };
}

/** `needed` is null where the flow to the answer cannot be followed, and then no step has a role. */
function stepsOf(part: PartName, calculations: Calculation[], needed: Set<Calculation> | null): Step[] {
  const repeats = needed && repeatsIn(calculations);
  const tainted = new Set<Value>();
  return mapPacked(calculations, (calculation) => {
    const { value, inputs, sound, slip } = calculation;
    const role =
      needed && (!needed.has(calculation) ? 'redundant' : repeats!.has(calculation) ? 'repeat' : 'necessary');
    const step = stepAt(part, calculation, value, role, sound ? 'right' : 'unchecked');
    // Amid algebra, a number that equals a wrong result may have nothing to do with it.
    const source = needed ? inputs.find((input) => tainted.has(keyOf(input))) : undefined;
    if (slip) {
      const explanation = `This step gets ${keyOf(slip[1])} where its own numbers give ${keyOf(slip[0])}.`;
      Object.assign(step, { check: 'wrong', cause: 'arithmetic', explanation });
    } else if (source !== undefined) {
      const explanation = `This step adds no mistake of its own: it builds on the wrong ${keyOf(source)}.`;
      Object.assign(step, { check: 'inherited', explanation });
    }
    if (slip || source !== undefined) tainted.add(keyOf(value));
    else tainted.delete(keyOf(value));
    return step;
  });
}

/**
 * Every calculation is on a right path, so the trace stopped early or took its answer from nowhere. The second is safe
 * to say only if we `followed` all its equations, and the answer then becomes a step. Returns an index, or -1.
 */
function stepOfAnswer(answer: PartAnswer, value: Value, steps: Step[], followed: boolean): number {
  const { part, start } = answer;
  const index = steps.findLastIndex((step) => sameNumber(step.value, value));
  const last = steps.at(-1);
  if (index >= 0 || !followed || (last?.part === part && last.end > start)) return index;
  return steps.push(stepAt(part, answer, value, null, 'unchecked')) - 1;
}

function stepAt(part: PartName, { start, end }: Span, value: Value, role: Role | null, check: Check): Step {
  return { part, start, end, parameter: null, value, role, check, cause: null, explanation: null };
}
