import assert from 'node:assert/strict';
import { formatFigures, labelledTraces, scoreTraces } from '../../support/labelled-traces';

describe('model-written traces', () => {
  const FLOORS = { stepF1: 0.97, firstError: 0.9, noFalseBlame: 0.97, missing: 0.88, answer: 0.97 };
  for (const file of ['tuning', 'held-out'] as const) {
    it(`agree with their labels in ${file}.jsonl`, () => {
      const figures = scoreTraces(labelledTraces(file));
      console.log(`      ${formatFigures(figures)}`);
      assert.deepEqual(
        Object.entries(figures).filter(([name, figure]) => figure < FLOORS[name as keyof typeof FLOORS]),
        [],
      );
    });
  }
});
