import assert from 'node:assert/strict';
import { analyze } from '../../../src/trace/analyze';
import { check, names, STORES } from './check';

describe("the study's worked examples", () => {
  const COSTCO = {
    modulus: 10,
    problem:
      "The number of each Manhattan's Walmart is 2 times more than each Chaoyang's Costco. " +
      "The number of each Chaoyang's Costco is 8 more than the number of each Manhattan's Costco. " +
      "The number of each Manhattan's Costco is 3. How many Costco does Chaoyang have?",
  };

  it('finds the two necessary steps of figure 1', () => {
    const { outcome } = check(
      '«A = 1|A=1 redundant»; «F = 2 + A = 2 + 1 = 3|F=3 redundant»; «C = 8|C=8»; ' +
        '«D = 9 × (A + C) = 9 × (1 + 8) = 9 × 9 = 1|D=1 redundant»; «E = 8|E=8 redundant»; «B = 1 + C = 1 + 8 = 9|B=9»',
      { modulus: 10, problem: 'A=1, B = 1 + C, D = 9 × (A + C), C = E = 8, F = 2 + A, what is the value of B?' },
    );
    assert.equal(outcome, 'correct');
  });

  it('follows a forward reference', () => {
    check(
      "«Define Chaoyang's Costco as B; B = 8 + Manhattan's Costco = 8 + 3 = 1|Chaoyang's Costco=1». " +
        "«Define Manhattan's Costco as A; A = 3|Manhattan's Costco=3».",
      COSTCO,
    );
  });

  it('counts a second look as a repeat', () => {
    check(
      "«Chaoyang's Costco will be 8 + 3 = 1|Chaoyang's Costco=1». Wait, maybe that depends on Manhattan's Walmart? " +
        "No, so «Chaoyang's Costco will still be 1|Chaoyang's Costco=1 repeat».",
      COSTCO,
    );
  });

  it("sees that the summary skips Costco's Product, though the reasoning had it", () => {
    const analysis = check(
      "«Walmart has 9 Banana|Walmart's Banana=9», so «Costco has 1 Doughnuts|Costco's Doughnuts=1» and «1 Product|Costco's Product=1».</think>" +
        "«Define each Walmart 's Banana as A; A = 9|Walmart's Banana=9». " +
        "«Define each Costco's Doughnuts as V; V = 2 + A = 2 +9 = 1|Costco's Doughnuts=1». " +
        "«Define each Walmart 's Pizza as P; P = 9 * V = 9 * 1 = 9|Walmart's Pizza=9».",
      {
        modulus: 10,
        problem:
          'There are 2 types of Supermarket: Walmart and Costco. There are 3 types of Product: Banana, Pizza, and Doughnuts. ' +
          "The number of each Walmart's Banana is 9. The number of each Costco's Doughnuts is 2 more than each Walmart's Banana. " +
          "The number of each Walmart's Pizza is 9 times each Costco's Product. How many Pizza does Walmart have?",
      },
    );
    const [skipped] = analysis.parts[1]!.missing;
    assert.deepEqual([names(analysis.missing), skipped!.name, skipped!.neededAt], [[], "Costco's Product", 5]);
    assert.equal(analysis.paper.parameterHit, 3 / 4);
  });
});

describe("the study's measures", () => {
  it('take the last number, even where it is the modulus', () => {
    const { outcome, paper } = analyze({ ...STORES, response: 'The answer is 1 (mod 10).' });
    assert.deepEqual([outcome, paper.correct], ['correct', false]);
  });

  it('count "define" in a response and conclusions in reasoning, and hit by naming both items in a sentence', () => {
    const { paper } = analyze({
      ...STORES,
      reasoning: 'Aldi sells Jam. So it goes on, so to speak. Therefore 1.',
      response: "Define Elm Park's Aldi as A; A = 3. Define the Green Tea in Aldi as B; B = 6. It is 1.",
    });
    assert.deepEqual(paper, {
      correct: true,
      parameterHit: 2 / 5,
      steps: 2,
      reasoning: { correct: true, parameterHit: 1 / 5, steps: 3 },
    });
  });

  it('leave out a summary that holds only the answer', () => {
    const { paper } = analyze({ ...STORES, reasoning: 'So it is 1.', response: '\\boxed{1}' });
    assert.deepEqual([paper.correct, paper.parameterHit, paper.steps], [true, null, null]);
  });
});
