import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { LONGEST_NAME } from '../../skills/names';
import { baseName, foldPath, pathBelow } from '../../skills/paths';
import { byCodePoint } from '../../skills/text';
import { holdsRepository } from '../edit/places';
import { openFolder } from '../folder-tree';
import { foldersAbove, relativeTo } from '../locate-skills';
import type { StagedImport, StagedSkill } from './stage';
import type { Clash, PlannedSkill } from './types';

/** A workspace, as far as an import needs to know it. */
export interface Destination {
  root: string;
  /** Its agent.yaml, whose `skills` list, if it has one, gains the new folders. */
  configFile?: string;
  /** The folder below `root` that new skills go into; "." for the root. */
  parent: string;
  /** `folder` is absent for an inline skill. Of two with one name, the one in use comes first. */
  skills: readonly { name: string | null; folder?: string; inRegistry?: boolean }[];
}

/** Lists what was found. The clashes are those that would arise if all of it were imported. */
export function planImport(staged: StagedImport, destination?: Destination): PlannedSkill[] {
  const places = new Places(destination);
  return staged.skills.map((skill) => {
    const { id, path, folderName, report, within, tree } = skill;
    const bytes = report.files.reduce((sum, file) => sum + (tree.stat(pathBelow(skill.folder, file))?.size ?? 0), 0);
    const clash = places.clashOf(skill);
    places.take(skill, clash?.otherName);
    return { id, path, folder: folderName, bytes, within, clash, ...report };
  });
}

/** Which names and folders are taken, in the workspace and by the import so far. */
export class Places {
  private readonly existing = new Map<string, { folder?: string }>();
  private readonly entries = new Map<string, string>();
  private readonly brought = new Map<string, string>();
  /** The folders of skills, and those of them that hold further skills. */
  private readonly skillFolders = new Set<string>();
  private readonly aboveSkills = new Set<string>();

  constructor(private readonly destination: Destination | undefined) {
    if (!destination) return;
    for (const { name, folder } of destination.skills) {
      if (name !== null && !this.existing.has(name)) this.existing.set(name, { folder });
      if (folder === undefined) continue;
      this.skillFolders.add(folder);
      for (const above of foldersAbove(folder)) this.aboveSkills.add(above);
    }
    const parent = join(destination.root, destination.parent);
    if (!lstatSync(parent, { throwIfNoEntry: false })) return;
    for (const entry of readdirSync(parent)) this.entries.set(foldPath(entry), pathBelow(destination.parent, entry));
  }

  clashOf(skill: StagedSkill): Clash | undefined {
    const { folderName } = skill;
    const name = skill.report.name ?? folderName;
    const earlier = this.brought.get(foldPath(folderName));
    const namesake = this.existing.get(name);
    const occupant = this.entries.get(foldPath(folderName));
    const [kind, path] =
      earlier !== undefined
        ? (['import', earlier] as const)
        : namesake
          ? (['skill', namesake.folder ?? 'agent.yaml'] as const)
          : (['folder', occupant] as const);
    if (path === undefined) return undefined;
    const canReplace = kind !== 'import' && this.canReplace(path, skill);
    return {
      with: kind,
      path,
      choices: canReplace ? ['replace', 'keep-both', 'skip'] : ['keep-both', 'skip'],
      otherName: this.freeName(folderName),
      identical: kind !== 'import' && this.skillFolders.has(path) && this.isIdentical(path, skill),
    };
  }

  /** Marks the skill's name as taken, and also the other name if it may get one. */
  take(skill: StagedSkill, otherName?: string): void {
    for (const name of [skill.folderName, otherName ?? skill.folderName]) {
      if (!this.brought.has(foldPath(name))) this.brought.set(foldPath(name), skill.path);
    }
  }

  /** Where a skill goes that replaces the one in `folder`: beside it under its own name, if that is free. */
  replacing(folder: string, { folderName }: StagedSkill): string {
    const beside = folder.slice(0, -baseName(folder).length) + folderName;
    return lstatSync(join(this.destination?.root ?? '', beside), { throwIfNoEntry: false }) ? folder : beside;
  }

  /** Only a skill's own folder, with no repository in it. One with other skills inside only if the new one brings skills too. */
  private canReplace(folder: string, { report }: StagedSkill): boolean {
    const bringsSkills = report.files.some((file) => file.endsWith('/SKILL.md'));
    if (folder === '.' || !this.skillFolders.has(folder) || (!bringsSkills && this.aboveSkills.has(folder)))
      return false;
    return !holdsRepository(join(this.destination?.root ?? '', folder));
  }

  private freeName(name: string): string {
    for (let number = 2; ; number++) {
      const suffix = `${name.includes('_') ? '_' : '-'}${number}`;
      const other = name.slice(0, LONGEST_NAME - suffix.length).replace(/[-_]$/, '') + suffix;
      if (!this.existing.has(other) && !this.entries.has(foldPath(other)) && !this.brought.has(foldPath(other)))
        return other;
    }
  }

  private isIdentical(folder: string, { report, tree, folder: source }: StagedSkill): boolean {
    const there = openFolder(this.destination?.root ?? '', folder);
    const files = there.paths.map((path) => relativeTo(folder, path)).sort(byCodePoint);
    return (
      files.join('\0') === report.files.join('\0') &&
      files.every((file) => {
        const [old, brought] = [there.read(pathBelow(folder, file)), tree.read(pathBelow(source, file))];
        return old && brought && Buffer.compare(old, brought) === 0;
      })
    );
  }
}
