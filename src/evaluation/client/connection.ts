import OpenAI, { APIError } from 'openai';
import { Stream } from 'openai/core/streaming';
import type { Endpoint } from './endpoint';
import { Failure, rootCause, toFailure } from './failure';
import { addToReply, isComplete, whyIncomplete, withoutRepeatedReasoning, type Completion, type Reply } from './reply';

export interface Listener {
  signal: AbortSignal;
  /** Gets the reply so far. After a retry it starts again from nothing. */
  onProgress?: ((reply: Readonly<Reply>) => void) | undefined;
}

/** Single requests to one endpoint. Each gives a whole reply or throws a Failure, never a part of a reply. */
export class Connection extends OpenAI {
  constructor(private readonly endpoint: Endpoint) {
    const headers = {
      'content-type': 'application/json',
      ...(endpoint.apiKey && { authorization: `Bearer ${endpoint.apiKey}` }),
    };
    super({
      baseURL: endpoint.baseUrl,
      apiKey: 'unused',
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      logLevel: 'off',
      // The package adds headers from OPENAI_* variables whatever the host, so ours replace all of its own.
      fetch: (url, init) => fetchOnOpenSocket(url, { ...init, headers, redirect: 'manual' }),
    });
  }

  async listModels(signal: AbortSignal): Promise<string[]> {
    try {
      const { data } = await this.models.list({ signal });
      return data.map(({ id }) => id).sort();
    } catch (error) {
      signal.throwIfAborted();
      throw toFailure(error, this.endpoint);
    }
  }

  /** The package's own timeout ends with the headers, so `stallMs` bounds the wait for each chunk. */
  async requestReply(body: object, stallMs: number, { signal, onProgress }: Listener): Promise<Reply> {
    signal.throwIfAborted();
    const reply: Reply = { reasoning: '', response: '' };
    const controller = new AbortController();
    const abort = () => controller.abort();
    const stall = setTimeout(abort, stallMs);
    signal.addEventListener('abort', abort);
    let failure: Failure | undefined;
    try {
      const response = await this.post('/chat/completions', { body, signal: controller.signal }).asResponse();
      for await (const completion of this.readCompletions(response)) {
        stall.refresh();
        addToReply(reply, completion);
        onProgress?.(reply);
      }
    } catch (error) {
      failure = toFailure(error, this.endpoint);
    } finally {
      clearTimeout(stall);
      signal.removeEventListener('abort', abort);
    }
    // What goes wrong after the finish reason costs only the usage. OpenRouter follows "length" with an error.
    if (isComplete(reply)) return withoutRepeatedReasoning(reply);
    signal.throwIfAborted();
    if (controller.signal.aborted) throw new Failure('passing', `The server sent nothing for ${stallMs / 1000} s.`);
    throw failure ?? new Failure('passing', whyIncomplete(reply));
  }

  /** Older vLLM, Mistral and FastAPI put an error at the top of the body, where the package would lose it. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return super.makeStatusError(status, body && 'error' in Object(body) ? body : { error: body }, text, headers);
  }

  private readCompletions(response: Response): AsyncIterable<Completion> {
    const type = response.headers.get('content-type') ?? '';
    if (type.startsWith('text/html')) {
      throw new Failure('fatal', `${this.baseURL} sent a web page. Check the URL, which often ends in /v1.`);
    }
    if (type.startsWith('application/json')) return readWhole(response);
    return Stream.fromSSEResponse<Completion>(response, new AbortController(), this);
  }
}

/** llama.cpp closes a kept-alive connection after each stream, often just as the next request goes out on it. */
async function fetchOnOpenSocket(...request: Parameters<typeof fetch>): Promise<Response> {
  try {
    return await fetch(...request);
  } catch (error) {
    if (!['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'].includes(rootCause(error).code ?? '')) throw error;
    return fetch(...request);
  }
}

/** Some servers ignore `stream`, and some send an error under HTTP 200. */
async function* readWhole(response: Response): AsyncGenerator<Completion> {
  const completion = (await response.json()) as Completion;
  if (completion.error) throw new APIError(undefined, completion.error, undefined, response.headers);
  yield completion;
}
