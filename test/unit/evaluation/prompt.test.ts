import assert from 'node:assert/strict';
import { fromGenerated, fromRecord, UnknownModulus } from '../../../src/evaluation/problems';
import { promptWriter } from '../../../src/evaluation/prompt';
import { generateProblems } from '../../../src/problem/generator/generate';
import { readProblem } from '../../../src/problem/reader/read-problem';

const sweep = { seed: 1, modulus: 23, ops: [6], perOp: 3 };
const problems = [...generateProblems(sweep)].map(fromGenerated);
const problem = problems[0]!;
const noShots = { shots: 0, shotOp: 4, seed: 1 };

describe('a prompt', () => {
  it('has its shots at their op, then the problem, and reads back as that problem', () => {
    const prompt = promptWriter({ ...noShots, shots: 5 }, problems)(problem);
    const shown = prompt.split('Problem:\n').slice(1);
    assert.deepEqual(
      shown.map((text) => readProblem(text.split('\nSolution:')[0]!, sweep).graph?.op),
      [4, 4, 4, 4, 4, 6],
    );
    assert.equal(prompt.split("Solution:\nLet's think step by step.\nDefine").length - 1, 5);
    const { graph } = readProblem(prompt);
    assert.deepEqual([graph?.op, graph?.modulus, graph?.asked.value], [6, 23, problem.answer]);
  });

  it('never shows a tested problem as an example', () => {
    const tested = [...problems, ...[...generateProblems(sweep, 'example')].map(fromGenerated)];
    const prompt = promptWriter({ ...noShots, shots: 3, shotOp: 6 }, tested)(problem);
    assert.deepEqual(
      tested.filter((other) => prompt.includes(other.problem)),
      [problem],
    );
    assert.equal(prompt.split('Problem:').length - 1, 4);
  });

  it("fills in the user's template once, and leaves the problem's own text alone", () => {
    const write = promptWriter({ ...noShots, template: '{{ problem }} mod {{modulus}} \\boxed{{}}' }, []);
    assert.equal(write({ ...problem, problem: 'Pay $& {{modulus}}' }), 'Pay $& {{modulus}} mod 23 \\boxed{{}}');
    assert.throws(() => promptWriter({ ...noShots, template: 'Hello' }, []), /must hold \{\{problem\}\}/);
    assert.throws(
      () => promptWriter({ ...noShots, shots: 1, template: '{{problem}}' }, []),
      /must hold \{\{examples\}\}/,
    );
  });

  it('says nothing of layers or a modulus for an ordinary word problem', () => {
    const plain = fromRecord({ problem: 'Ann has 3 pens and buys 9. How many has she now?' }, 0);
    assert.doesNotMatch(promptWriter(noShots, [])(plain), /modulo|District/);
    assert.throws(() => promptWriter({ ...noShots, shots: 1 }, [])(plain), /Use no shots/);
  });

  it('is refused where nothing gives the modulus that the problem needs', () => {
    assert.throws(() => fromRecord({ problem: problem.problem }, 0), UnknownModulus);
  });
});
