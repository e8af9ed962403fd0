import mime from 'mime';

export function mediaTypeOf(path: string): string {
  return mime.getType(path) ?? 'application/octet-stream';
}
