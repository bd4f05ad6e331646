import { APIError } from 'openai/core/error';
import type { Endpoint } from './endpoint';

/**
 * - `passing`: the same request may work later.
 * - `unreachable`: nothing listens there, or the host is unknown.
 * - `rejected`: this request will never work, though others may.
 * - `fatal`: no request will work until the user acts.
 */
export type FailureKind = 'passing' | 'unreachable' | 'rejected' | 'fatal';

/** A failed request. Its message is for the user and holds no key. */
export class Failure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly details: { status?: number; waitMs?: number | undefined; unsupported?: string | undefined } = {},
  ) {
    super(message);
  }
}

const LONGEST_WAIT_MS = 15 * 60_000;
const LONGEST_MESSAGE = 400;
const UNKNOWN_MODEL = /model_not_found|model\b.{0,100}\bnot (?:exist|found)|(?:not a valid|invalid|unknown) model/i;
const UNREACHABLE = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT|ERR_SSL|.*CERT)/;

export function toFailure(error: unknown, endpoint: Endpoint): Failure {
  if (error instanceof Failure) return error;
  const cause = rootCause(error);
  const said = quote(cause.message || cause.code || cause.name, endpoint);
  const { baseUrl, apiKey } = endpoint;
  if (!isApiError(cause)) {
    if (!UNREACHABLE.test(cause.code ?? '')) return new Failure('passing', `The reply broke off: ${said}`);
    return new Failure(
      'unreachable',
      `Cannot reach ${baseUrl}. Check the URL, and that the server is running. (${said})`,
    );
  }

  // An error under HTTP 200 has its status, if any, in its code.
  const status = cause.status ?? (Number(cause.code) || 500);
  const facts = `${cause.type} ${cause.code} ${said}`;
  const fatal = (advice: string) => new Failure('fatal', `${advice} The server said: ${said}`, { status });
  if (status === 402 || facts.includes('insufficient_quota')) {
    return fatal(`The account at ${baseUrl} is out of credit. Add credit or raise its quota.`);
  }
  if (status === 401 || status === 403) {
    return fatal(apiKey ? `${baseUrl} refused the API key. Check or replace it.` : `${baseUrl} needs an API key.`);
  }
  if (status === 404 || status === 405 || (status < 500 && UNKNOWN_MODEL.test(facts))) {
    return fatal(`${baseUrl} has no such model or path. Check the model's name, and the URL, which often ends in /v1.`);
  }
  if (status >= 300 && status < 400) return fatal(`${baseUrl} redirects elsewhere. Give the URL that it leads to.`);
  if (status >= 400 && status < 500 && ![408, 409, 429].includes(status)) {
    return new Failure('rejected', said, { status, unsupported: unsupportedField(cause.param, facts) });
  }
  const waitMs = requestedWait(cause.headers);
  if (waitMs !== undefined && waitMs > LONGEST_WAIT_MS) {
    return fatal(`${baseUrl} asks for a wait of ${Math.ceil(waitMs / 60_000)} minutes. Resume after that.`);
  }
  return new Failure('passing', said, { status, waitMs });
}

/** A value that is merely out of range names its field too, and must not make us drop that field. */
function unsupportedField(param: string | null | undefined, facts: string): string | undefined {
  if (!/unsupported|not support|deprecated|unrecognized|unknown|not permitted/i.test(facts)) return undefined;
  return param ?? /temperature|max_tokens|stream_options/.exec(facts)?.[0];
}

function requestedWait(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  const readings = [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return readings.find(Number.isFinite);
}

/** Servers repeat a key that they refuse, and proxies answer with whole pages. */
function quote(text: string, { apiKey }: Endpoint): string {
  const line = (apiKey ? text.replaceAll(apiKey, '[key]') : text).replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE)}…` : line;
}

function isApiError(error: Error): error is APIError {
  return error instanceof APIError;
}

export function rootCause(error: unknown): Error & { code?: string } {
  if (!(error instanceof Error)) return new Error(String(error));
  return error.cause instanceof Error ? rootCause(error.cause) : error;
}
