import type { ImportMessage, ImportProgress } from '@/lib/server/import-api';
import { isUserError, messageOf } from '@/lib/user-error';
import type { Task } from '@/lib/workspace/import/task';

const PROGRESS_EVERY_MS = 50;

/** Runs long work, and answers with its progress and then its end, as JSON lines. Leaving cancels it. */
export function progressStream<Result>(request: Request, work: (task: Task) => Promise<Result>): Response {
  const left = new AbortController();
  const signal = AbortSignal.any([request.signal, left.signal]);
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const send = (message: ImportMessage<Result>): void => {
        if (signal.aborted) return;
        controller.enqueue(Buffer.from(`${JSON.stringify(message)}\n`));
        if (message.type !== 'progress') controller.close();
      };
      let last = { step: '', time: 0 };
      let ended = false;
      const onProgress = (progress: ImportProgress): void => {
        if (ended || (progress.step === last.step && Date.now() - last.time < PROGRESS_EVERY_MS)) return;
        last = { step: progress.step, time: Date.now() };
        send({ type: 'progress', progress });
      };
      work({ signal, onProgress })
        .finally(() => {
          ended = true;
        })
        .then(
          (result) => send({ type: 'done', result }),
          (error: unknown) => {
            if (!isUserError(error) && !signal.aborted) console.error(error);
            send({
              type: 'failed',
              detail: isUserError(error) ? error.message : `Skillyard failed: ${messageOf(error)}`,
            });
          },
        );
    },
    cancel: () => left.abort(),
  });
  return new Response(body, {
    headers: { 'content-type': 'application/x-ndjson', 'cache-control': 'no-store, no-transform' },
  });
}
