import type { Step } from '../trace/analysis';

/** How a step shows in a strip. */
const MARKS = ['necessary', 'repeat', 'redundant', 'inherited', 'wrong', 'unknown'] as const;
export type Mark = (typeof MARKS)[number];

const LONGEST = 40;
const WRONG = MARKS.indexOf('wrong');

/** A digit a step. A long trace is sampled evenly, but a wrong step always shows. */
export function stripOf(steps: readonly Step[]): string {
  const length = Math.min(steps.length, LONGEST);
  const digits: number[] = [];
  steps.forEach(({ role, check }, index) => {
    const cell = Math.floor((index * length) / steps.length);
    const digit = MARKS.indexOf(check === 'wrong' || check === 'inherited' ? check : (role ?? 'unknown'));
    if (cell === digits.length || digit === WRONG) digits[cell] = digit;
  });
  return digits.join('');
}

export function marksOf(strip: string): Mark[] {
  return [...strip].flatMap((digit) => MARKS[Number(digit)] ?? []);
}
