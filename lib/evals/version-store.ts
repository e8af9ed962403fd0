import { deflateSync, inflateSync } from 'node:zlib';
import type { Database } from '../sessions/database';
import type { Skill } from '../skills/skill';
import { utf8Text } from '../skills/text';
import { readSkillPath } from '../toolset/environment/chat-folder';
import { UserError } from '../user-error';
import { otherPathsOf, testedVersion } from './tested-skill';

export interface KeptVersion {
  version: string;
  /** When it was last tested, in milliseconds since the epoch. */
  testedAt: number;
}

type Packed = Pick<Skill, 'frontmatter' | 'instructions' | 'resourcePaths'> & {
  files: [path: string, base64: string][];
};

/** A copy of each version of a skill that was tested, to run evals against later. */
export class VersionStore {
  constructor(
    private readonly database: Database,
    private readonly workspace: string,
  ) {}

  keep(skill: Skill): string {
    const key = [this.workspace, skill.frontmatter.name, testedVersion(skill)] as const;
    const { changes } = this.database.run(
      'UPDATE skill_versions SET tested_at = ? WHERE workspace = ? AND skill = ? AND version = ?',
      Date.now(),
      ...key,
    );
    if (changes === 0)
      this.database.run('INSERT OR IGNORE INTO skill_versions VALUES (?, ?, ?, ?, ?)', ...key, Date.now(), pack(skill));
    return key[2];
  }

  /** Newest first. */
  list(skill: string): KeptVersion[] {
    return this.database.all(
      'SELECT version, tested_at AS testedAt FROM skill_versions WHERE workspace = ? AND skill = ? ORDER BY 2 DESC',
      this.workspace,
      skill,
    );
  }

  read(skill: string, version: string): Skill {
    const row = this.database.get<{ content: Uint8Array }>(
      'SELECT content FROM skill_versions WHERE workspace = ? AND skill = ? AND version = ?',
      this.workspace,
      skill,
      version,
    );
    if (!row) throw new UserError('not_found', `No version ${version.slice(0, 7)} of ${skill} was kept.`);
    return unpack(row.content);
  }
}

function pack(skill: Skill): Buffer {
  const { frontmatter, instructions, resourcePaths } = skill;
  const files = [...resourcePaths, ...otherPathsOf(skill)].map((path) => [
    path,
    Buffer.from(readSkillPath(skill, path) ?? []).toString('base64'),
  ]);
  return deflateSync(JSON.stringify({ frontmatter, instructions, resourcePaths, files }));
}

function unpack(packed: Uint8Array): Skill {
  const { files, ...skill }: Packed = JSON.parse(inflateSync(packed).toString());
  const contents = new Map(files.map(([path, base64]) => [path, Buffer.from(base64, 'base64')]));
  return {
    ...skill,
    readResource(path) {
      const bytes = skill.resourcePaths.includes(path) ? contents.get(path) : undefined;
      return bytes && (utf8Text(bytes) ?? bytes);
    },
    folder: { files: [...contents.keys()], read: (path) => contents.get(path) },
  };
}
