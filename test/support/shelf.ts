import type { TraceRecord } from '../../src/trace/record';

/** A problem of op 3 whose answer is 1, with one sentence that it does not need. */
export const SHELF = {
  modulus: 10,
  problem: [
    'Background: There are 2 types of Shelf: Top Shelf and Low Shelf. There are 2 types of Jar: Jam and Honey.',
    'Each Top Shelf has Jam and Honey. Each Low Shelf has Jam.',
    "The number of each Top Shelf's Jam is 4.",
    "The number of each Low Shelf's Jam is 9.",
    "The number of each Top Shelf's Honey is 3 more than each Top Shelf's Jam.",
    'How many Jar does Top Shelf have?',
  ].join('\n'),
};

export const JAM = "Top Shelf's Jam = 4";
export const HONEY = "Top Shelf's Honey = 3 + 4 = 7";
export const TOTAL = "Top Shelf's Jar = 4 + 7 = 1";
export const BARE_TOTAL = "Top Shelf's Jar = 1";
export const DETOUR = "Low Shelf's Jam = 9";

export function attempt(steps: string[], answer: number): TraceRecord {
  return { ...SHELF, response: [...steps.map((step) => `${step}.`), `The answer is ${answer}.`].join('\n') };
}

export const RIGHT = attempt([JAM, HONEY, TOTAL], 1);
export const WASTEFUL = attempt([JAM, DETOUR, HONEY, JAM, TOTAL], 1);
export const SLIPPED = attempt([JAM, "Top Shelf's Honey = 3 + 4 = 8", "Top Shelf's Jar = 4 + 8 = 2"], 2);
export const SKIPPED = attempt([JAM, BARE_TOTAL], 1);
