import assert from 'node:assert/strict';
import { labelOf } from '../../../src/evaluation/model';
import { ModelStore } from '../../../src/extension/models/model-store';

describe('the models that 0.1.0 saved', () => {
  it('get a name each where two servers share one, and keep it', async () => {
    let saved: unknown = [
      { name: 'qwen3', baseUrl: 'http://localhost:11434/v1' },
      { name: 'qwen3', baseUrl: 'http://localhost:8000/v1' },
      { name: 'other', baseUrl: 'http://localhost:8000/v1' },
    ];
    const globalState = { get: () => saved, update: async (_: string, value: unknown) => void (saved = value) };
    const store = new ModelStore({ globalState } as never);
    assert.deepEqual(store.models.map(labelOf), ['qwen3 at localhost:11434', 'qwen3 at localhost:8000', 'other']);
    await store.remove(store.models[1]!);
    assert.deepEqual(store.models.map(labelOf), ['qwen3 at localhost:11434', 'other']);
  });
});
