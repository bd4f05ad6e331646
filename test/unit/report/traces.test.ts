import assert from 'node:assert/strict';
import { pictureOf } from '../../../src/report/graph-picture';
import { cellsOf } from '../../../src/report/strip';
import { analyze } from '../../../src/trace/analyze';
import type { TraceRecord } from '../../../src/trace/record';
import { attempt, JAM } from '../../support/shelf';
import { simulateSweep } from '../../support/simulated-sweep';
import { summaryOf } from './summaries';

const problem = 'A = 2, B = A + 3, C = B + 1, D = C + 1, E = 7, F = 8, what is the value of D?';

const pictureFor = (record: TraceRecord) => pictureOf({ record, analysis: analyze(record) });

function picture(response: string) {
  const drawn = pictureFor({ problem, response });
  assert.ok('nodes' in drawn);
  return Object.fromEntries(drawn.nodes.map(({ name, state, step }) => [name, [state, step]]));
}

describe('summary', () => {
  it('counts roles in the part with more steps, and hits in each', () => {
    const summary = summaryOf({
      problem,
      reasoning: 'A = 2.\nE = 7.\nB = 5.\nA = 2.\nC = 6.\nD = 7.',
      response: 'C = 6.\nD = 7.',
    });
    const { necessary, repeat, redundant, reasoningSteps, parameterHit, reasoningHit, responseHit } = summary;
    assert.deepEqual([necessary, repeat, redundant, reasoningSteps], [4, 1, 1, 6]);
    assert.deepEqual([parameterHit, reasoningHit, responseHit], [1, 1, 0.5]);
    assert.deepEqual(cellsOf(summary.strip).slice(0, 4), ['necessary', 'redundant', 'necessary', 'repeat']);
  });

  it('shows passages, and counts no roles, where the steps have none', () => {
    const work = 'We factor the polynomial and compare the coefficients of both sides.\n\n';
    const detour = 'Alternatively, we could substitute a root and see what is left of it.\n\n';
    const { strip, necessary, detourLength, length } = summaryOf({ problem: 'Factor it.', response: work + detour });
    assert.deepEqual([necessary, Math.round((10 * detourLength) / length)], [null, 5]);
    assert.deepEqual([...new Set(cellsOf(strip))], ['work', 'detour']);
    assert.ok(Math.abs(cellsOf(strip).indexOf('detour') - 20) <= 1);
    assert.deepEqual(cellsOf(summaryOf({ problem: 'Factor it.', response: work }).strip), ['work']);
  });

  it('keeps a fault that is not placed apart from an inherited one', () => {
    const { strip } = summaryOf(attempt([JAM, "Top Shelf's Jar = 4 + 8 = 2"], 2));
    assert.deepEqual(cellsOf(strip), ['necessary', 'suspect']);
  });

  it('tells a problem that was not run from an empty response', () => {
    assert.deepEqual([summaryOf({ problem }).attempted, summaryOf({ problem, response: '' }).attempted], [false, true]);
  });

  it('knows a problem inside another prompt, and tells problems apart', () => {
    const keys = (wrap: (text: string) => string) =>
      generated.map(({ problem }) => summaryOf({ problem: wrap(problem), modulus: 10 }).problem);
    const generated = simulateSweep([2, 12], 50, [{ model: 'any', slips: 0, digresses: 0 }]);
    assert.equal(new Set(keys((text) => text)).size, 100);
    assert.deepEqual(
      keys((text) => `Solve this.\r\n\r\n${text.replaceAll('\n', '\r\n')}\r\nThink step by step.`),
      keys((text) => text),
    );
  });
});

describe('graph picture', () => {
  it('marks each parameter, and points at its step', () => {
    assert.deepEqual(picture('A = 2.\nE = 7.\nB = A + 3 = 6.\nC = B + 1 = 7.'), {
      A: ['necessary', 0],
      E: ['redundant', 1],
      B: ['wrong', 2],
      C: ['inherited', 3],
      D: ['missing', null],
      F: ['unused', null],
    });
  });

  it('shows what is only inferred as the text does, and not as missing or inherited', () => {
    const drawn = pictureFor(attempt([JAM, "Top Shelf's Jar = 4 + 8 = 2"], 2));
    assert.ok('nodes' in drawn);
    const stateOf = (name: string) => drawn.nodes.find((node) => node.name === name)?.state;
    assert.deepEqual([stateOf("Top Shelf's Honey"), stateOf("Top Shelf's Jar")], ['mentioned', 'suspect']);
  });

  it('does not blame a slip that the trace corrects', () => {
    assert.deepEqual(picture('A = 2.\nB = A + 3 = 6.\nB = A + 3 = 5.\nB = 5.').B, ['necessary', 2]);
  });

  it('gives a reason where there is no graph', () => {
    assert.ok(
      'reason' in pictureFor({ problem: 'Ann has 2 pens and buys 3. How many has she?', response: '2 + 3 = 5' }),
    );
  });
});
