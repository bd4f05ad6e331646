import assert from 'node:assert/strict';
import { Connection } from '../../../src/evaluation/client/connection';
import { keyFromEnvironment, normalizeBaseUrl, OPENAI_URL } from '../../../src/evaluation/client/endpoint';
import { ModelClient, type Attempt } from '../../../src/evaluation/client/model-client';
import { LONGEST_REPLY } from '../../../src/evaluation/client/reply';
import {
  chunk,
  endlessly,
  inTurn,
  json,
  ModelServer,
  saying,
  sendEvents,
  streaming,
  type Responder,
} from '../../support/model-server';

const KEY = 'test-key-123';
const signal = new AbortController().signal;
const stop = chunk({}, 'stop');
const replyOf = (attempt: Attempt) => ('reply' in attempt ? attempt.reply : assert.fail(attempt.failure));
const failureOf = (attempt: Attempt) => ('failure' in attempt ? attempt.failure : assert.fail('It did not fail.'));

describe('the model client', () => {
  let server: ModelServer;
  beforeEach(async () => (server = await ModelServer.start()));
  afterEach(() => server.close());

  function connect(respond: Responder, stallMs = 20_000): ModelClient {
    server.respond = respond;
    const request = { model: 'm', temperature: 0, max_tokens: 50 };
    return new ModelClient(new Connection({ baseUrl: server.baseUrl, apiKey: KEY }), request, {
      retries: 2,
      backoffMs: 1,
      stallMs,
    });
  }
  const ask = (respond: Responder) => connect(respond).ask('Q', { signal });

  const thinking = (text: string) => ({ content: [{ type: 'thinking', thinking: [{ type: 'text', text }] }] });
  const whole = { choices: [{ message: { reasoning: 'ab', content: 'c' }, finish_reason: 'stop' }] };
  const shapes: Record<string, Responder> = {
    reasoning_content: streaming(
      chunk({ reasoning_content: 'a', content: null }),
      ': keep-alive',
      chunk({ reasoning_content: 'b' }),
      chunk({ content: 'c' }, 'stop'),
    ),
    'reasoning, after a chunk with no choices': streaming(
      { choices: [] },
      chunk({ reasoning: 'ab', reasoning_details: [{ text: 'ab' }] }),
      chunk({ content: 'c' }),
      stop,
    ),
    'both names at once': streaming(chunk({ reasoning: 'ab', reasoning_content: 'ab' }), chunk({ content: 'c' }), stop),
    'a field, repeated between tags': streaming(
      chunk({ reasoning_content: 'ab', content: '<think>ab</think>\nc' }),
      stop,
    ),
    'content parts': streaming(
      chunk(thinking('a')),
      chunk(thinking('b')),
      chunk({ content: [{ type: 'text', text: 'c' }] }),
      stop,
    ),
    'a body that is not streamed, after blank lines': json(200, `\n\n${JSON.stringify(whole)}`),
  };
  for (const [name, respond] of Object.entries(shapes)) {
    it(`reads reasoning from ${name}`, async () => {
      assert.deepEqual(replyOf(await ask(respond)), { reasoning: 'ab', response: 'c', finish: 'stop' });
    });
  }

  it('counts reasoning tokens that the server leaves out of the completion, and no others', async () => {
    for (const [total, expected] of [
      [42, 32],
      [12, 2],
    ]) {
      const usage = {
        prompt_tokens: 10,
        completion_tokens: 2,
        total_tokens: total,
        completion_tokens_details: { reasoning_tokens: 30 },
      };
      assert.equal(replyOf(await ask(streaming(stop, { choices: [], usage }))).usage?.completion_tokens, expected);
    }
  });

  it('keeps a reply that hit the token limit, even where an error follows', async () => {
    const reply = replyOf(
      await ask(streaming(chunk({ content: 'c' }, 'length'), { error: { code: 400, message: 'Limit' } })),
    );
    assert.deepEqual([reply.response, reply.finish], ['c', 'length']);
  });

  const half = chunk({ content: 'half' });
  const passing: Record<string, Responder> = {
    'a rate limit': json(429, { error: { message: 'Slow down' } }),
    'a server error that is not JSON': json(502, 'Bad gateway'),
    'an error body under HTTP 200': json(200, { error: { code: 503, message: 'Busy' } }),
    'blank lines and no body': json(200, '\n\n'),
    'an error in mid-stream': streaming(half, { error: { message: 'Overloaded' } }),
    "llama.cpp's error line": streaming(half, 'error: {"code":500}'),
    'a stream with no finish reason': streaming(half),
    'a finish reason that is an error': streaming(half, chunk({}, 'error')),
    'a dropped connection': (response) => response.write(': ping\n\n', () => response.destroy()),
  };
  for (const [name, respond] of Object.entries(passing)) {
    it(`tries again after ${name}`, async () => {
      assert.equal(replyOf(await ask(inTurn(respond, saying('whole')))).response, 'whole');
      assert.equal(failureOf(await ask(respond)).kind, 'passing');
      assert.equal(server.received.length, 2 + 3);
    });
  }

  it('sends again at once, and at no cost in retries, where the connection was closed before any reply', async () => {
    server.respond = inTurn((response) => response.destroy(), saying('whole'));
    const client = new ModelClient(new Connection(server), { model: 'm' }, { retries: 0 });
    assert.equal(replyOf(await client.ask('Q', { signal })).response, 'whole');
  });

  it('gives up on a stream that stalls', async () => {
    const attempt = await connect((response) => sendEvents(response, half), 40).ask('Q', { signal });
    assert.match(failureOf(attempt).message, /sent nothing/);
  });

  it('waits as long as Retry-After says, and stops where that is hours', async () => {
    const limited = (after: string) => json(429, { error: { message: 'Later' } }, { 'retry-after': after });
    server.respond = limited('120');
    const cancel = new AbortController();
    const client = new ModelClient(new Connection(server), { model: 'm' }, {}, (notice) => cancel.abort(notice));
    await assert.rejects(client.ask('Q', cancel), { name: 'AbortError' });
    assert.match(cancel.signal.reason, /again in 120 s/);
    assert.equal(failureOf(await ask(limited(new Date(Date.now() + 7.2e6).toUTCString()))).kind, 'fatal');
  });

  it('never passes off a cancelled stream as a reply', async () => {
    const cancel = new AbortController();
    const asking = connect((response) => sendEvents(response, half)).ask('Q', {
      signal: cancel.signal,
      onProgress: () => cancel.abort(),
    });
    await assert.rejects(asking, { name: 'AbortError' });
  });

  const fatal: [string, Responder, RegExp][] = [
    ['a bad key', json(401, { error: { message: `Wrong key ${KEY}` } }), /refused the API key.*Wrong key \[key\]/],
    [
      "Gemini's bad key",
      json(400, [{ error: { code: 400, message: 'API key not valid. Please pass a valid API key.' } }]),
      /refused the API key.*400 API key not valid/,
    ],
    ['a key that may not use the model', json(403, { error: { message: 'No access' } }), /denied.*may use this model/],
    ['a proxy that wants a password', json(407, ''), /proxy/],
    ['an empty quota', json(429, { error: { message: 'No', code: 'insufficient_quota' } }), /out of credit/],
    ['no credit, under HTTP 200', streaming({ error: { code: 402, message: 'No' } }), /out of credit/],
    ['an unknown model', json(404, { object: 'error', message: 'No `m` here' }), /no such model.*No `m` here/],
    ['an unknown model, under 400', json(400, { error: { message: 'Model Not Exist' } }), /no such model/],
    ['a redirect', json(307, '', { location: '/elsewhere' }), /redirects/],
    ['a web page', json(200, '<html>', { 'content-type': 'text/html' }), /web page/],
  ];
  for (const [name, respond, message] of fatal) {
    it(`stops at once on ${name}`, async () => {
      const failure = failureOf(await ask(respond));
      assert.deepEqual([failure.kind, server.received.length], ['fatal', 1]);
      assert.match(failure.message, message);
    });
  }

  it('stops at once where the server is not running', async () => {
    const gone = await ModelServer.start();
    await gone.close();
    const failure = failureOf(await new ModelClient(new Connection(gone), { model: 'm' }).ask('Q', { signal }));
    assert.equal(failure.kind, 'fatal');
    assert.match(failure.message, /Cannot reach/);
  });

  it('adapts to a model that rejects temperature and max_tokens, and tells what it sent', async () => {
    const client = connect((response, { body }) => {
      const param = ['max_tokens', 'temperature'].find((name) => name in body);
      (param ? json(400, { error: { message: 'Unsupported parameter', param } }) : saying('ok'))(response);
    });
    const attempts = await Promise.all([1, 2, 3].map(() => client.ask('Q', { signal })));
    const sent = { model: 'm', max_completion_tokens: 50, stream: true, stream_options: { include_usage: true } };
    for (const attempt of attempts) assert.deepEqual([attempt.request, replyOf(attempt).response], [sent, 'ok']);
    const before = server.received.length;
    await client.ask('Q', { signal });
    assert.equal(server.received.length, before + 1);
  });

  const mustVerify = { message: 'Your organization must be verified to stream this model.', param: 'stream' };
  const onlyOne = { message: '`temperature` may only be set to 1 when thinking is enabled.', param: null };
  const throughOpenRouter = (error: object) => ({
    message: 'Provider returned error',
    metadata: { raw: JSON.stringify({ error }) },
  });
  const refusals: [server: string, field: string, error: object, stillSent: string][] = [
    ['OpenAI', 'stream', mustVerify, 'model temperature max_tokens'],
    ['OpenAI, through OpenRouter,', 'stream', throughOpenRouter(mustVerify), 'model temperature max_tokens'],
    ['Anthropic', 'temperature', onlyOne, 'model max_tokens stream stream_options'],
  ];
  for (const [name, field, error, stillSent] of refusals) {
    it(`asks without ${field} where ${name} refuses it`, async () => {
      const attempt = await ask((response, { body }) =>
        (field in body ? json(400, { error }) : json(200, whole))(response),
      );
      assert.deepEqual([replyOf(attempt).response, Object.keys(attempt.request).join(' ')], ['c', stillSent]);
    });
  }

  it('takes a flagged input for a failure of that request alone', async () => {
    const error = { code: 403, message: 'Refused', metadata: { reasons: ['violence'], flagged_input: 'Q' } };
    for (const respond of [json(403, { error }), streaming({ error })]) {
      assert.equal(failureOf(await ask(respond)).kind, 'rejected');
    }
    assert.equal(server.received.length, 2);
  });

  it('does not pass off what a content filter left as a reply, and keeps the fragment', async () => {
    const failure = failureOf(await ask(streaming(half, chunk({}, 'content_filter'))));
    assert.deepEqual([failure.kind, failure.details.fragment, server.received.length], ['rejected', 'half', 1]);
  });

  const words = 'and so on '.repeat(5000);
  const opening = '{"choices":[{"delta":{"content":"';
  const floods: Record<string, Responder> = {
    'an endless stream': endlessly('text/event-stream', '', `data: ${JSON.stringify(chunk({ content: words }))}\n\n`),
    'an endless event': endlessly('text/event-stream', `data: ${opening}`, words),
    'an endless body': endlessly('application/json', opening, words),
    'a whole reply that is too long': saying(words.repeat(100)),
  };
  for (const [name, respond] of Object.entries(floods)) {
    it(`keeps the start of ${name}, as truncated`, async () => {
      const { response, finish } = replyOf(await ask(respond));
      assert.deepEqual([response.length, response.slice(0, 9), finish], [LONGEST_REPLY, 'and so on', 'length']);
    });
  }

  it('gives up on a server that sends without end and says nothing', async () => {
    assert.match(failureOf(await ask(endlessly('text/event-stream', '', `: ${words}\n\n`))).message, /without end/);
    const endlessError: Responder = (response) =>
      endlessly('text/plain', '', words)(Object.assign(response, { statusCode: 400 }));
    assert.match(failureOf(await ask(endlessError)).message, /^400 and so on.{300,400}$/);
  });

  it('does not wait for a server that leaves the connection open after its last event', async () => {
    const client = connect((response) => sendEvents(response, half, stop, 'data: [DONE]'), Infinity);
    assert.equal(replyOf(await client.ask('Q', { signal })).response, 'half');
  });

  it('lists models, and takes nothing else for a list', async () => {
    const list = (respond: Responder) => ((server.respond = respond), new Connection(server).listModels(signal));
    assert.deepEqual(await list(json(200, { data: [{ id: 'b' }, { id: 'a' }] })), ['a', 'b']);
    assert.deepEqual(await list(json(200, [{ id: 'a' }, null])), ['a']);
    await assert.rejects(list(json(200, '<html>', { 'content-type': 'text/html' })), /web page/);
    await assert.rejects(list(json(200, { status: 'ok' })), /no list of models/);
  });

  it('keeps a field whose value is merely out of range', async () => {
    const attempt = await ask(json(400, { error: { message: 'max_tokens is too large', param: 'max_tokens' } }));
    assert.deepEqual(
      [failureOf(attempt).kind, attempt.request.max_tokens, server.received.length],
      ['rejected', 50, 1],
    );
  });
});

describe('an endpoint', () => {
  it('gets OPENAI_API_KEY only if it is OpenAI', () => {
    const environment = { OPENAI_API_KEY: 'a', OTHER: ' b\n', BROKEN: 'c\nd' };
    assert.equal(keyFromEnvironment(OPENAI_URL, undefined, environment), 'a');
    for (const url of ['http://api.openai.com/v1', 'https://api.openai.com.example/v1']) {
      assert.equal(keyFromEnvironment(url, undefined, environment), undefined);
    }
    assert.equal(keyFromEnvironment(OPENAI_URL, 'OTHER', environment), 'b');
    assert.throws(() => keyFromEnvironment(OPENAI_URL, 'UNSET', environment), /not set/);
    assert.throws(() => keyFromEnvironment(OPENAI_URL, 'BROKEN', environment), /line break/);
  });

  it('has one spelling, with no secret in it', () => {
    assert.equal(normalizeBaseUrl(' HTTPS://Example.com:443/v1/chat/completions/'), 'https://example.com/v1');
    for (const url of ['localhost:8000', 'https://me:secret@example.com', 'https://example.com?key=secret']) {
      assert.throws(() => normalizeBaseUrl(url), /^(?!.*secret).*base URL/);
    }
  });
});
