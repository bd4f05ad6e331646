import type { Stretch } from './stretches';

/** In characters. A formula or a phrase may well be repeated without the model being stuck. */
const SHORTEST_LOOP = 300;
/** How many new sentences in a row a loop may hold. */
const LOOP_GAP = 1;

/**
 * How many rounds of a sentence that varies make a loop. Lists and cases vary too, but they come to an end, so it takes
 * fewer where the text is cut off in them, and cases that come to an end are work however many they are.
 */
const ROUNDS = {
  ended: { slight: 20, newNumbers: Infinity },
  cutOff: { slight: 4, newNumbers: 40 },
};

/** Sentences, from the first up to the last but not including it. */
export type Run = [from: number, to: number];

/** The runs of sentences in which a model is stuck. `progress` is where steps give a needed quantity a new value. */
export function loopsIn(stretches: Stretch[], cutOff: boolean, progress: number[]): Run[] {
  if (stretches.length < 3 || stretches.at(-1)!.end < SHORTEST_LOOP) return [];
  return [...verbatimLoops(stretches), ...varyingLoops(stretches, cutOff, progress)];
}

/** Sentences that all came before, some of them twice. */
function verbatimLoops(stretches: Stretch[]): Run[] {
  const counts = new Map<number, number>();
  const before = stretches.map(({ key }) => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count;
  });
  return runsOf(stretches, (at) => before[at]! > 0).filter((run) => isLoop(stretches, run, (at) => before[at]! > 1));
}

function varyingLoops(stretches: Stretch[], cutOff: boolean, progress: number[]): Run[] {
  if (!stretches.some(({ round }) => round >= ROUNDS.cutOff.slight)) return [];
  const advances = new Set<number>();
  for (let at = 0, next = 0; at < stretches.length; at++)
    for (; next < progress.length && progress[next]! <= stretches[at]!.end; next++) advances.add(at);
  // A cut leaves a piece of a sentence, which is like no other.
  const isCut = (at: number) => cutOff && at === stretches.length - 1;
  return runsOf(stretches, (at) => (stretches[at]!.round > 0 || isCut(at)) && !advances.has(at)).filter((run) => {
    const rounds = isCut(run[1] - 1) ? ROUNDS.cutOff : ROUNDS.ended;
    const isRenumbered = stretches.slice(...run).some(({ hasNewNumbers }) => hasNewNumbers);
    return isLoop(stretches, run, (at) => stretches[at]!.round >= (isRenumbered ? rounds.newNumbers : rounds.slight));
  });
}

function runsOf({ length }: Stretch[], isRepeat: (at: number) => boolean): Run[] {
  const runs: Run[] = [];
  for (let at = 0; at < length; at++) {
    if (!isRepeat(at)) continue;
    const last = runs.at(-1);
    if (last && at - last[1] <= LOOP_GAP) last[1] = at + 1;
    else runs.push([at, at + 1]);
  }
  return runs;
}

/** It is long, and a third of it has come round often enough. */
function isLoop(stretches: Stretch[], [from, to]: Run, isWorn: (at: number) => boolean): boolean {
  const size = stretches[to - 1]!.end - stretches[from]!.start;
  let worn = 0;
  for (let at = from; at < to; at++) if (isWorn(at)) worn += stretches[at]!.end - stretches[at]!.start;
  return size >= SHORTEST_LOOP && 3 * worn >= size;
}
