import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import pMap from 'p-map';
import { formatCount, formatMib, LIMITS } from '../../skills/limits';
import { baseName, isArchiveName, looksLikeSkillFile, safeRelativePath } from '../../skills/paths';
import { cite } from '../../skills/text';
import { UserError } from '../../user-error';
import { download, failureMessage, get } from './http';
import { type Spool, SpooledTree } from './spool';
import type { Origin, Task } from './task';
import { unpackZip } from './zip';

interface StorageObject {
  name: string;
  size: string;
  generation?: string;
  md5Hash?: string;
  contentEncoding?: string;
  metadata?: Record<string, string>;
}

const SERVICE = 'Cloud Storage';
const PARALLEL_DOWNLOADS = 8;
const MOST_PAGES = 1_000;

/** Fetches the skills under a gs:// prefix, or in an archive there, through the JSON API. */
export async function fetchFromGcs(address: string, spool: Spool, task: Task): Promise<Origin> {
  const [, name, path = ''] = /^gs:\/\/([a-z0-9][a-z0-9._-]{1,220}[a-z0-9])(?:\/(.*))?$/.exec(address.trim()) ?? [];
  if (!name) throw new UserError('invalid', `${cite(address)} is not of the form gs://bucket/prefix.`);
  const bucket = new Bucket(name);
  if (isArchiveName(path)) {
    const file = spool.newFile();
    await download(await bucket.open({ name: path }, task), file, cite(path), LIMITS.archiveBytes, task);
    return { label: `gs://${name}/${path}`, tree: await unpackZip(file, spool, task) };
  }

  const folder = (looksLikeSkillFile(baseName(path)) ? path.replace(/[^/]*$/, '') : path).replace(/\/+\*{0,2}$/, '');
  const prefix = folder && `${folder}/`;
  const tree = new SpooledTree(baseName(folder) || undefined);
  const objects = new Map<string, StorageObject>();
  for (const object of await bucket.list(prefix, task)) {
    // The console makes an empty object for each folder.
    if (object.name.endsWith('/')) continue;
    const below = safeRelativePath(object.name.slice(prefix.length));
    if (!below)
      throw new UserError('invalid', `The object ${cite(object.name)} is unsafe: its path leads outside the prefix.`);
    const mode = Number.parseInt(object.metadata?.['goog-reserved-posix-mode'] ?? '0', 8);
    tree.add(below, { size: Number(object.size), executable: (mode & 0o100) !== 0 });
    objects.set(below, object);
  }
  await downloadSkills(bucket, tree, objects, spool, task);
  return { label: `gs://${name}${folder && `/${folder}`}`, tree };
}

async function downloadSkills(
  bucket: Bucket,
  tree: SpooledTree,
  objects: Map<string, StorageObject>,
  spool: Spool,
  task: Task,
): Promise<void> {
  const wanted = tree.wanted();
  let bytes = wanted.reduce((sum, path) => sum + (tree.stat(path)?.size ?? 0), 0);
  const checkSize = (): void => {
    if (bytes <= LIMITS.archiveBytes) return;
    throw new UserError(
      'too_large',
      `The skills there are larger than the limit of ${formatMib(LIMITS.archiveBytes)}. Give a longer prefix.`,
    );
  };
  checkSize();

  const siblings = new AbortController();
  const signal = task.signal ? AbortSignal.any([task.signal, siblings.signal]) : siblings.signal;
  let done = 0;
  const fetchOne = async (path: string): Promise<void> => {
    const object = objects.get(path) as StorageObject;
    const place = spool.newFile();
    // Each request gets a signal of its own, since fetch() leaves a listener on the one it is given.
    const own = { signal: AbortSignal.any([signal]) };
    const size = await download(await bucket.open(object, own), place, cite(object.name), LIMITS.skillBytes, own);
    // An object stored with gzip arrives unpacked, so its listed size and hash do not apply.
    if (
      !object.contentEncoding &&
      object.md5Hash &&
      createHash('md5').update(readFileSync(place)).digest('base64') !== object.md5Hash
    ) {
      throw new UserError('unavailable', `${cite(object.name)} was damaged on its way. Try again.`);
    }
    bytes += size - Number(object.size);
    checkSize();
    tree.files.set(path, { size, place, executable: tree.stat(path)?.executable === true });
    task.onProgress?.({ step: 'downloading', done: ++done, total: wanted.length, unit: 'files' });
  };
  await pMap(wanted, fetchOne, { concurrency: PARALLEL_DOWNLOADS }).finally(() => siblings.abort());
}

