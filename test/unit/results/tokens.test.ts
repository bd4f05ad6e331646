import assert from 'node:assert/strict';
import { countTokens } from 'gpt-tokenizer/encoding/cl100k_base';
import { estimateTokens } from '../../../src/results/tokens';
import { simulateSweep } from '../../support/simulated-sweep';

describe('token estimates', () => {
  const responses = simulateSweep([20], 10).map(({ response }) => response);

  it("are the tokenizer's count for a trace of ordinary length", () => {
    for (const response of responses) assert.equal(estimateTokens({ problem: '', response }), countTokens(response));
  });

  it('are close to it for a long one, reasoning included', () => {
    const reasoning = responses.join('\n');
    const ratio = estimateTokens({ problem: '', reasoning })! / countTokens(reasoning);
    assert.ok(reasoning.length > 20_000 && Math.abs(ratio - 1) < 0.05, `${ratio}`);
  });

  it('cope with a word of a megabyte', () => {
    assert.equal(estimateTokens({ problem: '', response: 'a'.repeat(2 ** 20) }), 2 ** 20 / 8);
  });
});
