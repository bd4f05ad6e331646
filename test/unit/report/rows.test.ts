import assert from 'node:assert/strict';
import fc from 'fast-check';
import { filterRows, type Filter } from '../../../src/report/filter';
import { packRows, unpackRows } from '../../../src/report/packed-rows';
import { sortRows } from '../../../src/report/sort';
import { cellsOf, stripOfSteps } from '../../../src/report/strip';
import type { Step } from '../../../src/trace/analysis';
import { byOp, datasetOf, summaries, times } from './summaries';

describe('rows', () => {
  it('meet every condition of a filter', () => {
    const rows = datasetOf([
      { lucky: true },
      { op: null, missing: 1 },
      { outcome: 'wrong', missing: 2 },
      { goldConflict: true },
    ]).rows();
    const listed = (filter: Filter) => filterRows(rows, filter, byOp).map(({ index }) => index);
    assert.deepEqual(listed({ trait: 'missing' }), [1, 2]);
    assert.deepEqual(listed({ trait: 'missing', outcome: 'correct' }), [1]);
    assert.deepEqual(listed({ group: null }), [1]);
    assert.deepEqual(listed({ trait: 'lucky' }), [0]);
    assert.deepEqual(listed({ trait: 'goldConflict' }), [3]);
  });

  it('sort as a stable comparison sort would, with unknown values last', () => {
    const property = fc.property(fc.array(fc.option(fc.nat(12))), fc.boolean(), (counts, descending) => {
      const rows = datasetOf(counts.map((tokens) => ({ tokens }))).rows();
      const rank = (tokens: number | null) => (tokens === null ? 99 : descending ? -tokens : tokens);
      assert.deepEqual(
        sortRows(rows, { by: 'tokens', descending }, byOp),
        rows.toSorted((a, b) => rank(a.summary.tokens) - rank(b.summary.tokens)),
      );
    });
    fc.assert(property, { seed: 1 });
  });

  it('survive packing and JSON', () => {
    const rows = summaries([
      { id: 7, wasted: 1 / 3 },
      { id: '</script>', model: null },
    ]);
    assert.deepEqual(unpackRows(JSON.parse(JSON.stringify(packRows(rows)))), rows);
    assert.deepEqual(unpackRows(packRows([])), []);
  });

  it('show a lone wrong step in the strip of a long trace', () => {
    const steps = times(1000, { role: 'repeat', check: 'right' } as Step).with(512, {
      role: 'necessary',
      check: 'wrong',
    } as Step);
    assert.deepEqual(cellsOf(stripOfSteps(steps)), times(40, 'repeat').with(20, 'wrong'));
  });
});
