import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { CLI } from '../../support/terminal';
import { jsonl, write } from '../results/files';

function cotlens(files: Record<string, string>, ...args: string[]) {
  const cwd = dirname(write({ '.keep': '', ...files }));
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8' });
  const lines = () =>
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { status, stdout, stderr, lines };
}

/** Ten problems, of which the first `wrong` are answered wrongly. */
const sums = (wrong: number, more: object = {}) =>
  jsonl(
    ...Array.from({ length: 10 }, (_, id) => ({
      id,
      problem: `What is ${id} + 1?`,
      answer: id + 1,
      response: `The answer is ${id < wrong ? 99 : id + 1}.`,
      ...more,
    })),
  );

describe('a folder or a glob', () => {
  const rollouts = {
    'run/10.jsonl': sums(0, { step: 10, reward: 1 }) + sums(5, { step: 10, reward: 0 }),
    'run/2.jsonl': sums(8, { step: 2, reward: -1 }),
    'run/config.json': '{"rate": 0.1}',
  };

  for (const run of ['run', 'run/*.jsonl']) {
    it(`is one run, in the order of its steps: ${run}`, () => {
      const { status, lines } = cotlens(rollouts, 'report', run, 'run/2.jsonl', '--group-by', 'step', '--json');
      assert.deepEqual(
        lines().map(({ group, traces, reward, passAtK, majority }) => [group, traces, reward, passAtK, majority]),
        [
          [2, 10, -1, undefined, undefined],
          [10, 20, 0.5, { 1: 0.75, 2: 1 }, 0.75],
        ],
      );
      assert.equal(new Set(lines().map(({ file }) => file)).size, 1);
      assert.equal(status, 0);
    });
  }

  for (const given of [['run'], ['run/*.jsonl'], ['run/2.jsonl', 'run/10.jsonl', 'run']]) {
    it(`is analysed in order, each trace with its file: ${given.join(' ')}`, () => {
      const { status, lines } = cotlens(rollouts, 'analyze', ...given, '--id', '3', '--json');
      assert.deepEqual(
        lines().map(({ file, line, outcome }) => [basename(file), line, outcome]),
        [
          ['2.jsonl', 4, 'wrong'],
          ['10.jsonl', 4, 'correct'],
          ['10.jsonl', 14, 'wrong'],
        ],
      );
      assert.equal(status, 0);
    });
  }

  it('is shown with one legend, and a place above each trace', () => {
    const { stdout, stderr } = cotlens(rollouts, 'analyze', 'run', '--id', '3');
    assert.deepEqual(stdout.match(/(?<=^── run.)\S+/gm), ['2.jsonl:4', '10.jsonl:4', '10.jsonl:14']);
    assert.equal(stdout.match(/◆ answer\]/g)?.length, 1);
    assert.match(stderr, /2\.jsonl and 1 more: Read as JSON records/);
    assert.equal(cotlens(rollouts, 'analyze', 'run/2.jsonl', '--json').lines()[0].file, undefined);
  });

  it('exports the step labels of all its files', () => {
    const trace = (a: number) => ({
      problem: `${a > 1 ? 'Work modulo 10. ' : ''}A = ${a}, B = A + 3, what is the value of B?`,
      response: `A = ${a}.\nB = A + 3 = ${a + 3}.\nThe answer is ${a + 3}.`,
    });
    const files = { 'run/1.jsonl': jsonl(trace(1)), 'run/2.jsonl': `${jsonl(trace(2))}broken\n` };
    const { status, stderr, lines } = cotlens(files, 'export', 'run', '--format', 'stepwise');
    assert.deepEqual([status, lines().map(({ prompt }) => prompt)], [1, [trace(1).problem, trace(2).problem]]);
    assert.match(stderr, /2\.jsonl:2: Line 2 was skipped[^]*Labelled 2 traces/);
  });

  it('has nothing to export where it has no records', () => {
    assert.equal(cotlens({ 'run/1.jsonl': '' }, 'export', 'run', '--format', 'stepwise').status, 2);
  });

  it("leaves out a batch's input beside its output, even where the shell has named both", () => {
    const files = {
      'b/input.jsonl': jsonl({ custom_id: 'a', body: { messages: [{ role: 'user', content: '1 + 1?' }] } }),
      'b/output.jsonl': jsonl({ custom_id: 'a', response: { body: { choices: [{ message: { content: '2' } }] } } }),
    };
    for (const given of [['b'], Object.keys(files)])
      assert.deepEqual(
        cotlens(files, 'analyze', ...given, '--json')
          .lines()
          .map(({ answer }) => answer),
        [2],
      );
  });

  it('has pass@k in its table and its CSV, though the first step has one sample', () => {
    const report = (...flags: string[]) => cotlens(rollouts, 'report', 'run', '--group-by', 'step', ...flags).stdout;
    assert.match(report(), /pass@2 +majority.*\n.*\n +10 +75\.0% +100\.0% +75\.0% +50\.0% +0\.0%/);
    assert.match(report('--csv'), /,passAtK\.2,majority,allRight,allWrong\n.*,,,,\n.*,1,0\.75,0\.5,0\n$/);
  });

  it('counts once what a harness wrote twice, and names a file that it cannot read', () => {
    const { status, stderr, lines } = cotlens(
      {
        'out/predictions/tiny/sums.json': JSON.stringify({ 0: { origin_prompt: '1 + 1?', prediction: '2', gold: 2 } }),
        'out/results/tiny/sums.json': JSON.stringify({
          details: { 0: { prompt: '1 + 1?', origin_prediction: '2', references: 2 } },
        }),
        'out/torn.jsonl': '{"problem": ',
      },
      ...['report', 'out', '--json'],
    );
    assert.deepEqual([status, lines().map(({ traces }) => traces)], [1, [1]]);
    assert.match(stderr, /torn\.jsonl is left out of out/);
  });

  it('tells once what is amiss in many files', () => {
    const many = Array.from({ length: 30 }, (_, step) => [
      [`run/${step}.jsonl`, sums(0, { answer: undefined, score: 0.3 })],
      [`run/${step}.log.jsonl`, '{"loss": 1}\n'],
    ]);
    const told = cotlens(Object.fromEntries(many.flat()), 'report', 'run').stderr.trimEnd().split('\n');
    assert.equal(told.length, 3);
    assert.match(told[0]!, /0\.log\.jsonl and 29 more are left out of run\. No field/);
    assert.match(told[1]!, /0\.jsonl and 29 more: "score" holds scores/);
  });

  it('is refused where it matches nothing', () => {
    assert.match(cotlens({}, 'report', '*.jsonl').stderr, /has no results files/);
  });
});

