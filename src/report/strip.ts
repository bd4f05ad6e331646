import type { Analysis, PartSpan, Step } from '../trace/analysis';

/** How a step or a stretch of text shows in a strip, and the character that stands for that. */
const CELLS = {
  necessary: 'n',
  repeat: 'r',
  redundant: 'o',
  inherited: 'i',
  suspect: '?',
  wrong: 'x',
  unknown: '.',
  work: 'w',
  check: 'c',
  detour: 'd',
  loop: 'l',
};

export type CellKind = keyof typeof CELLS;

const KINDS = new Map(Object.entries(CELLS).map(([kind, cell]) => [cell, kind as CellKind]));

const LONGEST = 40;

/** A cell a step. A long trace is sampled evenly, but a wrong step always shows. */
export function stripOfSteps(steps: readonly Step[]): string {
  const length = Math.min(steps.length, LONGEST);
  const cells: string[] = [];
  steps.forEach((step, index) => {
    const at = Math.floor((index * length) / steps.length);
    if (at === cells.length || step.check === 'wrong') cells[at] = CELLS[kindOf(step)];
  });
  return cells.join('');
}

function kindOf({ role, check, suspects }: Step): CellKind {
  if (suspects) return 'suspect';
  return check === 'wrong' || check === 'inherited' ? check : (role ?? 'unknown');
}

/** A cell for each equal stretch of the text: the passage at its middle, or the first error where that lies in it. */
export function stripOfPassages({ parts, timeline: { passages }, steps, firstError }: Analysis): string {
  const [first, second] = parts;
  if (!first) return '';
  const cellSize = (first.text.length + (second?.text.length ?? 0)) / LONGEST;
  const cellsBefore = ({ part }: PartSpan, offset: number) =>
    (offset + (part === first.name ? 0 : first.text.length)) / cellSize;

  const cells = new Array<string>(LONGEST).fill(CELLS.work);
  for (const passage of passages) {
    const { kind, start, end } = passage;
    cells.fill(CELLS[kind], Math.round(cellsBefore(passage, start)), Math.round(cellsBefore(passage, end)));
  }
  const error = firstError && steps[firstError.step];
  if (error) cells[Math.floor(cellsBefore(error, error.start))] = CELLS.wrong;
  // Most short traces are all work, and one cell says as much.
  return cells.every((cell) => cell === cells[0]) ? cells[0]! : cells.join('');
}

export function cellsOf(strip: string): CellKind[] {
  return [...strip].flatMap((cell) => KINDS.get(cell) ?? []);
}
