import type { JsonOptions, Printed } from '../results/analysis-json';
import { scan } from '../records/containers/scan';
import { isFirst } from '../records/read-records';
import type { Source, UnreadableLine } from '../records/source';
import { inOrder, type Workers } from '../results/workers/workers';

/** The analysis of every trace as a line of JSON, in file order and in batches. Workers send finished text. */
export async function* jsonLines(
  source: Source,
  workers: Workers,
  options: JsonOptions,
): AsyncGenerator<(Printed | UnreadableLine)[]> {
  const seen = new Set<string>();
  const batches = inOrder(scan(source.path, source.layout), workers, async ({ entries }) => ({
    entries,
    results: await workers.run('jsonLines', source, entries, options),
  }));
  for await (const { entries, results } of batches) {
    yield results.flatMap((result, index): (Printed | UnreadableLine)[] => {
      if ('reason' in result) return [{ line: entries[index]?.line ?? 0, reason: result.reason }];
      return isFirst(result, seen) ? result.values.filter((value) => value !== null) : [];
    });
  }
}
