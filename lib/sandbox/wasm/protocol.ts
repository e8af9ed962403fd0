import type { Job, Limits } from '../sandbox';

/** What the server sends to a host process. Output comes back on the host's own streams, the result as a message. */
export interface Order extends Pick<Job, 'language' | 'script' | 'args' | 'files' | 'timeoutMs'> {
  workdir: string;
  stdin: string;
  env: Record<string, string>;
  limits: Limits;
}

/** The host prints through this. */
export type Print = (fd: 1 | 2, bytes: Uint8Array) => void;
