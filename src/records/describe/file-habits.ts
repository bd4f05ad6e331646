import { groupBy } from '../../report/maps';
import { mannerOf, type Manner } from '../../trace/parts';
import type { ThinkingHabit, TraceRecord } from '../../trace/record';

// What only many records together can tell about each of them.

/** Where a greater share of a model's replies finish with no thinking, the lack of it says nothing about the rest. */
const MOST_PLAIN = 0.1;

/** Names a model with one prompt setting. */
export function seriesKey({ model, setting }: Pick<TraceRecord, 'model' | 'setting'>): string {
  return JSON.stringify([model, setting]);
}

/** The habit of each series most of whose traces close their thinking, by `seriesKey`. */
export function thinkingHabits(records: TraceRecord[]): Record<string, ThinkingHabit> {
  const series = groupBy(
    records.filter(({ response, reasoning }) => response || reasoning),
    seriesKey,
  );
  const habits = [...series].map(([key, traces]) => [key, habitOf(traces.map(mannerOf))] as const);
  return Object.fromEntries(habits.filter((entry): entry is [string, ThinkingHabit] => entry[1] !== null));
}

function habitOf(manners: Manner[]): ThinkingHabit | null {
  const share = (...kinds: Manner[]) => manners.filter((manner) => kinds.includes(manner)).length / manners.length;
  if (share('prompted', 'own', 'apart') <= 0.5 || share('plain') > MOST_PLAIN) return null;
  return share('prompted') > 0.5 ? 'prompted' : share('apart') > 0.5 ? 'apart' : 'own';
}

/** Whether gold answers count options from 1. Read as counting from 0, some point past the last and none at the first. */
export function countsOptionsFromOne(records: TraceRecord[]): boolean {
  const choices = records.filter(({ options }) => options);
  const isPastLast = ({ answer, options }: TraceRecord) =>
    answer === options!.length && !options!.includes(String(answer));
  return choices.some(isPastLast) && !choices.some(({ answer }) => answer === 'A');
}
