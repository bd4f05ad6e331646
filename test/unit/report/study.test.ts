import assert from 'node:assert/strict';
import { generateProblems } from '../../../src/problem/generator/generate';
import { readProblem } from '../../../src/problem/reader/read-problem';
import { structureOf } from '../../../src/report/structure';
import type { TraceRecord } from '../../../src/trace/record';
import { reportOf, summaryOf } from './summaries';

const BACKGROUND =
  'There are 2 types of Supermarket: Aldi and Lidl. There are 3 types of Product: Jam, Tea, and Rice. ' +
  'Each Aldi has Jam and Tea. Each Lidl has Rice. ';
const STATEMENTS =
  "The number of each Aldi's Jam is 4. The number of each Lidl's Rice is 2 more than each Aldi's Jam. " +
  "The number of each Aldi's Tea is 3 times each Lidl's Product. How many Tea does Aldi have?";

const JAM = "Define Aldi's Jam as A; A = 4.\n";
const RICE = "Define Lidl's Rice as B; B = 2 + A = 2 + 4 = 6.\n";
const TOTAL = "Define Lidl's Product as C; C = B = 6.\n";
const TEA = "Define Aldi's Tea as D; D = 3 * C = 3 * 6 = 8.\n";
const WORKING = JAM + RICE + TOTAL + TEA;

const summary = (trace: Partial<TraceRecord>) => summaryOf({ problem: BACKGROUND + STATEMENTS, modulus: 10, ...trace });

describe('steps beside the number needed', () => {
  it('are as many as needed where reasoning and response are both flawless', () => {
    const { overall } = reportOf([summary({ reasoning: WORKING, response: WORKING })]).series[0]!;
    const means = (['steps', 'necessary', 'necessarySteps'] as const).map((name) => overall.mean(name)?.value);
    assert.deepEqual(means, [4, 4, 4]);
  });

  it('are those of the response where the reasoning hardly starts', () => {
    const { necessary, reasoningSteps, responseSteps } = summary({ reasoning: JAM, response: WORKING });
    assert.deepEqual([necessary, reasoningSteps, responseSteps], [4, 1, 4]);
  });
});

describe('a response after reasoning', () => {
  it('agrees only with the answer that the reasoning reached last', () => {
    const agrees = (reasoning: string, answer: number) =>
      summary({ reasoning, response: `The answer is ${answer}.` }).answersAgree;
    const changed = `${WORKING}Wait, Aldi's Tea is 5.`;
    assert.deepEqual([agrees(WORKING, 8), agrees(WORKING, 5)], [true, false]);
    assert.deepEqual([agrees(changed, 8), agrees(changed, 5)], [false, true]);
    const stated = `${WORKING}Hmm, no. The answer is 5.`;
    assert.deepEqual([agrees(stated, 8), agrees(stated, 5)], [false, true]);
  });

  it('is compared without a graph too', () => {
    const trace = { problem: 'Ann has 20 pens and buys 31. How many has she?', reasoning: 'The answer is 51.' };
    const agrees = (response: string) => summaryOf({ ...trace, response }).answersAgree;
    assert.deepEqual([agrees('\\boxed{51}'), agrees('\\boxed{52}')], [true, false]);
  });

  it('neither agrees nor differs unless both have an answer', () => {
    const traces = [{ response: WORKING }, { reasoning: WORKING }, { reasoning: JAM, response: WORKING }];
    assert.deepEqual(
      traces.map((trace) => summary(trace).answersAgree),
      [null, null, null],
    );
  });

  it('has a share of the tokens, which cut-off reasoning does not lower', () => {
    const traces = [{ reasoning: WORKING.repeat(3), response: WORKING }, { reasoning: WORKING }, { response: WORKING }];
    assert.deepEqual(reportOf(traces.map(summary)).series[0]!.overall.mean('responseShare'), { value: 0.25, n: 1 });
  });

  it('skips a total, unless it holds only the answer', () => {
    const skipped = (response: string) => summary({ reasoning: WORKING, response }).skippedTotals;
    const responses = [WORKING, JAM + RICE + TEA.replace('C', 'B'), 'The answer is 8.'];
    assert.deepEqual(responses.map(skipped), [0, 1, null]);
  });
});

describe('parameters used before they are defined', () => {
  const early = (response: string) => summary({ response }).usedEarly;
  const FORWARD = "Define Lidl's Rice as B; B = 2 + Aldi's Jam = 2 + 4 = 6.\n";

  it('are named in a step, by name or by letter, and get a value later', () =>
    assert.deepEqual([early(FORWARD + JAM + JAM), early(RICE + JAM), early(RICE + JAM + TEA + TOTAL)], [1, 1, 2]));

  it('are not those in order, never defined, or after an answer given up front', () =>
    assert.deepEqual([early(WORKING), early(FORWARD), early(`Aldi's Tea is 8.\n${WORKING}`)], [0, 0, 0]));

  it('are unknown without a graph', () =>
    assert.equal(summaryOf({ problem: 'What is 2 + 3?', response: '2 + 3 = 5' }).usedEarly, null));
});

describe('structure graph', () => {
  const layersOf = (problem: string) => structureOf(readProblem(problem, { modulus: 10 }).graph!, problem);

  it('names its layers from the background, or else from totals', () => {
    const sorted = (problem: string) => layersOf(problem).map(({ name, items }) => [name, ...items.toSorted()]);
    const products = ['Product', 'Jam', 'Rice', 'Tea'];
    assert.deepEqual(sorted(BACKGROUND + STATEMENTS), [['Supermarket', 'Aldi', 'Lidl'], products]);
    const chain =
      "The number of each Elm's Aldi is 4. The number of each Aldi's Jam is 2. The number of each Jam's Salt is 3. " +
      'How many Ingredient does Elm have?';
    assert.deepEqual(sorted(chain), [
      [null, 'Elm'],
      ['Supermarket', 'Aldi'],
      ['Product', 'Jam'],
      ['Ingredient', 'Salt'],
    ]);
  });

  it('names a layer by what a total in prose counts', () => {
    const problem =
      'The number of adult fox in Oak Wood equals 4. The number of adult owl in Oak Wood equals 2. ' +
      'The number of adult owl in Elm Wood equals 3. What is the total number of adult animals in Oak Wood?';
    assert.deepEqual(
      layersOf(problem).map(({ name }) => name),
      [null, 'adult animals'],
    );
  });

  it('is empty where parameters have bare names', () =>
    assert.deepEqual(layersOf('A = 2, B = A + 3, what is the value of B?'), []));

  it('puts the item of each generated parameter one layer below its owner, and one category in a layer', () => {
    for (const { problem } of generateProblems({ ops: [2, 8, 20], perOp: 30, seed: 1, modulus: 10 })) {
      const layers = layersOf(problem);
      const depthOf = (item: string) => layers.findIndex(({ items }) => items.includes(item));
      for (const { kind, owner, item } of readProblem(problem, { modulus: 10 }).graph!.parameters)
        if (kind === 'stated') assert.equal(depthOf(item), depthOf(owner) + 1, problem);
      for (const { name } of layers) assert.match(name ?? '', /^\w+$/, problem);
    }
  });
});