describe('cotlens compare', () => {
  const files = { 'a.jsonl': sums(1), 'b.jsonl': sums(7), 'c.jsonl': sums(3, { id: undefined }) };

  it('gives the paired test and the regressed ids, and fails a gate only where B is surely worse', () => {
    const worse = cotlens(files, 'compare', 'a.jsonl', 'b.jsonl', '--json', '--fail-if-worse');
    const [{ pairs, difference, p, regressed }] = worse.lines();
    assert.deepEqual(
      [worse.status, pairs, difference, p.toFixed(5), regressed],
      [3, 10, -0.6, '0.03125', [1, 2, 3, 4, 5, 6]],
    );
    assert.equal(cotlens(files, 'compare', 'b.jsonl', 'a.jsonl', '--fail-if-worse').status, 0);

    const unsure = cotlens(files, 'compare', 'a.jsonl', 'c.jsonl', '--fail-if-worse');
    assert.equal(unsure.status, 0);
    assert.match(
      unsure.stdout,
      /−20\.0 points .* p = 0\.500, on 10 problems[^]*Regressed\n {2}c\.jsonl:2\n {2}c\.jsonl:3\n$/,
    );
  });

  it('asks which series of several, and refuses runs with nothing in common', () => {
    const both = {
      'a.jsonl': sums(0, { model: 'small' }) + sums(2, { model: 'large' }),
      'b.jsonl': sums(0, { problem: 'Why?' }),
    };
    const args = ['compare', 'a.jsonl', 'a.jsonl', '--series-a', 'small'];
    assert.match(cotlens(both, ...args).stderr, /--series-b NAME. It has:\n {2}small\n {2}large/);
    assert.deepEqual(cotlens(both, ...args, '--series-b', 'large', '--json').lines()[0].regressed, [0, 1]);
    assert.equal(cotlens(both, ...args.with(2, 'b.jsonl')).status, 2);
  });
});

describe('cotlens compare on one file', () => {
  const series = (wrong: number, model: string, setting: string) => sums(wrong, { model, setting });
  const files = {
    'a.jsonl': series(0, 'small', 'no shots') + series(1, 'large', 'no shots') + series(2, 'large', '5 shots'),
  };
  const compare = (a: string, b: string) =>
    cotlens(files, 'compare', 'a.jsonl', '--series-a', a, '--series-b', b, '--json');

  it('finds a series by its model or its setting, where that is enough', () => {
    const [{ a, b, regressed }] = compare('small', '5 shots').lines();
    assert.deepEqual([a, b, regressed], ['small · no shots', 'large · 5 shots', [0, 1]]);
    assert.match(compare('small', 'large').stderr, /Choose a series of a\.jsonl with --series-b/);
  });

  it('does not pass a gate by holding a series against itself', () => {
    const { status, stderr } = cotlens({ 'a.jsonl': sums(0) }, 'compare', 'a.jsonl', '--fail-if-worse');
    assert.equal(status, 2);
    assert.match(stderr, /That is one series/);
  });
});

