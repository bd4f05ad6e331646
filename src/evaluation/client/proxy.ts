import { BlockList, isIP } from 'node:net';
import type { Endpoint } from './endpoint';

/** No proxy can reach this machine's own servers. */
const LOOPBACK = ['localhost', '127.0.0.0/8', '0.0.0.0', '::1'];

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` give this endpoint. Lower-case names win, as in curl. */
export function proxyFromEnvironment({ baseUrl, apiKey }: Endpoint, environment: NodeJS.ProcessEnv): URL | undefined {
  const read = (name: string) => (environment[name.toLowerCase()] || environment[name] || '').trim();
  const url = new URL(baseUrl);
  const isSecure = url.protocol === 'https:';
  const variable = isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const text = read(variable);
  const exceptions = [...LOOPBACK, ...read('NO_PROXY').split(/[,\s]+/)];
  // Without TLS the proxy would read the key.
  if (!text || (apiKey && !isSecure) || exceptions.some((exception) => covers(exception, url))) return undefined;

  const spelled = text.includes('://') ? text : `http://${text}`;
  if (/^https?:/i.test(spelled) && URL.canParse(spelled)) return new URL(spelled);
  // The value is not repeated, since it may hold a password.
  throw new Error(`${variable} must name an HTTP proxy, as in http://proxy:3128. To go direct, use NO_PROXY.`);
}

/** An exception is `*`, a range of addresses, or a host or a domain with perhaps a port. */
function covers(exception: string, url: URL): boolean {
  const host = withoutBrackets(url.hostname);
  if (exception === '*') return true;
  if (exception.includes('/')) return isInRange(host, exception);
  const [, name = '', port] = /^(.*?)(?::(\d+))?$/.exec(isIP(exception) === 6 ? `[${exception}]` : exception) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const domain = withoutBrackets(name.toLowerCase()).replace(/^\*?\./, '');
  return domain !== '' && `.${host}`.endsWith(`.${domain}`);
}

function isInRange(host: string, range: string): boolean {
  const [network = '', prefix = ''] = range.split('/');
  const family = isIP(host) === 6 ? 'ipv6' : 'ipv4';
  if (!isIP(host) || isIP(network) !== isIP(host) || !/^\d+$/.test(prefix)) return false;
  const addresses = new BlockList();
  addresses.addSubnet(network, Math.min(Number(prefix), family === 'ipv6' ? 128 : 32), family);
  return addresses.check(host, family);
}

function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1');
}
