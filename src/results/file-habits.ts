import { thinkingHabitOf } from '../trace/parts';
import type { ThinkingHabit, TraceRecord } from '../trace/record';

// What only many records together can tell about each of them.

const HABITS: ThinkingHabit[] = ['apart', 'own', 'prompted'];

/** Names a model with one prompt setting. */
export function seriesKey({ model, setting }: Pick<TraceRecord, 'model' | 'setting'>): string {
  return JSON.stringify([model, setting]);
}

/** The habit of each series most of whose traces close their thinking, by `seriesKey`. */
export function thinkingHabits(records: TraceRecord[]): Record<string, ThinkingHabit> {
  const counts = new Map<string, Record<ThinkingHabit | 'none', number>>();
  for (const record of records.filter(({ response, reasoning }) => response || reasoning)) {
    const key = seriesKey(record);
    const count = counts.get(key) ?? { prompted: 0, own: 0, apart: 0, none: 0 };
    count[thinkingHabitOf(record) ?? 'none']++;
    counts.set(key, count);
  }
  return Object.fromEntries(
    [...counts]
      .filter(([, { prompted, own, apart, none }]) => prompted + own + apart > none)
      .map(([key, count]) => [key, HABITS.reduce((a, b) => (count[b] > count[a] ? b : a))]),
  );
}

/** Whether gold answers count options from 1. Read as counting from 0, some point past the last and none at the first. */
export function countsOptionsFromOne(records: TraceRecord[]): boolean {
  const choices = records.filter(({ options }) => options);
  const isPastLast = ({ answer, options }: TraceRecord) =>
    answer === options!.length && !options!.includes(String(answer));
  return choices.some(isPastLast) && !choices.some(({ answer }) => answer === 'A');
}
