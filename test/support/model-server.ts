import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http';
import { createServer as createSecureServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  prompt: string;
}

/** `count` is how many requests came before this one. */
export type Responder = (response: ServerResponse, request: Received, count: number) => unknown;

/** An OpenAI-compatible server on loopback, which answers as the test says. */
export class ModelServer {
  readonly received: Received[] = [];
  baseUrl = '';
  port = 0;
  private readonly server: Server;

  private constructor(
    public respond: Responder,
    tls?: ServerOptions,
  ) {
    this.server = tls ? createSecureServer(tls) : createServer();
    this.server.on('request', async (request: IncomingMessage, response: ServerResponse) => {
      const body = JSON.parse((await text(request).catch(() => '')) || '{}');
      const received = { path: request.url!, headers: request.headers, body, prompt: body.messages?.[0].content ?? '' };
      this.respond(response, received, this.received.push(received) - 1);
    });
  }

  static async start(respond: Responder = saying('The answer is 3.'), tls?: ServerOptions): Promise<ModelServer> {
    const started = new ModelServer(respond, tls);
    await once(started.server.listen(0, '127.0.0.1'), 'listening');
    started.port = (started.server.address() as AddressInfo).port;
    started.baseUrl = `${tls ? 'https' : 'http'}://127.0.0.1:${started.port}/v1`;
    return started;
  }

  async close(): Promise<void> {
    this.server.close();
    this.server.closeAllConnections();
    await once(this.server, 'close');
  }
}

export function chunk(delta: object, finish: string | null = null): object {
  return { object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason: finish }] };
}

/** An object becomes a data line, and a string goes out as it is. */
export function sendEvents(response: ServerResponse, ...events: (object | string)[]): void {
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(
    events.map((event) => `${typeof event === 'string' ? event : `data: ${JSON.stringify(event)}`}\n\n`).join(''),
  );
}

export function streaming(...events: (object | string)[]): (response: ServerResponse) => void {
  return (response) => {
    sendEvents(response, ...events, 'data: [DONE]');
    response.end();
  };
}

export function saying(content: string): (response: ServerResponse) => void {
  const usage = { prompt_tokens: 20, completion_tokens: 5, total_tokens: 25 };
  return streaming(chunk({ role: 'assistant', content }), chunk({}, 'stop'), { choices: [], usage });
}

export function json(status: number, body: object | string, headers = {}): (response: ServerResponse) => void {
  return (response) => {
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  };
}

/** Sends `start`, and then `piece` for as long as the client listens. */
export function endlessly(type: string, start: string, piece: string): (response: ServerResponse) => void {
  return (response) => {
    const pour = () => response.write(piece, (error) => error || setImmediate(pour));
    response.setHeader('content-type', type).write(start, pour);
  };
}

/** Each responder answers one request, and the last answers all the rest. */
export function inTurn(...responders: Responder[]): Responder {
  let turn = 0;
  return (...request) => responders[Math.min(turn++, responders.length - 1)]!(...request);
}