describe("a trainer's rollouts", () => {
  const rollout = (step: number) => ({ input: 'What is 1 + 1?', output: 'It is 2.', gts: 2, score: 1, step });
  const run = (steps: number) => ({ 'a.jsonl': jsonl(...Array.from({ length: steps }, (_, at) => rollout(at + 1))) });

  it('are grouped by step where they have several, but for a script', () => {
    assert.match(cotlens(run(2), 'report', 'a.jsonl').stdout, /^step +traces.*\n +1 +1 .*\n +2 +1 /m);
    assert.doesNotMatch(cotlens(run(1), 'report', 'a.jsonl').stdout, /^step/m);
    assert.equal(cotlens(run(2), 'report', 'a.jsonl', '--json').lines().length, 1);
  });

  const namings = {
    verl: (step: number) => rollout(step),
    other: (at: number) => ({ ...rollout(0), step: undefined, global_step: at }),
  };
  for (const [trainer, at] of Object.entries(namings)) {
    it(`never count as samples of one model, however they are grouped: ${trainer}`, () => {
      const wrong = { ...at(1), output: 'It is 5.' };
      const figures = (files: Record<string, string>, ...flags: string[]) =>
        cotlens(files, 'report', 'run', '--json', ...flags)
          .lines()
          .map(({ passAtK, majority }) => [passAtK, majority]);
      const twice = { 'run/1.jsonl': jsonl(wrong, wrong), 'run/2.jsonl': jsonl(at(2), at(2)) };
      for (const flags of [[], ['--group-by', 'gts']])
        assert.deepEqual(figures(twice, ...flags), [[{ 1: 0.5, 2: 0.5 }, 0.5]]);
      assert.deepEqual(figures({ 'run/1.jsonl': jsonl(wrong), 'run/2.jsonl': jsonl(at(2)) }), [[undefined, undefined]]);
    });
  }

  it('are charted over hundreds of steps', () => {
    const out = dirname(write({ '.keep': '' }));
    const { status } = cotlens(run(500), 'report', 'a.jsonl', '--figures', out);
    assert.equal(status, 0);
    assert.match(readFileSync(join(out, 'reward.svg'), 'utf8'), />step</);
  });
});

describe('cotlens analyze --line', () => {
  it('selects a record that has no id', () => {
    const files = { 'a.jsonl': sums(0, { id: undefined }) };
    const { lines } = cotlens(files, 'analyze', 'a.jsonl', '--line', '4', '--json');
    assert.deepEqual(
      lines().map(({ line, answer }) => [line, answer]),
      [[4, 4]],
    );
    assert.match(cotlens(files, 'analyze', 'a.jsonl', '--line', '40').stderr, /no trace that starts on line 40/);
  });
});

describe('a record of a small file that exhausts memory', () => {
  const greedy = `
    const { parse } = JSON;
    JSON.parse = (text) => {
      for (const held = []; text.includes('{"problem":"greedy"}'); ) held.push(Array(1e5).fill(held));
      return parse(text);
    };`;
  for (const command of ['report --json', 'analyze --json', 'analyze']) {
    it(`costs only itself in ${command}`, () => {
      const records = sums(0).repeat(15) + jsonl({ problem: 'greedy' }, { problem: 'Why?', response: 'So.', op: 7 });
      const cwd = dirname(write({ 'a.jsonl': records, 'preload.js': greedy }));
      const node = ['--max-old-space-size=64', '--require', './preload.js'];
      const { status, stdout, stderr } = spawnSync(process.execPath, [...node, CLI, ...command.split(' '), 'a.jsonl'], {
        cwd,
        encoding: 'utf8',
      });
      assert.match(stderr, /Line 151 was skipped\. The record needs more than/);
      assert.match(stdout, /"op":7|Why\?/);
      assert.equal(status, 1);
    });
  }
});

describe('names from a file', () => {
  const name = 'a\u001b[2J\u009b\u202e\nb';
  const files = { 'a.jsonl': sums(0, { model: name, id: name, topic: name }), 'b.jsonl': sums(1, { id: name }) };
  const commands = [
    ...[[], ['--csv'], ['--json']].map((flags) => ['report', 'a.jsonl', '--group-by', 'topic', ...flags]),
    ['analyze', 'a.jsonl', '--json'],
    ['compare', 'a.jsonl', 'b.jsonl'],
  ];
  for (const command of commands) {
    it(`have no controls or line breaks in ${command.join(' ')}`, () => {
      const { stdout } = cotlens(files, ...command);
      assert.match(stdout, /\[2J.*b/);
      assert.doesNotMatch(stdout, /(?!\n)\p{Cc}|\u202e|\nb/u);
    });
  }
});
