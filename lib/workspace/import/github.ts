import { rmSync } from 'node:fs';
import { LIMITS } from '../../skills/limits';
import { baseName } from '../../skills/paths';
import { cite } from '../../skills/text';
import { UserError } from '../../user-error';
import { parseGitHubAddress } from './github-address';
import { download, failureMessage, get } from './http';
import type { Spool } from './spool';
import type { Origin, Task } from './task';
import { unpackZip } from './zip';

/** Fetches a repository as one archive, which costs one request of the hourly allowance however many files it has. */
export async function fetchFromGitHub(
  source: { address: string; ref?: string; folder?: string },
  spool: Spool,
  task: Task,
): Promise<Origin> {
  const api = (process.env.GITHUB_API_URL || 'https://api.github.com').replace(/\/+$/, '');
  const token = (process.env.GITHUB_TOKEN || process.env.GH_TOKEN)?.trim();
  const { owner, repository, readings } = parseGitHubAddress(
    source.address,
    source,
    URL.parse(api)?.hostname.replace(/^api\./, ''),
  );
  const name = `${owner}/${repository}`;
  // fetch() drops the token when it follows the redirect to the download host.
  const headers = {
    accept: 'application/vnd.github+json',
    'user-agent': 'skillyard',
    'x-github-api-version': '2022-11-28',
    ...(token && { authorization: `Bearer ${token}` }),
  };

  for (const { ref, folder } of readings) {
    const parts = ref?.split('/') ?? [];
    if (parts.some((part) => /^\.*$/.test(part)))
      throw new UserError('invalid', `${cite(ref ?? '')} cannot be a branch.`);
    const path = [owner, repository, 'zipball', ...parts].map(encodeURIComponent).join('/');
    const response = await get('GitHub', `${api}/repos/${path}`, headers, task);
    if (response.status === 404) {
      await response.body?.cancel();
      continue;
    }
    if (!response.ok) throw await explain(response, Boolean(token));
    const file = spool.newFile();
    await download(response, file, `The archive of ${name}`, LIMITS.archiveBytes, task);
    const tree = await unpackZip(file, spool, task, { folder, name: baseName(folder) || repository });
    rmSync(file);
    return { label: folder ? `${name}/${folder}` : name, tree };
  }

  const ref = readings[0]?.ref;
  const access = token
    ? 'If it is private, GITHUB_TOKEN must be allowed to read it.'
    : 'For a private one, start Skillyard with GITHUB_TOKEN set.';
  throw new UserError(
    'not_found',
    `GitHub has no repository ${name}${ref ? `, or it has no branch, tag or commit ${cite(ref)}` : ''}. ${access}`,
  );
}

async function explain(response: Response, hasToken: boolean): Promise<UserError> {
  const { status, headers } = response;
  const message = await failureMessage(response);
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  if (status === 429 || (status === 403 && (isSpent || headers.has('retry-after') || /rate limit/i.test(message)))) {
    const untilReset = isSpent ? Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000 : 0;
    const minutes = Math.max(Math.ceil((Number(headers.get('retry-after')) || untilReset) / 60), 1);
    const advice = hasToken ? '' : ', or start Skillyard with GITHUB_TOKEN set for a higher limit';
    return new UserError(
      'too_many',
      `GitHub's rate limit is reached. Try again in ${minutes} ${minutes === 1 ? 'minute' : 'minutes'}${advice}.`,
    );
  }
  if (status === 401)
    return new UserError(
      'forbidden',
      'GitHub does not accept the token in GITHUB_TOKEN. Renew it, or unset it for a public repository.',
    );
  return new UserError(status >= 500 ? 'unavailable' : 'forbidden', `GitHub answered ${status}: ${message}`);
}
