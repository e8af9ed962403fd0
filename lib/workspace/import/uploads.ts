import { formatCount, formatMib, LIMITS } from '../../skills/limits';
import { baseName, isArchiveName, looksLikeSkillFile, safeRelativePath } from '../../skills/paths';
import { cite, decodeText } from '../../skills/text';
import { isUserError, UserError } from '../../user-error';
import type { Problem } from '../file-tree';
import { foldersAbove, locateSkills } from '../locate-skills';
import { type Spool, type SpooledFile, SpooledTree } from './spool';
import { type Origin, saveStream, type Task } from './task';
import { unpackZip } from './zip';

export interface Upload {
  /** Starts with the name of what was dropped: `my-skill/SKILL.md`, or `pack.zip`. */
  path: string;
  content: AsyncIterable<Uint8Array>;
  executable?: boolean;
}

/** Spools dropped files, and sorts them into folders, archives and lone skill files. */
export async function receiveUploads(
  uploads: AsyncIterable<Upload> | Iterable<Upload>,
  spool: Spool,
  task: Task,
): Promise<{ origins: Origin[]; problems: Problem[] }> {
  const tree = await receive(uploads, spool, task);
  const skillFolders = new Set(locateSkills(tree.paths).map(({ folder }) => folder));
  const origins: Origin[] = skillFolders.size > 0 ? [{ label: '', tree }] : [];
  const problems: Problem[] = [];
  for (const [path, file] of tree.files) {
    if (foldersAbove(path).some((folder) => skillFolders.has(folder))) continue;
    const isDroppedItself = !path.includes('/');
    if (isArchiveName(path)) {
      try {
        const unpacked = await unpackZip(file.place as string, spool, task);
        if (isDroppedItself || unpacked.paths.some(isSkillFilePath)) origins.push({ label: path, tree: unpacked });
      } catch (error) {
        if (!isUserError(error)) throw error;
        problems.push({
          path,
          code: error.code === 'too_large' ? 'too-large' : 'archive-invalid',
          message: error.message,
        });
      }
    } else if (isDroppedItself && hasFrontmatter(tree, path)) origins.push(loneSkillFile(path, file));
    else if (isDroppedItself)
      problems.push({ path, code: 'no-skill', message: 'This is not a folder, a SKILL.md, a .zip or a .skill file.' });
  }
  return { origins, problems };
}

/** Text as it is pasted from a chat or a page: perhaps in a code fence, and with blank lines around. */
export function receiveText(text: string, spool: Spool): Origin {
  const unfenced = /^\s*(`{3,}|~{3,})[\w-]*\r?\n(.*\n)\1\s*$/s.exec(text)?.[2] ?? text;
  if (!unfenced.trim()) throw new UserError('invalid', 'There is no text. Paste a whole SKILL.md.');
  const content = new TextEncoder().encode(unfenced.trimStart());
  return loneSkillFile('pasted text', { size: content.length, executable: false, place: spool.write(content) });
}

async function receive(
  uploads: AsyncIterable<Upload> | Iterable<Upload>,
  spool: Spool,
  task: Task,
): Promise<SpooledTree> {
  const tree = new SpooledTree(undefined);
  let [count, bytes] = [0, 0];
  for await (const { path: given, content, executable = false } of uploads) {
    const path = safeRelativePath(given);
    if (!path) throw new UserError('invalid', `The path ${cite(given)} is unsafe: it leads outside what was brought.`);
    if (++count > LIMITS.archiveEntries) {
      throw new UserError(
        'too_large',
        `That is more than the limit of ${formatCount(LIMITS.archiveEntries)} files at once.`,
      );
    }
    const place = spool.newFile();
    const size = await saveStream(content, place, (added) => {
      task.signal?.throwIfAborted();
      bytes += added;
      if (bytes > LIMITS.archiveBytes)
        throw new UserError('too_large', `That is more than the limit of ${formatMib(LIMITS.archiveBytes)} at once.`);
    });
    tree.add(path, { size, executable, place });
  }
  return tree;
}

function isSkillFilePath(path: string): boolean {
  return looksLikeSkillFile(baseName(path));
}

/** A browser saves a second download as "SKILL (1).md". */
function hasFrontmatter(tree: SpooledTree, path: string): boolean {
  const bytes =
    /\.(?:md|txt)$/i.test(path) && (tree.stat(path)?.size ?? 0) <= LIMITS.skillBytes ? tree.read(path) : undefined;
  return bytes !== undefined && decodeText(bytes.subarray(0, 1024)).text.trimStart().startsWith('---');
}

function loneSkillFile(label: string, file: SpooledFile): Origin {
  const tree = new SpooledTree(undefined);
  tree.add('SKILL.md', file);
  return { label, tree };
}
