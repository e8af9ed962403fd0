import { Zip, ZipDeflate } from 'fflate';
import { isPrivateFile } from '../../private-file';
import { folderNameFor } from '../../skills/names';
import { findSkillFile, isPythonCache } from '../../skills/paths';
import { cite } from '../../skills/text';
import { UserError } from '../../user-error';

/** `skill` holds `<name>/SKILL.md`, as skill-creator packs it. `zip` has SKILL.md at its root, as ADK's loader wants. */
export type PackageFormat = 'skill' | 'zip';

export interface PackableSkill {
  name: string;
  files: readonly string[];
  read(path: string): Uint8Array | undefined;
  isExecutable?(path: string): boolean;
}

export interface Package {
  fileName: string;
  bytes: Uint8Array;
  fileCount: number;
  /** The files that do not belong in a package. */
  leftOut: string[];
}

/** One date for every entry, so that the same skill always gives the same bytes. */
const ENTRY_DATE = new Date(2000, 0, 1);
const UNIX = 3;

export function packSkill(skill: PackableSkill, format: PackageFormat): Package {
  const folder = folderNameFor(skill.name);
  const main = findSkillFile(skill.files);
  const packed = skill.files.filter((path) => belongs(path, format));
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const path of packed) {
    const content = skill.read(path);
    if (!content) throw new UserError('not_found', `${cite(path)} cannot be read, so nothing was exported.`);
    if (path.includes('\\'))
      throw new UserError(
        'invalid',
        `${cite(path)} has a backslash, which an archive cannot hold in a name. Rename it.`,
      );
    const entry = new ZipDeflate((format === 'skill' ? `${folder}/` : '') + (path === main ? 'SKILL.md' : path));
    entry.mtime = ENTRY_DATE;
    entry.os = UNIX;
    entry.attrs = (skill.isExecutable?.(path) ? 0o100755 : 0o100644) * 0x10000;
    zip.add(entry);
    entry.push(content, true);
  }
  zip.end();
  const leftOut = skill.files.filter((path) => !belongs(path, format));
  return { fileName: `${folder}.${format}`, bytes: Buffer.concat(chunks), fileCount: packed.length, leftOut };
}

export function belongs(path: string, format: PackageFormat): boolean {
  if (isPythonCache(path) || path.endsWith('.pyc') || isPrivateFile(path)) return false;
  // An earlier export, written into the skill's own folder.
  if (/^[^/]+\.skill$/.test(path)) return false;
  return format === 'zip' || !path.startsWith('evals/');
}
