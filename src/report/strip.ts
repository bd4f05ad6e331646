import type { Analysis, PartSpan, PassageKind, Step } from '../trace/analysis';

const STEP_MARKS = ['necessary', 'repeat', 'redundant', 'inherited', 'wrong', 'unknown'] as const;
const PASSAGE_MARKS = ['work', 'check', 'detour', 'loop'] as const satisfies PassageKind[];

/** How a step or a stretch of text shows in a strip. Each is one digit, so there is room for no more. */
const MARKS = [...STEP_MARKS, ...PASSAGE_MARKS];
export type Mark = (typeof MARKS)[number];

const LONGEST = 40;
const WRONG = MARKS.indexOf('wrong');

/** A digit a step. A long trace is sampled evenly, but a wrong step always shows. */
export function stripOfSteps(steps: readonly Step[]): string {
  const length = Math.min(steps.length, LONGEST);
  const digits: number[] = [];
  steps.forEach(({ role, check }, index) => {
    const cell = Math.floor((index * length) / steps.length);
    const digit = MARKS.indexOf(check === 'wrong' || check === 'inherited' ? check : (role ?? 'unknown'));
    if (cell === digits.length || digit === WRONG) digits[cell] = digit;
  });
  return digits.join('');
}

/** A digit for each equal stretch of the text: the passage at its middle, or the first error where that lies in it. */
export function stripOfPassages({ parts, timeline: { passages }, steps, firstError }: Analysis): string {
  const [first, second] = parts;
  if (!first) return '';
  const cellSize = (first.text.length + (second?.text.length ?? 0)) / LONGEST;
  const cellsBefore = ({ part }: PartSpan, offset: number) =>
    (offset + (part === first.name ? 0 : first.text.length)) / cellSize;

  const digits = new Array<number>(LONGEST).fill(MARKS.indexOf('work'));
  for (const passage of passages) {
    const { kind, start, end } = passage;
    digits.fill(MARKS.indexOf(kind), Math.round(cellsBefore(passage, start)), Math.round(cellsBefore(passage, end)));
  }
  const error = firstError && steps[firstError.step];
  if (error) digits[Math.floor(cellsBefore(error, error.start))] = WRONG;
  // Most short traces are all work, and one digit says as much.
  return digits.every((digit) => digit === digits[0]) ? String(digits[0]) : digits.join('');
}

export function marksOf(strip: string): Mark[] {
  return [...strip].flatMap((digit) => MARKS[Number(digit)] ?? []);
}
