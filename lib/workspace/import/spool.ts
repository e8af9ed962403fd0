import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatMib, LIMITS } from '../../skills/limits';
import { baseName, isClutter, looksLikeSkillFile, pathBelow } from '../../skills/paths';
import { cite } from '../../skills/text';
import { UserError } from '../../user-error';
import type { FileFacts, FileTree, Skipped } from '../file-tree';
import { foldersAbove, locateSkills, overLimit } from '../locate-skills';

/** Room for a download or an upload, and for what its archives unpack to. */
const MOST_BYTES = 4 * LIMITS.archiveBytes;

/** A private temporary folder of numbered files. No path from outside is ever used to name one. */
export class Spool {
  private folder: string | undefined;
  private count = 0;
  private bytes = 0;

  newFile(): string {
    this.folder ??= mkdtempSync(join(tmpdir(), 'skillyard-import-'));
    return join(this.folder, String(this.count++));
  }

  write(content: Uint8Array): string {
    this.bytes += content.length;
    if (this.bytes > MOST_BYTES) {
      throw new UserError('too_large', `Together, these unpack to more than the limit of ${formatMib(MOST_BYTES)}.`);
    }
    const file = this.newFile();
    writeFileSync(file, content);
    return file;
  }

  discard(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }
}

export interface SpooledFile extends FileFacts {
  /** Where its content lies; absent until it is fetched, and for a file that no skill needs. */
  place?: string;
}

/** Files that are listed first, so that only those of skills within the limits need to be fetched. */
export class SpooledTree implements FileTree {
  readonly files = new Map<string, SpooledFile>();
  readonly skipped: Skipped[] = [];
  private readonly folders = new Set<string>();

  constructor(readonly name: string | undefined) {}

  get paths(): string[] {
    return [...this.files.keys()];
  }

  /** The path must come from `safeRelativePath`. */
  add(path: string, file: SpooledFile): void {
    if (path.split('/').some(isClutter)) return;
    if (path.length > LIMITS.pathLength) {
      throw new UserError(
        'invalid',
        `The path ${cite(path)} is longer than the limit of ${LIMITS.pathLength} characters.`,
      );
    }
    const above = foldersAbove(path);
    if (this.files.has(path) || this.folders.has(path) || above.some((folder) => this.files.has(folder))) {
      throw new UserError('invalid', `The path ${cite(path)} is used twice, so it is not clear which is meant.`);
    }
    for (const folder of above) this.folders.add(folder);
    this.files.set(path, file);
  }

  skip(path: string, code: string, why: string, hidesSkill = looksLikeSkillFile(baseName(path))): void {
    this.skipped.push({ path, code, message: `${cite(path)} ${why}, so it is left out.`, hidesSkill });
  }

  /** The paths whose content is needed. */
  wanted(): string[] {
    const skills = locateSkills(this.paths).filter((skill) => !overLimit(skill, (path) => this.stat(path)?.size ?? 0));
    return [...new Set(skills.flatMap(({ folder, files }) => files.map((file) => pathBelow(folder, file))))];
  }

  stat(path: string): FileFacts | undefined {
    return this.files.get(path);
  }

  read(path: string): Uint8Array | undefined {
    const place = this.files.get(path)?.place;
    return place === undefined ? undefined : readFileSync(place);
  }
}
