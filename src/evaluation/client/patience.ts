export interface Patience {
  /** How often a request is sent again after a passing failure. */
  retries: number;
  /** How long the server may send nothing. A request that waits its turn behind others of ours is not counted. */
  stallMs: number;
  /** The first wait between tries. Each further one is twice as long. */
  backoffMs: number;
}

export const DEFAULT_PATIENCE: Patience = { retries: 5, stallMs: 600_000, backoffMs: 500 };
