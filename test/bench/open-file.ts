import { appendFileSync, existsSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/project';
import { Dataset } from '../../src/report/dataset';
import { filterRows } from '../../src/report/filter';
import { groupReader } from '../../src/report/grouping';
import { sortRows, type Sort } from '../../src/report/sort';
import type { Summary } from '../../src/report/summary';
import { ResultsFile } from '../../src/results/results-file';
import { WorkerPool } from '../../src/results/workers/pool';
import type { Inputs } from './inputs';
import { median, millisecondsOf, withinRow, type Row } from './row';

const script = join(root, 'dist', 'worker.js');
const TABLE_ROWS = 200_000;
const IO_COUNTERS = '/proc/self/io';

/** The code under the editor's views, timed by itself. */
export async function openFileRows(inputs: Inputs): Promise<Row[]> {
  const quick = new WorkerPool({ size: 1, script });
  const open = (path: string): Promise<ResultsFile> =>
    ResultsFile.open(path, {}, { bulk: new WorkerPool({ script }), quick });
  async function firstRows(path: string): Promise<number> {
    let file: ResultsFile | undefined;
    const time = await millisecondsOf(async () => (file = await open(path)).hasRow(0));
    file?.close();
    return time;
  }

  const [small, large]: [number[], number[]] = [[], []];
  for (let round = 0; round < 9; round++) {
    small.push(await firstRows(inputs.graph(1)));
    large.push(await firstRows(inputs.graph(1000)));
  }
  const followed = await open(inputs.graph(100));
  await followed.whenRead();
  const rows = [
    firstShownRow('first rows of a 1 GB file', median(large), median(small)),
    await followRow(followed, readFileSync(inputs.graph(1))),
    await tableRow(followed.rows),
  ];
  followed.close();
  quick.close();
  return rows;
}

export function firstShownRow(work: string, largeMs: number, smallMs: number): Row {
  return {
    work,
    measured: `${Math.round(largeMs)} ms`,
    comparedWith: `a 1 MB file, ${Math.round(smallMs)} ms`,
    target: '1.5 times; 1 s',
    met: largeMs <= 1.5 * smallMs && largeMs < 1000,
  };
}

async function followRow(file: ResultsFile, appended: Buffer): Promise<Row> {
  const { size } = statSync(file.path);
  appendFileSync(file.path, appended);
  const before = bytesRead();
  const time = await millisecondsOf(() => file.refresh());
  const read = bytesRead() - before;
  truncateSync(file.path, size);
  return {
    work: 'following 1 MB appended to 100 MB',
    measured: `${Math.round(time)} ms${Number.isNaN(read) ? '' : `, ${(read / 1e6).toFixed(1)} MB read`}`,
    comparedWith: '',
    target: 'only the new bytes: once to split, once to parse',
    met: Number.isNaN(read) ? null : read < 3 * appended.length,
  };
}

/** Only Linux counts this for us. */
function bytesRead(): number {
  return existsSync(IO_COUNTERS) ? Number(/rchar: (\d+)/.exec(readFileSync(IO_COUNTERS, 'utf8'))?.[1]) : NaN;
}

async function tableRow(summaries: readonly Summary[]): Promise<Row> {
  const dataset = new Dataset([{ name: 'results' }], true);
  dataset.put(
    0,
    0,
    Array.from({ length: TABLE_ROWS }, (_, row) => ({ ...summaries[row % summaries.length]! })),
  );
  const rows = dataset.rows();
  const groupOf = groupReader({ by: 'op' });
  const times = [await millisecondsOf(() => filterRows(rows, { outcome: 'wrong', trait: 'missing' }, groupOf))];
  for (const by of ['outcome', 'series', 'group', 'steps', 'wasted', 'tokens'] satisfies Sort['by'][]) {
    times.push(await millisecondsOf(() => sortRows(rows, { by, descending: true }, groupOf)));
  }
  return withinRow('the slowest filter or sort of 200,000 rows', Math.max(...times), 100);
}
