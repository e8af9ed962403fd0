export interface Limits {
  /** How long a provider may stay silent while it streams. */
  silenceMs: number;
  /** How long a whole reply may take. */
  replyMs: number;
  replyBytes: number;
  /** Tries after the first. */
  retries: number;
  /** The first wait where the provider names none. It doubles with each try. */
  backoffMs: number;
  /** A longer wait than this is reported, not sat out. */
  longestWaitMs: number;
}

export const DEFAULT_LIMITS: Limits = {
  silenceMs: 120_000,
  replyMs: 600_000,
  replyBytes: 32 * 2 ** 20,
  retries: 3,
  backoffMs: 1000,
  longestWaitMs: 90_000,
};

/** A reply that broke a limit, or could not be used. */
export class BadReply extends Error {
  constructor(
    readonly kind: 'silent' | 'slow' | 'endless' | 'cut' | 'malformed' | 'arguments',
    detail: string = kind,
  ) {
    super(detail);
  }
}
