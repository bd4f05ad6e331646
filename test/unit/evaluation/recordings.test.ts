import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Connection } from '../../../src/evaluation/client/connection';
import { ModelClient } from '../../../src/evaluation/client/model-client';
import { inTurn, json, ModelServer, saying, streaming, type Responder } from '../../support/model-server';

/** Replies recorded from real servers. They are other projects' data, so they lie outside this one, if anywhere. */
const FOLDER = process.env.PROVIDER_RECORDINGS ?? join(__dirname, '../../../../shared/providers');
const NO_REASONING_TEXT = /o3-mini|openai-text|model-router|think-tags/;

function replay(file: string): Responder {
  const text = readFileSync(join(FOLDER, file), 'utf8');
  if (file.endsWith('.sse')) return json(200, text, { 'content-type': 'text/event-stream' });
  if (file.endsWith('.chunks.txt'))
    return streaming(
      ...text
        .trim()
        .split('\n')
        .map((line) => `data: ${line}`),
    );
  if (file.endsWith('.recording.json')) {
    return streaming(...JSON.parse(text).response.body.map((event: { __data__: object }) => event.__data__));
  }
  return json(file.includes('quota') ? 429 : file.includes('error') ? 400 : 200, text);
}

describe('recorded replies', () => {
  if (!existsSync(FOLDER)) return void it('are left out, since neither ../shared nor PROVIDER_RECORDINGS has them');

  let server: ModelServer;
  before(async () => (server = await ModelServer.start()));
  after(() => server.close());

  function ask(respond: Responder) {
    server.respond = respond;
    const client = new ModelClient(
      new Connection(server),
      { model: 'm', temperature: 0, max_tokens: 9 },
      { retries: 0 },
    );
    return client.ask('Q', new AbortController());
  }

  const files = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' });
  const replies = files.filter((name) => /\.(sse|json|chunks\.txt)$/.test(name) && !name.includes('error'));
  for (const file of replies) {
    it(file, async () => {
      const attempt = await ask(replay(file));
      assert.ok('reply' in attempt);
      const { reasoning, response, finish, usage } = attempt.reply;
      assert.equal(finish, 'stop');
      assert.ok(response.length > 0);
      assert.equal(reasoning.length > 20, !NO_REASONING_TEXT.test(file));
      assert.equal(usage!.prompt_tokens! + usage!.completion_tokens!, usage!.total_tokens);
    });
  }

  it('errors', async () => {
    const quota = await ask(replay('openai-azure/insufficient-quota-error.json'));
    assert.equal('failure' in quota && quota.failure.kind, 'fatal');
    const cut = await ask(replay('openrouter/midstream-error.sse'));
    assert.equal('reply' in cut && cut.reply.finish, 'length');
    const refusals = ['legacy-parameter', 'temperature'].map((name) =>
      replay(`openai-azure/reasoning-model-${name}-error.json`),
    );
    const { request } = await ask(inTurn(...refusals, saying('ok')));
    assert.deepEqual(
      [request.max_completion_tokens, request.max_tokens, request.temperature],
      [9, undefined, undefined],
    );
  });
});
