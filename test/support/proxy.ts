import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';

/** A reserved name that no resolver knows, so that only the proxy can reach it. */
export const PROXIED_HOST = 'models.test';

/** An HTTP proxy on loopback, which takes every request to one loopback port. */
export class Proxy {
  /** The target and the headers of each request, as the proxy could read them. */
  readonly seen: string[] = [];
  host = '';
  private readonly server = createServer();

  static async start(port: number): Promise<Proxy> {
    const proxy = new Proxy();
    const target = { host: '127.0.0.1', port };
    const ignore = () => undefined;
    proxy.server.on('request', (request, response) => {
      const { method, url = '', headers } = request;
      proxy.seen.push(`${method} ${url} ${JSON.stringify(headers)}`);
      const onward = forward({ ...target, method, headers, path: new URL(url).pathname }, (answer) =>
        pipeline(answer, response.writeHead(answer.statusCode!, answer.headers), ignore),
      );
      pipeline(request, onward, ignore);
    });
    proxy.server.on('connect', ({ url, headers }, socket) => {
      proxy.seen.push(`CONNECT ${url} ${JSON.stringify(headers)}`);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connect(target), socket, ignore);
    });
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    proxy.host = `127.0.0.1:${(proxy.server.address() as AddressInfo).port}`;
    return proxy;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