/** Asks without credentials first, and signs in once that is refused. */
class Bucket {
  private readonly objectsUrl: string;
  private signIn: Promise<Record<string, string> | undefined> | undefined;

  constructor(private readonly name: string) {
    const host = process.env.STORAGE_EMULATOR_HOST || 'https://storage.googleapis.com';
    const origin = (host.includes('://') ? host : `http://${host}`).replace(/(?:\/storage\/v1)?\/*$/, '');
    this.objectsUrl = `${origin}/storage/v1/b/${name}/o`;
  }

  async list(prefix: string, task: Task): Promise<StorageObject[]> {
    const objects: StorageObject[] = [];
    const fields = 'nextPageToken,items(name,size,generation,md5Hash,contentEncoding,metadata)';
    const query = new URLSearchParams({ prefix, fields, maxResults: '1000' });
    // A page may be short, or even empty, without being the last.
    for (let pages = 0; pages < MOST_PAGES && objects.length <= LIMITS.archiveEntries; pages++) {
      const response = await this.request(`?${query}`, `bucket ${cite(this.name)}`, task);
      const page = (await response.json().catch(() => {
        task.signal?.throwIfAborted();
        throw new UserError('unavailable', `${SERVICE} sent a listing that cannot be read. Try again.`);
      })) as { items?: StorageObject[]; nextPageToken?: string };
      objects.push(...(page.items ?? []));
      task.onProgress?.({ step: 'listing', done: objects.length, unit: 'files' });
      if (page.nextPageToken) query.set('pageToken', page.nextPageToken);
      else if (objects.length <= LIMITS.archiveEntries) return objects;
    }
    throw new UserError(
      'too_large',
      `There are more than the limit of ${formatCount(LIMITS.archiveEntries)} objects there. Give a longer prefix.`,
    );
  }

  /** Asks for the generation that was listed, so that an upload in between cannot mix two versions of a skill. */
  open({ name, generation }: Pick<StorageObject, 'name' | 'generation'>, task: Task): Promise<Response> {
    const query = new URLSearchParams({ alt: 'media', ...(generation && { generation }) });
    const what = `object ${cite(name)}${generation ? ' any more; it changed during the import' : ''}`;
    return this.request(`/${encodeURIComponent(name)}?${query}`, what, task);
  }

  private async request(path: string, what: string, task: Task): Promise<Response> {
    const isPassing = (status: number): boolean => status === 408 || status === 429 || status >= 500;
    const credentials = await this.signIn;
    const response = await get(SERVICE, this.objectsUrl + path, credentials ?? {}, task, isPassing);
    if (response.ok) return response;
    const { status } = response;
    const message = await failureMessage(response);
    if ((status === 401 || status === 403) && !credentials) {
      this.signIn ??= import('./google-credentials').then(({ googleAuthHeaders }) => googleAuthHeaders());
      if (await this.signIn) return this.request(path, what, task);
      const advice = 'Run "gcloud auth application-default login", or set GOOGLE_APPLICATION_CREDENTIALS.';
      throw new UserError(
        'forbidden',
        `The bucket ${cite(this.name)} is not public, and there are no Google credentials. ${advice}`,
      );
    }
    if (status === 404) throw new UserError('not_found', `${SERVICE} has no ${what}.`);
    if (status === 429)
      throw new UserError('too_many', `${SERVICE} is limiting the rate of requests. Try again in a minute.`);
    const advice = status === 403 ? ' The account needs the role Storage Object Viewer on the bucket.' : '';
    throw new UserError(
      status >= 500 ? 'unavailable' : 'forbidden',
      `${SERVICE} answered ${status}: ${message}${advice}`,
    );
  }
}
