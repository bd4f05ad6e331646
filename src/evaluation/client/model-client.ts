import { setTimeout as sleep } from 'node:timers/promises';
import { withPrompt, type RequestSettings } from '../sampling';
import type { Connection, Listener } from './connection';
import { Failure } from './failure';
import { DEFAULT_PATIENCE, type Patience } from './patience';
import type { Ending } from './reply';

/** `request` is what was really sent, less the prompt. */
export type Attempt = { request: RequestSettings } & Ending;

const LONGEST_BACKOFF_MS = 60_000;
/** Rate limits are counted by the minute, so the waits after one must add up to about that. */
const RATE_LIMIT_FACTOR = 4;

/** The fields that we can do without, and what is then done. */
const WAYS_ROUND = new Map([
  ['temperature', 'its default temperature applies'],
  ['max_tokens', 'max_completion_tokens is sent'],
  ['stream_options', 'it is left out'],
  ['stream', 'each reply is asked for whole'],
]);

/** Asks one model. It retries, and keeps what it learns about the model for all later requests. */
export class ModelClient {
  private readonly patience: Patience;
  private request: RequestSettings;
  private pausedUntil = 0;
  private wasReached = false;

  constructor(
    private readonly connection: Connection,
    request: RequestSettings,
    patience: Partial<Patience> = {},
    private readonly onNotice?: (message: string) => void,
  ) {
    this.patience = { ...DEFAULT_PATIENCE, ...patience };
    this.request = { ...request, stream: true, stream_options: { include_usage: true } };
  }

  /** Rejects only where the signal aborts. */
  async ask(prompt: string, listener: Listener): Promise<Attempt> {
    const { retries, stallMs, backoffMs } = this.patience;
    const { signal } = listener;
    for (let tries = 0; ;) {
      while (this.pausedUntil > Date.now()) await sleep(this.pausedUntil - Date.now(), undefined, { signal });
      const { request } = this;
      try {
        const reply = await this.connection.requestReply(withPrompt(request, prompt), stallMs, listener);
        this.wasReached = true;
        return { request, reply };
      } catch (failure) {
        if (!(failure instanceof Failure)) throw failure;
        const { status, waitMs, unsupported } = failure.details;
        if (unsupported && unsupported in request && this.adapt(unsupported)) continue;
        // A server that has answered before may be restarting. One that never has is not worth the wait.
        if (failure.kind === 'unreachable' && !this.wasReached) {
          return { request, failure: new Failure('fatal', failure.message) };
        }
        this.wasReached = true;
        // The server means all our requests, not this one alone.
        if (waitMs !== undefined) this.pausedUntil = Math.max(this.pausedUntil, Date.now() + waitMs);
        if (failure.kind === 'fatal' || failure.kind === 'rejected' || tries === retries) return { request, failure };

        const backoff = Math.min(
          LONGEST_BACKOFF_MS,
          backoffMs * 2 ** tries++ * (status === 429 ? RATE_LIMIT_FACTOR : 1),
        );
        const delay = waitMs ?? backoff * (0.75 + Math.random() / 2);
        this.onNotice?.(`Trying ${request.model} again in ${Math.ceil(delay / 1000)} s: ${failure.message}`);
        await sleep(Math.max(0, delay), undefined, { signal });
      }
    }
  }

  /** Whether we can do without the field. Another request in flight may have dropped it already. */
  private adapt(field: string): boolean {
    if (!WAYS_ROUND.has(field)) return false;
    const { [field]: value, ...rest } = this.request;
    if (value === undefined) return true;
    if (field === 'stream') delete rest.stream_options;
    const { model } = this.request;
    this.request = { ...(field === 'max_tokens' && { max_completion_tokens: value }), ...rest, model };
    this.onNotice?.(`${model} rejects ${field}, so ${WAYS_ROUND.get(field)}.`);
    return true;
  }
}
