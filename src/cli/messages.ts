import { once } from 'node:events';
import type { Source, UnreadableLine } from '../records/source';
import { printable } from '../document/printable';
import { addTo } from '../problem/lists';

export const PARTLY_DONE = 1;
export const NOTHING_DONE = 2;
export const GATE_FAILED = 3;

const MOST_LINES_NAMED = 100;

/** A message for the user. It may quote a file, so it is made safe for a terminal. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Data. Waits for a slow reader, so that output does not pile up in memory. */
export async function print(text: string): Promise<void> {
  if (text !== '' && !process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Whether standard output takes colour. See https://no-color.org. */
export function usesColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb';
}

/** The files of a run are much alike, so what holds of several is told once, as of "1.jsonl and 99 more". */
export function tellOnceEach(
  findings: [path: string, finding: string][],
  word: (files: string, finding: string, count: number) => string = (files, finding) => `${files}: ${finding}`,
): void {
  const pathsOf = new Map<string, string[]>();
  for (const [path, finding] of findings) addTo(pathsOf, finding, path);
  for (const [finding, [first, ...others]] of pathsOf)
    tell(word(others.length > 0 ? `${first} and ${others.length} more` : first!, finding, others.length + 1));
}

export function tellNotices(sources: Source[]): void {
  tellOnceEach(sources.flatMap(({ path, notices }) => notices.map((notice): [string, string] => [path, notice])));
  for (const unclear of new Set(sources.flatMap(({ unclear }) => unclear ?? []))) {
    tell(`Name it with --field ${unclear}=PATH, or confirm that there is none with --field ${unclear}=`);
    process.exitCode = PARTLY_DONE;
  }
}

/** Names unreadable lines as they are met, in the form that editors and terminals make into links. */
export class UnreadableLines {
  private count = 0;

  constructor(private readonly source: Source) {}

  add({ line, reason }: UnreadableLine): void {
    process.exitCode = PARTLY_DONE;
    const { path, layout } = this.source;
    const place = { line: `${path}:${line}: Line`, row: `${path}: Row`, sample: `${path}: Sample` }[layout.unit];
    if (++this.count <= MOST_LINES_NAMED) tell(`${place} ${line} was skipped. ${reason}`);
  }

  end(): void {
    if (this.count > MOST_LINES_NAMED) tell(`${this.source.path}: ${this.count} lines were skipped in all.`);
  }
}

export function tellModulusUnknown(paths: string[]): void {
  const finding =
    'Some problems need a modulus that the file does not state. Give it with --modulus N to check values.';
  tellOnceEach(paths.map((path) => [path, finding]));
}
