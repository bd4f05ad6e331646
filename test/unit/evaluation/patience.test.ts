import assert from 'node:assert/strict';
import type { ServerResponse } from 'node:http';
import FakeTimers from '@sinonjs/fake-timers';
import { Connection } from '../../../src/evaluation/client/connection';
import { DEFAULT_PATIENCE } from '../../../src/evaluation/client/patience';
import { chunk, ModelServer, saying, sendEvents } from '../../support/model-server';

const MINUTE = 60_000;

/** The server and its sockets are real, and only the clock is moved by hand. */
describe('waiting for a server, with the default timeout of ten minutes', () => {
  let server: ModelServer;
  let connection: Connection;
  let clock: FakeTimers.Clock;
  beforeEach(async () => {
    server = await ModelServer.start();
    connection = new Connection(server);
    clock = FakeTimers.install({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  });
  afterEach(() => {
    clock.uninstall();
    return server.close();
  });

  /** Resolves once the server has the request. */
  async function ask() {
    const arrived = new Promise<ServerResponse>((resolve) => (server.respond = resolve));
    let heard = (): void => undefined;
    const listener = { signal: new AbortController().signal, onProgress: () => heard() };
    const ending = connection.requestReply({}, DEFAULT_PATIENCE.stallMs, listener).then(
      ({ response }) => response,
      ({ message }: Error) => message,
    );
    const response = await arrived;
    return {
      ending,
      send: (event: object | string) =>
        new Promise<void>((resolve) => {
          heard = resolve;
          sendEvents(response, event);
        }),
      finish: () => (saying('whole')(response), ending),
    };
  }

  it('outlasts five minutes of silence, before the reply and within it', async () => {
    const request = await ask();
    clock.tick(9 * MINUTE);
    await request.send(chunk({ content: 'the ' }));
    clock.tick(9 * MINUTE);
    assert.equal(await request.finish(), 'the whole');
  });

  it('takes keep-alive comments for signs of life', async () => {
    const request = await ask();
    for (let count = 0; count < 5; count++) {
      await request.send(': keep-alive');
      clock.tick(6 * MINUTE);
    }
    assert.equal(await request.finish(), 'whole');
  });

  it('lets a request wait in a queue for as long as the server works on another', async () => {
    const [served, queued] = [await ask(), await ask()];
    for (let count = 0; count < 10; count++) {
      await served.send(chunk({ content: '.' }));
      clock.tick(6 * MINUTE);
    }
    assert.equal(await queued.finish(), 'whole');
  });

  it('gives up on a reply that has begun and stalls, and on a queue that does not move', async () => {
    const [served, stalled, queued] = [await ask(), await ask(), await ask()];
    await stalled.send(chunk({ content: 'half' }));
    clock.tick(6 * MINUTE);
    await served.send(chunk({ content: '.' }));
    clock.tick(6 * MINUTE);
    assert.equal(await stalled.ending, 'The server sent nothing for 600 s.');
    clock.tick(6 * MINUTE);
    assert.equal(await queued.ending, 'The server sent nothing for 600 s.');
  });
});
