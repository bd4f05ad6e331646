import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateProblems } from '../../../src/problem/generator/generate';
import { recordJsonSchema, recordSchema } from '../../../src/records/record-schema';

describe('the record schema', () => {
  it('is what the docs publish (to update: cotlens schema > docs/record.schema.json)', () => {
    const published = JSON.parse(readFileSync(join(__dirname, '../../../docs/record.schema.json'), 'utf8'));
    assert.deepEqual(published, JSON.parse(JSON.stringify(recordJsonSchema())));
  });

  it('describes every field of a generated problem', () => {
    const [problem] = generateProblems({ ops: [4], perOp: 1, seed: 1, modulus: 10 });
    recordSchema.parse(problem);
    assert.deepEqual(
      Object.keys(problem!).filter((field) => !(field in recordSchema.shape)),
      [],
    );
  });
});
