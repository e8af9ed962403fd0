import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { crc32 } from 'node:zlib';
import { type Entry, getFileNameLowLevel, openPromise, type ZipFile } from 'yauzl';
import { formatCount, formatMib, LIMITS } from '../../skills/limits';
import { pathBelow, SKILL_FILE_NAMES, safeRelativePath } from '../../skills/paths';
import { lastAtMost } from '../../skills/positions';
import { cite } from '../../skills/text';
import { isUserError, messageOf, UserError } from '../../user-error';
import { foldersAbove } from '../locate-skills';
import { type Spool, type SpooledFile, SpooledTree } from './spool';
import type { Task } from './task';

/** A part of a repository's archive, whose files all lie in one folder with a made-up name. */
interface RepositoryPart {
  /** Empty for all of it. */
  folder: string;
  name: string;
}

const UTF8_FLAG = 0x800;
const MOST_LINK_HOPS = 8;
/** The limits count only the part that was asked for, but the rest must still be listed. */
const MOST_REPOSITORY_ENTRIES = 100_000;

/** Unpacks the skills of a zip file into the spool. The limits are checked before anything is unpacked. */
export async function unpackZip(
  file: string,
  spool: Spool,
  task: Task = {},
  part?: RepositoryPart,
): Promise<SpooledTree> {
  let zip: ZipFile | undefined;
  try {
    zip = await openPromise(file, { lazyEntries: true, autoClose: false, decodeStrings: false });
    refuseAbove(zip.entryCount, part?.folder ? MOST_REPOSITORY_ENTRIES : LIMITS.archiveEntries);
    const { tree, entryOf } = await listFiles(zip, await readEntries(zip, part !== undefined), part);
    const wanted = tree.wanted();
    for (const [done, path] of wanted.entries()) {
      task.signal?.throwIfAborted();
      task.onProgress?.({ step: 'unpacking', done, total: wanted.length, unit: 'files' });
      (tree.files.get(path) as SpooledFile).place = spool.write(await contentOf(zip, entryOf.get(path) as Entry, path));
    }
    return tree;
  } catch (error) {
    if (isUserError(error) || task.signal?.aborted || (error as NodeJS.ErrnoException).syscall) throw error;
    const detail = zip ? ` (${messageOf(error)})` : '';
    throw new UserError(
      'invalid',
      `This is not a zip archive, or it is damaged or cut short${detail}. Download or pack it again.`,
    );
  } finally {
    zip?.close();
  }
}

function refuseAbove(count: number, limit: number): void {
  if (count <= limit) return;
  throw new UserError(
    'too_large',
    `The archive has ${formatCount(count)} entries, and the limit is ${formatCount(limit)}.`,
  );
}

function modeOf(entry: Entry): number {
  return entry.externalFileAttributes >>> 16;
}

async function readEntries(zip: ZipFile, dropTopFolder: boolean): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) {
    // Many packers write UTF-8 names without setting the flag that says so.
    const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0);
    const name = getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
    if (name.endsWith('/') || (modeOf(entry) & 0o170000) === 0o040000) continue;
    const path = safeRelativePath(dropTopFolder ? name.slice(name.indexOf('/') + 1) : name);
    if (!path) throw new UserError('invalid', `The archive is unsafe: its entry ${cite(name)} leads outside it.`);
    if (entries.has(path))
      throw new UserError('invalid', `The archive holds ${cite(path)} twice, so it is not clear which is meant.`);
    if (name.length + entry.extraFieldLength + entry.fileCommentLength > 4 * LIMITS.pathLength) {
      throw new UserError(
        'too_large',
        `The name and notes of the entry ${cite(path)} are longer than the limit of ${formatCount(4 * LIMITS.pathLength)} bytes.`,
      );
    }
    entries.set(path, entry);
  }
  return entries;
}

