import { mediaTypeOf } from '@/lib/media-type';

const SHOWN_AS_IS = /^(image|audio|video)\/|^application\/pdf$/;

/** A stranger's file. Only media keep their type, and none may run a script or load anything when it is opened. */
export function fileResponse(
  bytes: Uint8Array | string,
  path: string,
  disposition: 'inline' | 'attachment' = 'inline',
): Response {
  const type = mediaTypeOf(path);
  const name = encodeURIComponent(path.split('/').at(-1)?.toWellFormed() ?? '').replace(
    /['()*]/g,
    (char) => `%${char.charCodeAt(0).toString(16)}`,
  );
  return new Response(bytes as BodyInit, {
    headers: {
      'content-type': SHOWN_AS_IS.test(type)
        ? type
        : disposition === 'inline'
          ? 'text/plain; charset=utf-8'
          : 'application/octet-stream',
      'content-disposition': `${disposition}; filename*=UTF-8''${name}`,
      // Browsers will not show a PDF in a sandbox; their viewers have one of their own.
      'content-security-policy': `default-src 'none'; style-src 'unsafe-inline'; img-src data:${type === 'application/pdf' ? '' : '; sandbox'}`,
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    },
  });
}
