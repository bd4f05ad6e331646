import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/project';
import { hasShared, PYTHON, SHARED, type Inputs } from './inputs';
import type { Row } from './row';

interface Run {
  seconds: number;
  /** Megabytes of input a second. */
  rate: number;
  /** Peak resident megabytes. */
  memory: number;
  traces: number;
}

const MOST_MEMORY = 400;
/** What may stay in memory of each trace. */
const SUMMARY_BYTES = 2000;

export function commandLineRows(inputs: Inputs): Row[] {
  const file = inputs.graph(200);
  const full = bestOf(3, () => report(file));
  const baseline = hasShared
    ? bestOf(3, () => time(file, PYTHON, [join(SHARED, 'speed', 'baseline.py'), file]))
    : undefined;
  const [small, large] = [report(inputs.graph(100)), report(inputs.graph(1000))];
  const growth = ((large.memory - small.memory) * 1e6) / (large.traces - small.traces);
  const withoutUsage = inputs.withoutUsage(200);

  const atLeastHalf = (work: string, run: Run, note = ''): Row => ({
    work,
    measured: `${speed(run)}, ${(run.rate / full.rate).toFixed(2)} times${note}`,
    comparedWith: 'the first row',
    target: 'half its MB/s',
    met: run.rate >= full.rate / 2,
  });
  return [
    {
      work: '`cotlens report`, full step analysis of 200 MB',
      measured: speed(full) + (baseline ? `, ${(full.rate / baseline.rate).toFixed(2)} times` : ''),
      comparedWith: `a Python script for the study's four measures, ${baseline ? speed(baseline) : 'not at hand'}`,
      target: '2 times',
      met: baseline ? full.rate >= 2 * baseline.rate : null,
    },
    {
      work: 'its peak memory',
      measured: `${Math.round(full.memory)} MB`,
      comparedWith: '',
      target: `under ${MOST_MEMORY} MB`,
      met: full.memory < MOST_MEMORY,
    },
    atLeastHalf(
      'the same with no token usage',
      report(withoutUsage, '--no-token-estimates'),
      `; ${speed(report(withoutUsage))} with estimates`,
    ),
    atLeastHalf('the same on word problems', report(inputs.wordProblems(200))),
    atLeastHalf('the same on 50 KB chains of thought', report(inputs.longChains(200))),
    {
      work: 'the same on 1 GB',
      measured: `${large.seconds.toFixed(1)} s, ${(large.seconds / small.seconds).toFixed(1)} times; ${Math.round(large.memory)} MB, or ${Math.round(growth)} bytes more a trace`,
      comparedWith: `100 MB: ${small.seconds.toFixed(1)} s, ${Math.round(small.memory)} MB`,
      target: `11 times; ${SUMMARY_BYTES} bytes a trace`,
      met: large.seconds <= 11 * small.seconds && growth <= SUMMARY_BYTES,
    },
  ];
}

function report(file: string, ...options: string[]): Run {
  const args = [
    '--require',
    join(__dirname, 'peak-memory.cjs'),
    join(root, 'dist', 'cli.js'),
    'report',
    file,
    '--json',
  ];
  const { stdout, stderr, ...timing } = time(file, process.execPath, [...args, ...options]);
  const lines: { traces: number }[] = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  return {
    ...timing,
    memory: Number(/peak bytes: (\d+)\s*$/.exec(stderr)?.[1]) / 1e6,
    traces: lines.reduce((sum, { traces }) => sum + traces, 0),
  };
}

function time(file: string, program: string, args: string[]) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${stderr}`);
  return { seconds, rate: statSync(file).size / 1e6 / seconds, stdout, stderr };
}

function bestOf<Timed extends { seconds: number }>(count: number, run: () => Timed): Timed {
  return Array.from({ length: count }, run).sort((a, b) => a.seconds - b.seconds)[0]!;
}

function speed({ rate }: { rate: number }): string {
  return `${Math.round(rate)} MB/s`;
}
