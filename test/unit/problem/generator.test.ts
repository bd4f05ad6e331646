import assert from 'node:assert/strict';
import fc from 'fast-check';
import { drawGraph, generateProblems } from '../../../src/problem/generator/generate';
import { CATEGORIES } from '../../../src/problem/generator/items';
import { Random } from '../../../src/problem/generator/random';
import { parametersFor, parseOps, STUDY_SWEEP, type Sweep } from '../../../src/problem/generator/settings';
import type { Graph, Rule } from '../../../src/problem/graph';
import { readProblem } from '../../../src/problem/reader/read-problem';
import { writeProblem } from '../../../src/problem/writer';
import { analyze } from '../../../src/trace/analyze';

const generate = (sweep: Partial<Sweep>) => [...generateProblems({ ...STUDY_SWEEP, ...sweep })];
const read = (text: string, modulus = 10) => {
  const { graph, fault } = readProblem(text, { modulus });
  return graph ?? assert.fail(`${fault?.message}\n${text}`);
};
const stated = (graph: Graph) => graph.parameters.filter(({ kind }) => kind === 'stated');
const share = <T>(items: T[], test: (item: T) => boolean) => items.filter(test).length / items.length;
const leaves = (rule: Rule): Rule[] => ('terms' in rule ? rule.terms.flatMap(leaves) : [rule]);

function outline(graph: Graph) {
  const rows = graph.parameters
    .filter(({ kind, needed }) => needed || kind === 'stated')
    .map(({ name, kind, value, needed, inputs }) => [
      name,
      { kind, value, needed, inputs: inputs.map((input) => input.name).sort() },
    ]);
  return { op: graph.op, asked: graph.asked.name, parameters: Object.fromEntries(rows) };
}

describe('the generator', () => {
  const study = generate({});

  it('writes text that reads back as the same graph, at exactly the op', () => {
    const op = fc.oneof(fc.integer({ min: 1, max: 24 }), fc.integer({ min: 1, max: 220 }));
    const room = fc.option(fc.nat(5), { nil: undefined, freq: 2 });
    const property = fc.property(
      fc.integer(),
      op,
      fc.constantFrom(2, 3, 5, 10, 23, 97),
      room,
      (seed, op, modulus, room) => {
        const maxParameters = room === undefined ? undefined : parametersFor(op) + room;
        const random = new Random(seed);
        const answer = random.integer(0, modulus - 1);
        const { graph, layers } = drawGraph({ seed, modulus, maxParameters }, op, answer, random);
        const again = read(writeProblem(graph, layers), modulus);
        assert.deepEqual(outline(again), outline(graph));
        assert.deepEqual([again.op, again.asked.value], [op, answer]);
        assert.ok(stated(again).length <= (maxParameters ?? Math.max(20, op)));
        for (const { rule } of stated(again)) assert.ok(leaves(rule).length <= 4);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('writes solutions that analyse as all necessary and all right, with nothing missing', () => {
    const op = fc.oneof(fc.integer({ min: 1, max: 24 }), fc.integer({ min: 1, max: 220 }));
    const property = fc.property(fc.integer(), op, fc.constantFrom(2, 5, 10, 23), (seed, op, modulus) => {
      const record = generate({ seed, modulus, ops: [op], perOp: 1 })[0]!;
      const { outcome, steps, missing, necessarySteps } = analyze({ ...record, response: record.solution });
      assert.deepEqual([outcome, missing, steps.length], ['correct', [], necessarySteps]);
      for (const { role, check } of steps) assert.deepEqual([role, check], ['necessary', 'right']);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('gives each answer equally often at each op, in distinct problems', () => {
    for (const op of STUDY_SWEEP.ops) {
      const answers = study.filter((problem) => problem.op === op).map(({ answer }) => answer);
      for (let digit = 0; digit < 10; digit++)
        assert.equal(
          share(answers, (answer) => answer === digit),
          0.1,
        );
    }
    assert.equal(new Set(study.map(({ problem }) => problem)).size, 1000);
    const tiny = generate({ ops: [1], perOp: 3000, maxParameters: 1 });
    assert.equal(new Set(tiny.map(({ problem }) => problem)).size, 3000);
  });

  it('never multiplies by zero or into zero', () => {
    for (const { solution } of study) assert.doesNotMatch(solution, /= 0 \*|\* 0 |\* \d = 0/);
  });

  it('gives most problems distractors, and long ones a total, often a deep one', () => {
    const graphs = study.map(({ problem }) => read(problem));
    assert.ok(share(graphs, (graph) => stated(graph).some(({ needed }) => !needed)) > 0.95);
    const totals = graphs
      .filter(({ op }) => op >= 10)
      .map(({ needed }) => needed.filter(({ kind }) => kind === 'total'));
    assert.equal(
      share(totals, (some) => some.length > 0),
      1,
    );
    assert.ok(share(totals, (some) => some.some(({ inputs }) => inputs.some(({ kind }) => kind === 'total'))) > 0.2);
  });

  it('makes a small sweep a subset of a large one, and another seed another set', () => {
    const small = generate({ ops: [12, 4], perOp: 7 });
    for (const problem of small)
      assert.deepEqual(
        problem,
        study.find(({ id }) => id === problem.id),
      );
    assert.notEqual(generate({ seed: 2, ops: [12], perOp: 1 })[0]!.problem, small[0]!.problem);
  });

  it('has 100 items a layer, none inside another', () => {
    const names = CATEGORIES.flatMap(({ items }) => items).map((name) => name.toLowerCase());
    assert.deepEqual(
      CATEGORIES.map(({ items }) => items.length),
      [100, 100, 100, 100],
    );
    assert.deepEqual(
      names.filter((name, index) => names.some((other, at) => at !== index && other.includes(name))),
      [],
    );
  });

  it('refuses impossible settings with the reason', () => {
    assert.throws(() => generate({ ops: [200], maxParameters: 20 }), /Op 200 takes at least 69 instance parameters/);
    assert.throws(() => generate({ ops: [0] }), /An op must be a whole number from 1/);
    assert.throws(() => generate({ ops: [4, 4] }), /listed twice/);
    assert.throws(() => generate({ modulus: 1 }), /The modulus must be/);
    assert.throws(() => generate({ perOp: 0.5 }), /number of problems/);
  });

  it('reads lists and ranges of ops', () => {
    assert.deepEqual(parseOps('1, 3-5,10-20:5'), [1, 3, 4, 5, 10, 15, 20]);
    for (const text of ['', '4-2', 'two', '2-8:0', '1-99999999999']) assert.throws(() => parseOps(text), RangeError);
  });
});
