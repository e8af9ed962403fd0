import { looksLikeSkillFile } from '../../skills/paths';
import { cite } from '../../skills/text';
import { UserError } from '../../user-error';

interface GitHubAddress {
  owner: string;
  repository: string;
  /** A branch may have slashes, so an address alone does not say where the folder starts. The likeliest is first. */
  readings: { ref?: string; folder: string }[];
}

const MOST_REF_PARTS = 4;

/**
 * Reads what people paste: a page of a repository, folder or SKILL.md, a clone or raw address, or
 * `owner/repository/folder@ref`. Addresses on `ownHost`, a GitHub Enterprise server, count too.
 */
export function parseGitHubAddress(
  address: string,
  given: { ref?: string; folder?: string } = {},
  ownHost?: string,
): GitHubAddress {
  const refusal = new UserError(
    'invalid',
    `${cite(address)} is not an address that can be imported. Give https://github.com/owner/repository, with a branch and folder if you like, or gs://bucket/prefix.`,
  );
  const [, host, rest = ''] =
    /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?(?:([\w-]+(?:\.[\w-]+)+)(?::\d+(?=\/))?[:/])?([^?#]*)/i.exec(address.trim()) ?? [];
  const site = host?.toLowerCase().replace(/^www\./, '');
  const isRaw = site === 'raw.githubusercontent.com';
  const isKnown = site ? site === 'github.com' || isRaw || site === ownHost : !/^\s*[/.~]|:/.test(address);
  if (!isKnown) throw refusal;

  const [path = '', shortRef] = site ? [rest] : rest.split('@');
  const [owner = '', written = '', ...below] = partsOf(path);
  const repository = written.replace(/\.git$/, '');
  if (!/^[\w-]+$/.test(owner) || !/^(?!\.+$)[\w.-]+$/.test(repository)) throw refusal;
  if (looksLikeSkillFile(below.at(-1) ?? '')) below.pop();

  const ref = given.ref?.trim() || shortRef;
  const folder = given.folder?.trim() ? partsOf(given.folder).join('/') : undefined;
  const refAndFolder = site || /^(?:tree|blob)$/.test(below[0] ?? '') ? afterPageKind(below, isRaw) : undefined;
  if (!refAndFolder?.length) {
    return { owner, repository, readings: [{ ref, folder: folder ?? (refAndFolder ? '' : below.join('/')) }] };
  }
  const readings = refAndFolder.slice(0, MOST_REF_PARTS).map((_, index) => ({
    ref: refAndFolder.slice(0, index + 1).join('/'),
    folder: folder ?? refAndFolder.slice(index + 1).join('/'),
  }));
  if (!ref) return { owner, repository, readings };
  const likeliest = readings.find((reading) => reading.ref === ref) ?? readings[0];
  return { owner, repository, readings: [{ ref, folder: likeliest?.folder ?? '' }] };
}

function partsOf(path: string): string[] {
  const decoded = path.replace(/(?:%[\da-f]{2})+/gi, (escaped) =>
    Buffer.from(escaped.replaceAll('%', ''), 'hex').toString(),
  );
  return decoded
    .trim()
    .split('/')
    .filter((part) => part !== '' && part !== '.');
}

/** The ref and the folder in a page's path, still joined. Other pages, such as issues, name only the repository. */
function afterPageKind(parts: string[], isRaw: boolean): string[] {
  const path = isRaw ? `raw/${parts.join('/')}` : parts.join('/').replace(/^(archive\/.*)\.(?:zip|tar\.gz)$/, '$1');
  return (
    /^(?:tree|blob|raw|commit|archive|releases\/tag)\/(?:refs\/(?:heads|tags)\/)?(.+)/.exec(path)?.[1]?.split('/') ?? []
  );
}
