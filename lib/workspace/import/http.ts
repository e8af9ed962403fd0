import { setTimeout as sleep } from 'node:timers/promises';
import { formatMib } from '../../skills/limits';
import { isUserError, messageOf, UserError } from '../../user-error';
import { saveStream, type Task } from './task';

const RETRY_DELAYS_MS = [200, 600, 1800];

/** A GET that is tried again after a passing fault of the server. `service` names it in errors. */
export async function get(
  service: string,
  url: string,
  headers: Record<string, string>,
  { signal }: Task,
  isPassing: (status: number) => boolean = (status) => status >= 500,
): Promise<Response> {
  for (let attempt = 0; ; attempt++) {
    const response = await fetch(url, { headers, signal }).catch((error: Error) => {
      signal?.throwIfAborted();
      // Only the cause is shown: the error itself may quote a header, and so a token.
      const cause = error.cause as NodeJS.ErrnoException | undefined;
      const why = cause ? (cause.code ?? cause.message) : 'the address or the token is malformed';
      throw new UserError('unavailable', `${service} cannot be reached (${why}). Check the network, or bring a zip.`);
    });
    const delay = RETRY_DELAYS_MS[attempt];
    if (delay === undefined || !isPassing(response.status)) return response;
    await response.body?.cancel();
    await sleep(delay * (1 + Math.random() / 2), undefined, { signal });
  }
}

/** Streams a body into a file, up to `limit` bytes, and returns its size. */
export async function download(
  response: Response,
  file: string,
  what: string,
  limit: number,
  task: Task,
): Promise<number> {
  const total = Number(response.headers.get('content-length')) || undefined;
  const tooLarge = new UserError('too_large', `${what} is larger than the limit of ${formatMib(limit)}.`);
  if (total !== undefined && total > limit) {
    await response.body?.cancel();
    throw tooLarge;
  }
  let done = 0;
  try {
    return await saveStream((response.body ?? []) as AsyncIterable<Uint8Array>, file, (count) => {
      done += count;
      if (done > limit) throw tooLarge;
      task.onProgress?.({ step: 'downloading', done, total, unit: 'bytes' });
    });
  } catch (error) {
    if (isUserError(error) || task.signal?.aborted || (error as NodeJS.ErrnoException).syscall) throw error;
    throw new UserError('unavailable', `${what} broke off while downloading (${messageOf(error)}). Try again.`);
  }
}

/** The message in a failure's JSON body, which GitHub puts at the top and Google under `error`. */
export async function failureMessage(response: Response): Promise<string> {
  const body = (await response.json().catch(() => null)) as { message?: unknown; error?: { message?: unknown } } | null;
  return String(body?.error?.message ?? body?.message ?? response.statusText).slice(0, 300);
}
