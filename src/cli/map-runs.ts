import type { Entry } from '../records/containers/entry';
import { inOrder } from '../records/in-order';
import { mapRecords, type EntryResult } from '../records/read-records';
import type { Source } from '../records/source';
import type { Run } from './describe-runs';
import { UnreadableLines } from './messages';

/** Runs a task on every record, and yields the traces' values in batches and in order. Unreadable lines are named. */
export async function* mapRuns<Value>(
  runs: Run[],
  atOnce: number,
  task: (source: Source, entries: Entry[]) => Promise<EntryResult<Value>[]>,
): AsyncGenerator<{ source: Source; values: Value[] }> {
  // With `> run/out.jsonl`, an empty file among them is this command's own output.
  const sources = runs.flatMap(({ files }) => files.flatMap(({ source, version }) => (version.size > 0 ? source : [])));
  // One batch is all of a small file, so the files ahead start on their first while this one is read.
  async function start(source: Source) {
    const batches = mapRecords(source, (entries) => task(source, entries), { atOnce });
    return { source, batches, first: await batches.next() };
  }
  for await (const { source, batches, first } of inOrder(sources, atOnce, start)) {
    const unreadable = new UnreadableLines(source);
    for (let batch = first; !batch.done; batch = await batches.next()) {
      const { records } = batch.value;
      for (const record of records) if ('reason' in record) unreadable.add(record);
      yield { source, values: records.flatMap((record) => ('values' in record ? record.values : [])) };
    }
    unreadable.end();
  }
}
