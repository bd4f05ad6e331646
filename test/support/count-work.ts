import { Session } from 'node:inspector/promises';
import { createRequire } from 'node:module';
import { json } from 'node:stream/consumers';

// Reads records from standard input, and prints how many blocks of our code each one's analysis runs. It is a process
// of its own because V8 counts blocks only in code that it compiles after counting has begun.

async function main() {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  const { analyze } = createRequire(__filename)('../../src/trace/analyze');
  const records = (await json(process.stdin)) as unknown[];
  const counts: number[] = [];
  for (const record of records) {
    await session.post('Profiler.takePreciseCoverage');
    analyze(record);
    const { result } = await session.post('Profiler.takePreciseCoverage');
    const ranges = result
      .filter(({ url }) => url.includes('/src/'))
      .flatMap(({ functions }) => functions.flatMap((each) => each.ranges));
    counts.push(ranges.reduce((sum, { count }) => sum + count, 0));
  }
  console.log(JSON.stringify(counts));
}

void main();
