import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { CLI } from '../../support/terminal';
import { jsonl, write } from '../results/files';

/** A problem at op 2 whose answer is `a` + 1, and a trace that takes one needless step. */
function trace(a: number, answer: number, more: object = {}) {
  const response = `A = ${a}.\nC = 7.\nB = A + 1 = ${answer}.\nThe answer is ${answer}.`;
  const problem = `A = ${a}, B = A + 1, C = 7, what is the value of B?`;
  return { model: 'tiny', modulus: 10, problem, response, usage: { completion_tokens: 10 * a }, ...more };
}

const HALF_RIGHT = [trace(1, 2), trace(2, 3), trace(3, 9), trace(4, 9)];

function report(files: Record<string, string>, ...flags: string[]) {
  const cwd = dirname(write(files));
  return spawnSync(process.execPath, [CLI, 'report', ...Object.keys(files), ...flags], { cwd, encoding: 'utf8' });
}

function lines(files: Record<string, string>, ...flags: string[]) {
  const { stdout } = report(files, '--json', ...flags);
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe('cotlens report', () => {
  it('prints the figures as JSON, counting problems in the interval', () => {
    const [{ model, op, traces, accuracy, interval, steps, necessarySteps, tokens, paper }] = lines({
      'a.jsonl': jsonl(...HALF_RIGHT, ...HALF_RIGHT),
    });
    assert.deepEqual(
      { model, op, traces, accuracy, steps, necessarySteps, tokens, paper: paper.accuracy },
      { model: 'tiny', op: 2, traces: 8, accuracy: 0.5, steps: 3, necessarySteps: 2, tokens: 25, paper: 0.5 },
    );
    // SciPy's Wilson interval of 2 in 4.
    assert.deepEqual(
      interval.map((end: number) => end.toFixed(6)),
      ['0.150039', '0.849961'],
    );
  });

  it('counts conflicts with the file, and names a command that lists them', () => {
    const files = {
      'a.jsonl': jsonl(trace(1, 2, { verdict: true }), trace(2, 3, { verdict: false }), trace(3, 4, { answer: 9 })),
    };
    const [{ verdictConflicts, goldConflicts }] = lines(files);
    assert.deepEqual([verdictConflicts, goldConflicts], [1, 1]);
    const { stdout, stderr } = report(files);
    assert.match(stdout, /verdict differs from ours on 1 trace\.\n.*contradicts the problem text on 1 trace/);
    const command = /cotlens (analyze .*)/.exec(stderr)![1]!.split(' ');
    const listed = spawnSync(process.execPath, [CLI, ...command, '--json'], {
      cwd: dirname(write(files)),
      encoding: 'utf8',
    });
    assert.deepEqual(listed.stdout.match(/"line":\d+/g), ['"line":2', '"line":3']);
  });

  it('prints a table that says what accuracy left out', () => {
    const failed = trace(5, 6, { response: undefined, error: '503' });
    const { stdout, status } = report({ 'a.jsonl': jsonl(...HALF_RIGHT, failed) });
    assert.match(stdout, /^tiny\n.*\n +2 +5 +50\.0% +15\.0–85\.0% .*\nAccuracy leaves out 1 failed request\.\n$/);
    assert.equal(status, 0);
  });

  it('ends on the series side by side, and says where their problems differ', () => {
    const large = (...numbers: number[]) => numbers.map((a) => trace(a, a + 1, { model: 'large' }));
    assert.match(
      report({ 'a.jsonl': jsonl(...HALF_RIGHT, ...large(1, 2, 3, 4)) }).stdout,
      /\nSide by side\ntraces +accuracy .* tokens +wasted +after answer\n +4 +50\.0% .* 25\.0 .* tiny\n +4 +100\.0% .* large\n$/,
    );
    assert.match(
      report({ 'a.jsonl': jsonl(...HALF_RIGHT, ...large(4, 5)) }).stdout,
      /\nThese were graded on different problems, with 1 of 5 common to all\.\n$/,
    );
  });

  it('has no column for what only a graph can show, where there is none', () => {
    const { stdout } = report({ 'a.jsonl': jsonl({ problem: 'Name a prime.', answer: 7, response: 'It is 7.' }) });
    assert.match(stdout, /^ +traces +accuracy +95% interval +steps +(wasted +)?tokens\nall /m);
  });

  it('pools a model across files unless told not to, and reads a file once', () => {
    const files = { 'a.jsonl': jsonl(trace(1, 2)), 'b.jsonl': jsonl(trace(2, 9)) };
    assert.match(report(files).stderr, /The 2 runs of tiny count as one\. Give --by-file/);
    assert.deepEqual(
      lines(files, './a.jsonl').map(({ accuracy }) => accuracy),
      [0.5],
    );
    assert.deepEqual(
      lines(files, '--by-file').map(({ file, accuracy }) => [file, accuracy]),
      [
        ['a.jsonl', 1],
        ['b.jsonl', 0],
      ],
    );
  });

  it('heads a table with the part of a long name that differs', () => {
    const run = (size: string) => trace(1, 2, { model: `deepseek-ai/DeepSeek-R1-Distill-Qwen-${size}` });
    const { stdout } = report({ 'a.jsonl': jsonl(run('7B'), run('14B')) });
    assert.match(stdout, /^…R1-Distill-Qwen-7B {2}\(deepseek-ai\/DeepSeek-R1-Distill-Qwen-7B\)$/m);
  });

  it('groups by a field, and refuses one that no record has', () => {
    const files = {
      'a.jsonl': jsonl(trace(1, 2, { meta: { level: 'easy' } }), trace(2, 9, { meta: { level: 'hard' } })),
    };
    assert.deepEqual(
      lines(files, '--group-by', 'meta.level').map(({ group, accuracy }) => [group, accuracy]),
      [
        ['easy', 1],
        ['hard', 0],
      ],
    );
    assert.equal(report(files, '--group-by', 'level').status, 2);
  });

  it('keeps a model’s name inert in a spreadsheet, a terminal and a page', () => {
    const files = { 'a.jsonl': jsonl(trace(1, 2, { model: '=1+1\x1b[2J</script><b>' })) };
    assert.match(report(files, '--csv').stdout, /^model,.*,interval\.low,interval\.high,.*\n'=1\+1/);
    assert.ok(!report(files).stdout.includes('\x1b'));
    assert.ok(!report(files, '--html').stdout.includes('</script><b>'));
  });

  it('reports what it could read, with status 1', () => {
    const { stdout, stderr, status } = report(
      { 'a.jsonl': `${jsonl(trace(1, 2))}{"broken\n${jsonl(trace(2, 3))}` },
      '--json',
    );
    assert.deepEqual([JSON.parse(stdout).traces, status], [2, 1]);
    assert.match(stderr, /a\.jsonl:2/);
  });

  it('ends with status 2, and the reason, on an empty file or one of problems', () => {
    const empty = report({ 'a.jsonl': '' });
    const problems = report({ 'a.jsonl': jsonl(trace(1, 2, { response: undefined })) });
    assert.deepEqual([empty.status, empty.stdout, problems.status, problems.stdout], [2, '', 2, '']);
    assert.match(empty.stderr, /holds no traces/);
    assert.match(problems.stderr, /cotlens run/);
  });
});
