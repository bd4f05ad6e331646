/** An OpenAI-compatible server, and the key that was given for it. */
export interface Endpoint {
  /** As `normalizeBaseUrl` returns it. */
  baseUrl: string;
  apiKey?: string | undefined;
  /** Absent in the editor, which applies its own proxy settings. */
  proxy?: URL | undefined;
}

export const OPENAI_URL = 'https://api.openai.com/v1';

/** One spelling for each endpoint. URLs are saved with results, so one that could hold a secret is refused. */
export function normalizeBaseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new Error('The base URL must start with http:// or https://, as in http://localhost:8000/v1.');
  }
  if (url.username || url.password || url.search) {
    throw new Error('The base URL may not hold a user name, a password or a query. Give the key separately.');
  }
  return url.origin + url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '');
}

/** Checked here, since a header that cannot be sent would fail every request with no word of why. */
export function normalizeKey(text: string): string {
  const key = text.trim();
  if (/[^!-~]/.test(key)) throw new Error('The API key holds a space, a line break or a character outside ASCII.');
  return key;
}

/** The key in the named variable. With no name, OPENAI_API_KEY goes to OpenAI, and nothing goes to any other host. */
export function keyFromEnvironment(
  baseUrl: string,
  variable: string | undefined,
  environment: NodeJS.ProcessEnv,
): string | undefined {
  const isOpenAi = new URL(baseUrl).origin === new URL(OPENAI_URL).origin;
  if (variable === undefined && !isOpenAi) return undefined;
  const key = normalizeKey(environment[variable ?? 'OPENAI_API_KEY'] ?? '');
  if (key) return key;
  // The name is not repeated, since people pass the key itself by mistake.
  throw new Error(
    variable === undefined
      ? 'Set OPENAI_API_KEY, or give another server with --base-url.'
      : 'The variable that --api-key-env names is not set. The option takes a name, such as DEEPSEEK_API_KEY.',
  );
}
