import { on } from 'node:events';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { Busboy } from '@fastify/busboy';
import { UserError } from '@/lib/user-error';
import type { Upload } from '@/lib/workspace/import/uploads';

/** The files of a multipart form as they arrive, none held in memory. Each file name is a percent-encoded path. */
export async function* readUploads(request: Request): AsyncIterable<Upload> {
  const body = Readable.fromWeb((request.body ?? new Blob().stream()) as ReadableStream);
  let file: Readable | undefined;
  try {
    const form = new Busboy({
      headers: { 'content-type': request.headers.get('content-type') ?? '' },
      preservePath: true,
    });
    // The reader of a file hears of a failure when it reads; until then it must not count as unhandled.
    form
      .on('file', (_field, stream) => stream.on('error', () => {}))
      .on('error', (error) => file?.destroy(error as Error));
    body.on('error', (error) => form.emit('error', error)).pipe(form);
    for await (const [, stream, name] of on(form, 'file', { close: ['finish'] })) {
      file = stream as Readable;
      yield { path: decodeURIComponent(name), content: contentOf(file) };
    }
  } catch {
    throw brokenUpload();
  } finally {
    // A browser reads no answer until it has sent everything.
    body.unpipe().resume();
  }
}

async function* contentOf(file: Readable): AsyncIterable<Uint8Array> {
  try {
    yield* file;
  } catch {
    throw brokenUpload();
  }
}

function brokenUpload(): UserError {
  return new UserError('invalid', 'The upload broke off, or is not a form of files with percent-encoded names.');
}
