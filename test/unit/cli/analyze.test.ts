import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { simulateSweep, toJsonl } from '../../support/simulated-sweep';
import { CLI } from '../../support/terminal';
import { jsonl, write } from '../results/files';

const record = {
  id: 'sum',
  model: 'tiny',
  modulus: 10,
  problem: 'A = 2, B = A + 3, C = 7, what is the value of B?',
  response: 'A = 2.\nC = 7.\nB = A + 3 = 6.\nThe answer is 6.',
};

function cotlens(args: string[], env = {}) {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', env, maxBuffer: Infinity });
}

function analyze(content: string, ...args: string[]) {
  return cotlens(['analyze', write({ 'a.jsonl': content }), ...args]);
}

function parsed(stdout: string) {
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe('cotlens analyze --json', () => {
  it('prints a line a trace, with its steps', () => {
    const { stdout, stderr, status } = analyze(jsonl(record, { problem: record.problem, modulus: 10 }), '--json');
    const [trace, problem] = parsed(stdout);
    assert.deepEqual([status, stderr], [0, '']);
    assert.deepEqual(
      [trace.id, trace.model, trace.basis, trace.outcome, trace.expected, trace.answer, trace.necessary, trace.missing],
      ['sum', 'tiny', 'graph', 'wrong', 5, 6, ['A', 'B'], []],
    );
    assert.deepEqual(
      trace.steps.map(({ parameter, value, role, check }: Record<string, unknown>) => [parameter, value, role, check]),
      [
        ['A', 2, 'necessary', 'right'],
        ['C', 7, 'redundant', 'right'],
        ['B', 6, 'necessary', 'wrong'],
      ],
    );
    for (const step of trace.steps) assert.equal(step.text, record.response.slice(step.start, step.end));
    assert.deepEqual([trace.firstError.step, trace.tokensEstimated], [2, true]);
    assert.deepEqual([problem.id, problem.expected, problem.steps, problem.tokens], [null, 5, [], null]);
  });

  it('writes integers past 2^53 exactly', () => {
    const problem =
      'The number of adult owl in Oak Farm equals 9007199254740993. ' +
      'The number of adult crow in Oak Farm equals 2 times the number of adult owl in Oak Farm. ' +
      'How many adult crow does Oak Farm have?';
    assert.match(analyze(jsonl({ problem }), '--json').stdout, /"expected":18014398509481986,/);
  });

  it('prints the same with one worker or many', () => {
    const content = toJsonl(simulateSweep([4, 12], 100));
    const [one, many] = ['1', '3'].map((workers) => analyze(content, '--json', '--workers', workers).stdout);
    assert.equal(parsed(one!).length, 600);
    assert.equal(many, one);
  });

  it('names an unreadable line, prints the rest and ends with status 1', () => {
    const { stdout, stderr, status } = analyze(`${jsonl(record)}{"id": 2, "pro\n${jsonl(record)}`, '--json');
    assert.deepEqual([parsed(stdout).map(({ line }) => line), status], [[1, 3], 1]);
    assert.match(stderr, /a\.jsonl:2: Line 2 was skipped\. The record is cut off\./);
  });

  it('asks for a modulus that the file does not give, and uses it', () => {
    const problem =
      "The number of each Zoo's Pond equals 20. The number of each Zoo's Cage equals 5 more than each Zoo's Pond. How many Cage does Zoo have?";
    assert.match(analyze(jsonl({ problem }), '--json').stderr, /--modulus N/);
    assert.equal(parsed(analyze(jsonl({ problem }), '--json', '--modulus', '23').stdout)[0].expected, 2);
    assert.equal(parsed(analyze(jsonl({ problem }), '--json', '--modulus', 'none').stdout)[0].expected, 25);
  });

  it('lists the fields of a file that it does not know, and takes them as options', () => {
    const content = jsonl({ q: record.problem, modulus: 10, out: { said: `\x1b[2J${record.response}` } });
    const { stderr, status } = analyze(content, '--json');
    assert.equal(status, 2);
    assert.match(stderr, /--field problem=PATH[^]*out\.said +\[2JA = 2\./);
    assert.ok(!stderr.includes('\x1b'));
    assert.equal(
      parsed(analyze(content, '--json', '--field', 'problem=q', '--field', 'response=out.said').stdout)[0].answer,
      6,
    );
  });
});

describe('cotlens', () => {
  it('shows one trace, in colour only where that is wanted', () => {
    const args = ['analyze', write({ 'a.jsonl': jsonl({ ...record, id: 'other' }, record) }), '--id', 'sum'];
    const plain = cotlens(args, { NO_COLOR: '1', FORCE_COLOR: '1' }).stdout;
    assert.match(plain, /B = A \+ 3 = 6/);
    assert.ok(!plain.includes('other') && !plain.includes('\x1b'));
    assert.equal(cotlens(args).stdout, plain);
    assert.ok(cotlens(args, { FORCE_COLOR: '1' }).stdout.includes('\x1b[32m'));
  });

  it('shows what it read of an endless trace, and its end', () => {
    const response = `A = 2.\n${'Hm, let me think again.\n'.repeat(400_000)}The answer is 5.`;
    const { status, stdout } = analyze(jsonl({ ...record, response }), '--no-token-estimates');
    assert.equal(status, 0);
    assert.match(stdout, /^Correct[^]*A = 2[^]*\n… 7,598,023 characters are left out …\n[^]*The answer is \[.*5/);
    assert.ok(stdout.length < 2_100_000);
  });

  it('ends with status 2 and no data where nothing could be done', () => {
    const path = write({ 'a.jsonl': jsonl(record) });
    for (const args of [[], ['analyse'], ['analyze'], ['analyze', `${path}x`], ['analyze', path, '--modulus', '1']]) {
      const { status, stdout, stderr } = cotlens(args);
      assert.deepEqual([status, stdout], [2, '']);
      assert.doesNotMatch(stderr, /^\s+at /m);
    }
    assert.equal(cotlens(['analyze', '--help']).status, 0);
  });

  it('ends quietly when its reader has had enough', async () => {
    const child = spawn(process.execPath, [CLI, 'analyze', write({ 'a.jsonl': jsonl(record).repeat(5000) }), '--json']);
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    assert.deepEqual([status, stderr], [0, '']);
  });

  it('finishes its work though nobody reads its messages', async () => {
    const path = write({ 'a.jsonl': `broken\n${jsonl(record).repeat(2000)}` });
    const child = spawn(process.execPath, [CLI, 'analyze', path, '--json']);
    child.stderr.destroy();
    const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    assert.deepEqual([status, parsed(stdout).length], [1, 2000]);
  });

  it('fails a gate though nobody reads its output', async () => {
    const run = (response: string) =>
      write({
        'a.jsonl': jsonl(...[1, 2, 3, 4, 5, 6, 7].map((n) => ({ problem: `${n} / ${n}?`, answer: 1, response }))),
      });
    const child = spawn(process.execPath, [CLI, 'compare', run('1'), run('2'), '--fail-if-worse']);
    child.stdout.destroy();
    assert.equal((await once(child, 'exit'))[0], 3);
  });
});
