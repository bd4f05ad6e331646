import * as http from 'node:http';
import * as https from 'node:https';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { Endpoint } from './endpoint';

/** Resolves with the response's head. With a body the request is a POST. */
export type Send = (path: string, body: object | undefined, signal: AbortSignal) => Promise<http.IncomingMessage>;

const CONNECT_MS = 20_000;

/**
 * Uses Node's own client, since `fetch` gives up after 300 s of silence and VS Code replaces the dispatcher that could
 * lift that. VS Code applies its proxy and certificate settings to this client too. It follows no redirect.
 */
export function sender({ baseUrl, apiKey, proxy }: Endpoint): Send {
  const isSecure = baseUrl.startsWith('https:');
  const agent = proxy && (isSecure ? new HttpsProxyAgent(proxy, { keepAlive: true }) : new HttpProxyAgent(proxy));
  const headers = {
    'content-type': 'application/json',
    'accept-encoding': 'identity',
    'user-agent': 'cot-lens',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };

  const sendOnce: Send = (path, body, signal) =>
    new Promise((resolve, reject) => {
      const options = { method: body ? 'POST' : 'GET', headers, agent, signal };
      const request = (isSecure ? https : http).request(baseUrl + path, options, resolve).on('error', reject);
      limitConnecting(request, reject);
      request.end(body && JSON.stringify(body));
    });

  // llama.cpp closes a kept-alive connection after each stream, often just as the next request goes out on it.
  return (...request) =>
    sendOnce(...request).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ECONNRESET' && error.code !== 'EPIPE') throw error;
      return sendOnce(...request);
    });
}

/** A host that drops packets would otherwise pass, for minutes, for a server that is busy. */
function limitConnecting(request: http.ClientRequest, reject: (error: Error) => void): void {
  const timer = setTimeout(() => {
    reject(
      Object.assign(new Error(`No connection in ${CONNECT_MS / 1000} s`), { code: 'ETIMEDOUT', syscall: 'connect' }),
    );
    request.destroy();
  }, CONNECT_MS);
  const clear = () => clearTimeout(timer);
  request.once('close', clear).once('error', clear);
  request.once('socket', (socket) => (socket.connecting ? socket.once('connect', clear) : clear()));
}