/** Lists the files of the part. A link to something inside the archive becomes a copy of it. */
async function listFiles(
  zip: ZipFile,
  entries: Map<string, Entry>,
  part: RepositoryPart | undefined,
): Promise<{ tree: SpooledTree; entryOf: Map<string, Entry> }> {
  const tree = new SpooledTree(part?.name);
  const entryOf = new Map<string, Entry>();
  const sorted = [...entries.keys()].sort();
  let [count, bytes] = [0, 0];

  const add = async (path: string, source: string, trail: readonly string[]): Promise<boolean> => {
    const entry = entries.get(source);
    if (!entry) {
      const below = source === '' ? sorted : startingWith(sorted, `${source}/`);
      for (const inner of below) await add(posix.join(path, posix.relative(`/${source}`, `/${inner}`)), inner, trail);
      return below.length > 0;
    }
    if (++count > LIMITS.archiveEntries) {
      throw new UserError(
        'too_large',
        `The archive has more than the limit of ${formatCount(LIMITS.archiveEntries)} entries.`,
      );
    }
    if ((modeOf(entry) & 0o170000) === 0o120000) {
      const written = entry.uncompressedSize <= LIMITS.pathLength ? String(await contentOf(zip, entry, source)) : '/';
      const target = safeRelativePath(posix.isAbsolute(written) ? written : posix.join(posix.dirname(source), written));
      const isLoop = trail.includes(source) || trail.length >= MOST_LINK_HOPS || source.startsWith(`${target}/`);
      const isFolder = target !== undefined && !entries.has(target);
      // A linked folder outside every skill would only list the same skills twice.
      if (isFolder && !isInSkill(source, entries) && target.startsWith(part?.folder ?? '')) return true;
      if (!target || isLoop || !(await add(path, target, [...trail, source]))) {
        tree.skip(
          path,
          'link-not-followed',
          'is a symbolic link that leads outside the archive, nowhere, or in a circle',
        );
      }
      return true;
    }
    bytes += entry.uncompressedSize;
    if (bytes > LIMITS.archiveBytes) {
      throw new UserError(
        'too_large',
        `The archive unpacks to more than the limit of ${formatMib(LIMITS.archiveBytes)}.`,
      );
    }
    tree.add(path, { size: entry.uncompressedSize, executable: (modeOf(entry) & 0o100) !== 0 });
    entryOf.set(path, entry);
    return true;
  };

  const folder = part?.folder ?? '';
  const isFile = entries.has(folder) && (modeOf(entries.get(folder) as Entry) & 0o170000) !== 0o120000;
  if (isFile || (!(await add('', folder, [])) && folder)) {
    throw new UserError('not_found', `The repository has no folder ${cite(folder)}.`);
  }
  return { tree, entryOf };
}

function isInSkill(path: string, entries: Map<string, Entry>): boolean {
  return foldersAbove(path).some((folder) => SKILL_FILE_NAMES.some((name) => entries.has(pathBelow(folder, name))));
}

function startingWith(sorted: readonly string[], prefix: string): string[] {
  const start = lastAtMost(sorted, prefix) + 1;
  let end = start;
  while (sorted[end]?.startsWith(prefix)) end++;
  return sorted.slice(start, end);
}

async function contentOf(zip: ZipFile, entry: Entry, path: string): Promise<Buffer> {
  if (entry.isEncrypted()) {
    throw new UserError('invalid', 'The archive is encrypted with a password. Unpack it, and bring the folder.');
  }
  if (entry.compressionMethod !== 0 && entry.compressionMethod !== 8) {
    const why = `${cite(path)} is packed with compression method ${entry.compressionMethod}, and only Deflate can be read`;
    throw new UserError('invalid', `${why}. Unpack the archive, and bring the folder.`);
  }
  // The stream fails as soon as it yields more than the entry declared.
  const content = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
  if (crc32(content) !== entry.crc32) throw new Error(`${cite(path)} fails its checksum`);
  return content;
}
