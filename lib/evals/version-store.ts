import { deflateSync, inflateSync } from 'node:zlib';
import type { Database } from '../sessions/database';
import type { Skill } from '../skills/skill';
import { skillVersion } from '../toolset/skill-version';
import { UserError } from '../user-error';

export interface KeptVersion {
  version: string;
  /** When it was last tested, in milliseconds since the epoch. */
  testedAt: number;
}

type Packed = Pick<Skill, 'frontmatter' | 'instructions'> & { resources: [string, string | { base64: string }][] };

/** A copy of each version of a skill that was tested, to run evals against later. */
export class VersionStore {
  constructor(
    private readonly database: Database,
    private readonly workspace: string,
  ) {}

  keep(skill: Skill): string {
    const key = [this.workspace, skill.frontmatter.name, skillVersion(skill)] as const;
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

function pack({ frontmatter, instructions, resourcePaths, readResource }: Skill): Buffer {
  const resources = resourcePaths.map((path): Packed['resources'][number] => {
    const content = readResource(path) ?? '';
    return [path, typeof content === 'string' ? content : { base64: Buffer.from(content).toString('base64') }];
  });
  return deflateSync(JSON.stringify({ frontmatter, instructions, resources }));
}

function unpack(bytes: Uint8Array): Skill {
  const { resources, ...skill }: Packed = JSON.parse(inflateSync(bytes).toString());
  const contents = new Map(
    resources.map(([path, content]) => [
      path,
      typeof content === 'string' ? content : Buffer.from(content.base64, 'base64'),
    ]),
  );
  return { ...skill, resourcePaths: [...contents.keys()], readResource: (path) => contents.get(path) };
}
