import { chatRoute } from '@/app/_http/chat-route';
import { mediaTypeOf } from '@/lib/media-type';
import { callNotesOf, foldArtifacts } from '@/lib/trace/files';
import { UserError } from '@/lib/user-error';

/** The names; or `<name>`, `<name>/versions` and `<name>/versions/<n>`, where a name may hold slashes. */
export const GET = chatRoute<{ path?: string[] }>(({ request, params, app, address }) => {
  const { session, blobs } = app.chats.open(address);
  const artifacts = foldArtifacts(callNotesOf(session.entries));
  if (!params.path) return [...artifacts.keys()].sort();

  const [, name = '', versionsSuffix, inPath] = /^(.+?)(\/versions(?:\/([^/]+))?)?$/s.exec(params.path.join('/')) ?? [];
  const versions = artifacts.get(name) ?? [];
  if (versionsSuffix && !inPath) return versions.map(({ version }) => version);

  const wanted = inPath ?? request.nextUrl.searchParams.get('version') ?? 'latest';
  const file = wanted === 'latest' ? versions.at(-1) : versions.find(({ version }) => String(version) === wanted);
  const bytes = file && blobs.get(file.hash);
  if (!bytes) throw new UserError('not_found', `This session has no artifact ${name} at version ${wanted}.`);
  return { inlineData: { mimeType: mediaTypeOf(name), data: Buffer.from(bytes).toString('base64') } };
});
