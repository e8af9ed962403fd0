import { existsSync, lstatSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { formatCount } from '@/lib/skills/limits';
import { looksLikeSkillFile } from '@/lib/skills/paths';
import { UserError } from '@/lib/user-error';
import { type PackageFormat, packSkill } from '@/lib/workspace/export/pack-skill';
import { packableFolder } from '@/lib/workspace/export/packable-folder';
import { openFolder } from '@/lib/workspace/folder-tree';
import { locateSkills } from '@/lib/workspace/locate-skills';
import { writeWhole } from '@/lib/write-whole';
import { checkOutputFile } from './named-file';
import { plain, printWarning } from './terminal';

export interface ExportFlags {
  format: PackageFormat;
  out?: string;
}

const MENDED_BY_PACKING = ['name-folder-mismatch', 'skill-file-name'];
const LEAVES_A_FILE_OUT = ['link-not-followed', 'unreadable'];

/** Packs the one skill in a folder. */
export function exportSkill(given: string, { format, out = '.' }: ExportFlags): void {
  const root = looksLikeSkillFile(basename(given)) ? dirname(given) : given;
  if (!isFolder(root)) throw new UserError('not_found', `There is no folder ${given}.`);
  const folder = onlySkill(root);
  const skill = packableFolder(root, folder);
  const intoFolder = isFolder(out) || /[\\/]$/.test(out);
  const target = (name: string): string => (intoFolder ? join(out, name) : out);
  // An earlier package at the same place must not end up inside the new one.
  const own = relative(join(root, folder), target(`${skill.name}.${format}`)).replaceAll('\\', '/');
  const { fileName, bytes, fileCount, leftOut } = packSkill(
    { ...skill, files: skill.files.filter((file) => file !== own) },
    format,
  );
  writePackage(target(fileName), bytes);

  const warnings = skill.report.diagnostics.filter(({ code, refusedBy }) =>
    refusedBy ? !MENDED_BY_PACKING.includes(code) : LEAVES_A_FILE_OUT.includes(code),
  );
  const size = `${formatCount(fileCount)} ${fileCount === 1 ? 'file' : 'files'}, ${formatCount(Math.ceil(bytes.length / 1024))} KiB`;
  console.log(plain(`Wrote ${target(fileName)} (${size}).`));
  if (leftOut.length > 0) console.log(plain(`Left out: ${firstFew(leftOut)}.`));
  for (const { message } of warnings) printWarning(message);
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function firstFew(items: readonly string[]): string {
  return items.slice(0, 5).join(', ') + (items.length > 5 ? ` and ${formatCount(items.length - 5)} more` : '');
}

function onlySkill(root: string): string {
  const folders = locateSkills(openFolder(root).paths).map(({ folder }) => folder);
  if (folders.includes('.')) return '.';
  const [first, second] = folders;
  if (first === undefined) throw new UserError('not_found', `There is no SKILL.md in ${root}.`);
  if (second === undefined) return first;
  const choices = firstFew(folders.map((folder) => join(root, folder)));
  throw new UserError(
    'invalid',
    `A package holds one skill, and ${root} has ${formatCount(folders.length)}. Give one of ${choices}.`,
  );
}

function writePackage(path: string, bytes: Uint8Array): void {
  checkOutputFile(path, 'package');
  // The package is renamed into place, which would put it where a link or a device such as /dev/null was.
  if (existsSync(path) && !lstatSync(path).isFile())
    throw new UserError('invalid', `${path} is a link or a device. Give an ordinary file for the package.`);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeWhole(path, bytes);
  } catch (error) {
    throw new UserError('unavailable', `Cannot write ${path} (${(error as NodeJS.ErrnoException).code}).`);
  }
}
