import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reduce } from '../../../src/problem/value';
import { analyze } from '../../../src/trace/analyze';

function score(file: string) {
  const rows = readFileSync(join(__dirname, '../../fixtures/traces', file), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const total = { hits: 0, misses: 0, firstError: 0, missing: 0, answer: 0 };
  for (const { labels, ...record } of rows) {
    const { graph, steps, missing, firstError, answer } = analyze(record);
    const found = new Set(
      steps.map(({ parameter, value }) => String([parameter!.name, reduce(value, record.modulus)])),
    );
    const [required, optional] = [labels.steps, labels.optional].map((pairs) => new Set<string>(pairs.map(String)));
    for (const pair of required!) total[found.has(pair) ? 'hits' : 'misses']++;
    for (const pair of found) if (!required!.has(pair) && !optional!.has(pair)) total.misses++;

    const labelled = (pairs: string[][], name: string) => pairs.some(([parameter]) => parameter === name);
    const agrees = graph!.needed.every(
      ({ name }) =>
        missing.some((each) => each.name === name) !== labelled(labels.steps, name) ||
        (labelled(labels.optional, name) && !labelled(labels.steps, name)),
    );
    total.missing += Number(agrees);
    total.firstError += Number(labels.firstError.includes(steps[firstError?.step ?? -1]?.parameter?.name ?? null));
    total.answer += Number(answer === labels.answer);
  }
  const { hits, misses, firstError, missing, answer } = total;
  return {
    stepF1: (2 * hits) / (2 * hits + misses),
    firstError: firstError / rows.length,
    missing: missing / rows.length,
    answer: answer / rows.length,
  };
}

describe('model-written traces', () => {
  const FLOORS = { stepF1: 0.95, firstError: 0.9, missing: 0.85, answer: 0.97 };
  for (const file of ['tuning.jsonl', 'held-out.jsonl']) {
    it(`agree with their labels in ${file}`, () => {
      const figures = Object.entries(score(file));
      console.log(`      ${figures.map(([name, figure]) => `${name} ${figure.toFixed(3)}`).join(', ')}`);
      assert.deepEqual(
        figures.filter(([name, figure]) => figure < FLOORS[name as keyof typeof FLOORS]),
        [],
      );
    });
  }
});
