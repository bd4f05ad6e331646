import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { generate } from 'selfsigned';
import { proxyFromEnvironment } from '../../../src/evaluation/client/proxy';
import { ModelServer } from '../../support/model-server';
import { PROXIED_HOST, Proxy } from '../../support/proxy';
import { Terminal } from '../../support/terminal';

describe('cotlens run, behind a proxy and a private authority', () => {
  let terminal: Terminal;
  let server: ModelServer;
  let proxy: Proxy;
  beforeEach(async () => {
    const { cert, private: key } = await generate([{ name: 'commonName', value: PROXIED_HOST }], {
      keyType: 'ec',
      algorithm: 'sha256',
      extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: PROXIED_HOST }] }],
    });
    server = await ModelServer.start(undefined, { cert, key });
    proxy = await Proxy.start(server.port);
    terminal = new Terminal();
    writeFileSync(terminal.path('authority.pem'), cert);
    writeFileSync(terminal.path('p.jsonl'), '{"problem":"What is 1 + 2?"}\n');
  });
  afterEach(() => Promise.all([proxy.close(), terminal.close(), server.close()]));

  function run(baseUrl: string, options: string, env: object) {
    const unset = { https_proxy: '', http_proxy: '', no_proxy: '', NO_PROXY: '', KEY: 'secret-key' };
    return terminal.cotlens(`run p.jsonl --model m --base-url ${baseUrl} -o r.jsonl ${options}`, { ...unset, ...env });
  }
  const runSecurely = (env: object) =>
    run(`https://${PROXIED_HOST}/v1`, '--api-key-env KEY', { HTTPS_PROXY: `http://me:password@${proxy.host}`, ...env });

  it('tunnels through HTTPS_PROXY, which never sees the key', async () => {
    const { status } = await runSecurely({ NODE_EXTRA_CA_CERTS: terminal.path('authority.pem') });
    assert.deepEqual([status, server.received[0]!.headers.authorization], [0, 'Bearer secret-key']);
    assert.match(proxy.seen.join(), /^CONNECT models\.test:443 (?!.*secret)/);
    assert.doesNotMatch(JSON.stringify(server.received) + terminal.read('r.jsonl'), /password|proxy/i);
  });

  it('says that a certificate is not trusted, and how to trust it', async () => {
    const { status, stderr } = await runSecurely({});
    assert.deepEqual([status, server.received.length], [2, 0]);
    assert.match(stderr, /certificate of .* is not trusted.*NODE_EXTRA_CA_CERTS/);
  });

  it('names a proxy that is down, without its password', async () => {
    proxy.close();
    const { stderr } = await runSecurely({});
    assert.match(stderr, new RegExp(`Cannot reach .* through the proxy ${proxy.host}`));
    assert.doesNotMatch(stderr, /password/);
  });

  it('uses HTTP_PROXY for a server with no key, but not for one on this machine', async () => {
    const plain = await ModelServer.start();
    const plainProxy = await Proxy.start(plain.port);
    try {
      const env = { HTTP_PROXY: plainProxy.host };
      assert.equal((await run(`http://${PROXIED_HOST}/v1`, '', env)).status, 0);
      assert.equal((await run(plain.baseUrl, '--samples 2', env)).status, 0);
      assert.deepEqual([plain.received.length, plainProxy.seen.length], [2, 1]);
    } finally {
      await Promise.all([plainProxy.close(), plain.close()]);
    }
  });
});

describe('choosing a proxy', () => {
  const proxies = { HTTPS_PROXY: 'secure.test:1', HTTP_PROXY: 'http://plain.test:2' };
  const hostFor = (baseUrl: string, environment = {}, apiKey?: string) =>
    proxyFromEnvironment({ baseUrl, apiKey }, { ...proxies, ...environment })?.hostname;

  it('goes by the scheme, and hands no proxy a key that it could read', () => {
    assert.equal(hostFor('https://a.test', {}, 'key'), 'secure.test');
    assert.equal(hostFor('https://a.test', { https_proxy: 'lower.test' }), 'lower.test');
    assert.equal(hostFor('http://a.test'), 'plain.test');
    assert.equal(hostFor('http://a.test', {}, 'key'), undefined);
    for (const host of ['localhost', '127.0.0.2', '[::1]']) assert.equal(hostFor(`https://${host}:8000`), undefined);
    assert.throws(
      () => hostFor('https://a.test', { HTTPS_PROXY: 'socks5://me:secret@b.test' }),
      /^(?!.*secret).*HTTPS_PROXY/,
    );
  });

  const cases: [noProxy: string, direct: string, proxied?: string][] = [
    ['*', 'a.test'],
    ['other.test, A.test', 'a.test', 'banana.test'],
    ['a.test', 'api.a.test', 'a.test.b.test'],
    ['.a.test', 'api.a.test', 'b.test'],
    ['*.a.test,', 'api.a.test', 'b.test'],
    ['a.test:443', 'a.test', 'a.test:8443'],
    ['192.0.2.0/24', '192.0.2.7', '198.51.100.7'],
    ['2001:db8::1', '[2001:db8::1]:8443', '[2001:db8::2]'],
  ];
  for (const [NO_PROXY, direct, proxied] of cases) {
    it(`obeys NO_PROXY=${NO_PROXY}`, () => {
      assert.equal(hostFor(`https://${direct}`, { NO_PROXY }), undefined);
      if (proxied) assert.equal(hostFor(`https://${proxied}`, { NO_PROXY }), 'secure.test');
    });
  }
});
