/** When a server last sent anything, on any of our requests. */
export interface Heard {
  at: number;
}

/** The longest delay that a timer takes. */
const LONGEST_MS = 2 ** 31 - 1;
/** How long a server that has said all is given to end its response, so that the connection can be used again. */
const FAREWELL_MS = 1000;

/**
 * Calls `onStall` when a request has got no byte for `stallMs`. One that has got none at all may be in a queue, as
 * Ollama's are, so it waits for as long as the server is answering others.
 */
export class StallWatch {
  private timer: NodeJS.Timeout;
  private heardAt: number | undefined;
  private readonly sentAt = performance.now();

  constructor(
    private readonly server: Heard,
    private readonly stallMs: number,
    private readonly onStall: () => void,
  ) {
    this.timer = this.checkAfter(stallMs);
  }

  noteBytes(): void {
    this.heardAt = this.server.at = performance.now();
  }

  expectEnd(): void {
    this.stop();
    this.timer = setTimeout(this.onStall, FAREWELL_MS);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private checkAfter(delayMs: number): NodeJS.Timeout {
    const check = (): void => {
      const left = (this.heardAt ?? Math.max(this.sentAt, this.server.at)) + this.stallMs - performance.now();
      if (left > 0) this.timer = this.checkAfter(left);
      else this.onStall();
    };
    return setTimeout(check, Math.min(delayMs, LONGEST_MS));
  }
}
