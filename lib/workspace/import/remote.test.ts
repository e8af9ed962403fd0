import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Files, folderWith } from '@/test/workspace-folder';
import { startMockGcs, startMockGitHub } from '../../../test/mock-skill-hosts';
import { skillText, zipOf } from '../../../test/skill-files';
import { parseGitHubAddress } from './github-address';
import { stageImport } from './stage';
import type { Task } from './task';

afterEach(() => vi.unstubAllEnvs());

async function found(address: string, task?: Task) {
  const staged = await stageImport({ address }, task);
  staged.discard();
  return [
    ...staged.skills.map(({ path, report }) => `${path}: ${report.files}`),
    ...staged.problems.map(({ code }) => code),
  ];
}

describe('GitHub', () => {
  async function start(token?: string, own = token) {
    const zip = zipOf({ 'o-r-1a2b/skills/a/SKILL.md': skillText('a'), 'o-r-1a2b/skills/ab/SKILL.md': skillText('ab') });
    const host = await startMockGitHub({ 'o/r': zip, 'o/r@fix/typo': zip }, token);
    onTestFinished(host.close);
    vi.stubEnv('GITHUB_API_URL', host.url).stubEnv('GITHUB_TOKEN', own).stubEnv('GH_TOKEN', undefined);
    return host;
  }

  test.each([
    ['o/r', undefined, ''],
    ['o/r/skills/a@v1', 'v1', 'skills/a'],
    ['o/r@v1.2.0', 'v1.2.0', ''],
    [' https://www.github.com/o/r/?tab=readme#top ', undefined, ''],
    ['git@github.com:o/r.git', undefined, ''],
    ['github.com/o/r/issues/3', undefined, ''],
    ['https://github.com/o/r/tree/main/my%20skills/', 'main', 'my skills'],
    ['https://github.com/o/r/blob/main/a/SKILL.md?plain=1', 'main', 'a'],
    ['https://github.com/o/r/archive/refs/tags/v1.zip', 'v1', ''],
    ['https://raw.githubusercontent.com/o/r/refs/heads/main/a/SKILL.md', 'main', 'a'],
  ])('reads %s', (address, ref, folder) => {
    const { readings, ...rest } = parseGitHubAddress(address);
    expect({ ...rest, ...readings[0] }).toEqual({ owner: 'o', repository: 'r', ref, folder });
  });

  test.each(['https://example.com/o/r', 'http://localhost/o/r', 'o', 'o/..', '/home/me/skills', 'file:///a/b'])(
    'refuses %s',
    (address) => {
      expect(() => parseGitHubAddress(address)).toThrow(/not an address/);
    },
  );

  test('finds a folder on a branch with a slash, and keeps the token from the download host', async () => {
    const host = await start('secret');
    expect(await found('https://github.com/o/r/tree/fix/typo/skills/a')).toEqual(['o/r/skills/a: SKILL.md']);
    expect(host.downloads.calls).toMatchObject([{ authorization: undefined }]);
  });

  test('says what is missing', async () => {
    await start();
    await expect(found('o/gone')).rejects.toThrow(/no repository o\/gone.*GITHUB_TOKEN/);
    await expect(found('o/r@gone')).rejects.toThrow(/no branch, tag or commit "gone"/);
    await expect(found('o/r/gone')).rejects.toThrow(/no folder "gone"/);
    vi.stubEnv('GITHUB_TOKEN', 'wrong');
    await expect(found('o/r')).rejects.toThrow(/does not accept the token/);
  });

  test('explains rate limits, and tries again after a passing fault', async () => {
    const host = await start();
    const reset = String(Math.floor(Date.now() / 1000) + 600);
    host.faults.push({ status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset } });
    await expect(found('o/r')).rejects.toThrow(/rate limit.*10 minutes.*GITHUB_TOKEN/);
    host.faults.push({ status: 429, headers: { 'retry-after': '90' } });
    await expect(found('o/r')).rejects.toThrow(/2 minutes/);
    host.faults.push({ status: 502 });
    expect(await found('o/r')).toHaveLength(2);
  });

  test('stops a download that is too large, broken or cancelled', async () => {
    const { downloads } = await start();
    downloads.faults.push((response) => response.writeHead(200, { 'content-length': 2 ** 30 }).write('x'));
    await expect(found('o/r')).rejects.toThrow(/256 MiB/);
    downloads.faults.push((response) => response.write('x', () => setTimeout(() => response.destroy(), 50)));
    await expect(found('o/r')).rejects.toThrow(/broke off/);
    downloads.faults.push((response) => response.write('x'));
    const stop = new AbortController();
    await expect(found('o/r', { signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(/abort/);
  });
});

describe('Cloud Storage', () => {
  const objects = {
    's/a/': '',
    's/a/SKILL.md': skillText('a'),
    's/a/assets/x y#.bin': 'x',
    's/ab/SKILL.md': skillText('ab'),
    's/unused.bin': 'x',
  };
  async function start(token?: string, more: Files = {}) {
    const host = await startMockGcs('bucket', { ...objects, ...more }, { token });
    onTestFinished(host.close);
    vi.stubEnv('STORAGE_EMULATOR_HOST', host.url).stubEnv('METADATA_SERVER_DETECTION', 'none');
    vi.stubEnv('GOOGLE_APPLICATION_CREDENTIALS', '').stubEnv('CLOUDSDK_CONFIG', folderWith());
    return host;
  }

  test('follows pages, also an empty one, and downloads only skills', async () => {
    const host = await start();
    host.faults.push({ status: 429 }, { status: 200, body: { nextPageToken: '0' } });
    expect(await found('gs://bucket/s')).toEqual([
      'gs://bucket/s/a: SKILL.md,assets/x y#.bin',
      'gs://bucket/s/ab: SKILL.md',
    ]);
    expect(host.calls.filter(({ path }) => path.includes('alt=media&generation=7'))).toHaveLength(3);
  });

  test('takes one skill or one archive', async () => {
    await start(undefined, { 'p.skill': zipOf({ 'z/SKILL.md': skillText('z') }) });
    expect(await found('gs://bucket/s/a/SKILL.md')).toEqual(['gs://bucket/s/a: SKILL.md,assets/x y#.bin']);
    expect(await found('gs://bucket/p.skill')).toEqual(['gs://bucket/p.skill/z: SKILL.md']);
    expect(await found('gs://bucket/none')).toEqual(['no-skill']);
  });

  test('signs in with default credentials only when it must', async () => {
    const host = await start('token');
    await expect(found('gs://bucket/s')).rejects.toThrow(/not public.*gcloud auth/);
    const credentials = {
      type: 'external_account_authorized_user',
      client_id: 'a',
      client_secret: 'b',
      refresh_token: 'c',
      token_url: `${host.url}/token`,
    };
    const folder = folderWith({ 'good.json': JSON.stringify(credentials) });
    vi.stubEnv('GOOGLE_APPLICATION_CREDENTIALS', join(folder, 'good.json'));
    expect(await found('gs://bucket/s')).toHaveLength(2);
    expect(host.calls.filter(({ path }) => path === '/token')).toHaveLength(1);
    host.faults.push({ status: 401 }, { status: 400, body: { error: 'invalid_grant' } });
    await expect(found('gs://bucket/s')).rejects.toThrow(/do not work.*invalid_grant/);
  });

  test('refuses a missing bucket, an unsafe name and a damaged object', async () => {
    const host = await start(undefined, { 'bad/../x': '' });
    await expect(found('gs://gone/s')).rejects.toThrow(/no bucket "gone"/);
    await expect(found('gs://bucket/bad')).rejects.toThrow(/unsafe/);
    host.faults.push({ status: 200, body: { items: [{ name: 's/ab/SKILL.md', size: '9', md5Hash: 'other' }] } });
    await expect(found('gs://bucket/s')).rejects.toThrow(/damaged/);
  });
});
