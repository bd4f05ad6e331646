import assert from 'node:assert/strict';
import { generateProblems } from '../../../src/problem/generator/generate';
import { analyze } from '../../../src/trace/analyze';
import { jsonl, read } from '../results/files';

/** Right answers to problems that, like published ones, do not state their modulus. */
function dataSet(modulus: number, perOp: number) {
  return Array.from(generateProblems({ seed: 1, modulus, ops: [3, 6], perOp }), ({ problem, solution, answer }) => ({
    problem,
    solution,
    answer,
    response: solution,
  }));
}

describe("a file's modulus", () => {
  for (const [size, perOp] of [
    ['fills', 50],
    ['shares', 10],
  ] as const) {
    it(`does not spread to a second data set, where the first ${size} the records that describe the file`, async () => {
      const { records } = await read(jsonl(...dataSet(23, perOp)) + jsonl(...dataSet(10, 20)));
      const analyses = records.map(analyze);
      for (const { outcome, conflictingGold, steps } of analyses) {
        assert.deepEqual([outcome, conflictingGold], ['correct', null]);
        assert.ok(steps.every(({ check }) => check === 'right' || check === 'unchecked'));
      }
      assert.deepEqual(
        [analyses[0]!.graph?.modulus ?? 23, analyses.some(({ graph }) => graph?.modulus === 10)],
        [23, true],
      );
    });
  }

  it('is the one that its solutions agree on, for a record that has none', async () => {
    const rows = dataSet(23, 5);
    const { records } = await read(jsonl(...rows, { problem: rows[0]!.problem }));
    assert.equal(analyze(records.at(-1)!).graph?.modulus, 23);
  });

  it("gives way to the user's, and says so", async () => {
    const { records, source } = await read(jsonl(...dataSet(23, 5)), { modulus: 29 });
    assert.equal(analyze(records[0]!).graph?.modulus, 29);
    assert.deepEqual(source.notices, ['The worked solutions use modulus 23, but yours (29) is used.']);
  });

  it("says that a record's own wins over the user's", async () => {
    const { problem } = dataSet(5, 1)[0]!;
    const file = jsonl({ problem, modulus: 5 }, { problem: `Work mod 7. ${problem}` }, { problem });
    const { records, source } = await read(file, { modulus: 'none' });
    assert.deepEqual(
      records.map((record) => analyze(record).graph?.modulus),
      [5, 7, null],
    );
    assert.match(source.notices.join(), /their own modulus \(5, 7\) keep it/);
    assert.deepEqual((await read(jsonl({ problem, modulus: 5 }), { modulus: 5 })).source.notices, []);
  });
});
