import { createHash } from 'node:crypto';
import { pythonStr } from '../skills/python-text';
import { RESOURCE_FOLDERS, type Skill } from '../skills/skill';
import { isObject } from '../trace/event';

const versions = new WeakMap<Skill, string>();

/** The hash that ADK stores as `version_hash`: it covers everything that the model can get from the skill. */
export function skillVersion(skill: Skill): string {
  const known = versions.get(skill);
  if (known) return known;

  const hash = createHash('sha256');
  const feed = (item: string | Uint8Array): void => {
    const length = Buffer.alloc(8);
    length.writeBigUInt64BE(BigInt(Buffer.byteLength(item)));
    hash.update(length).update(item);
  };
  feed(skill.frontmatter.name);
  feed(skill.instructions);
  feed(pythonJson(skill.frontmatter));
  for (const folder of RESOURCE_FOLDERS) {
    for (const path of skill.resourcePaths.filter((candidate) => candidate.startsWith(`${folder}/`))) {
      feed(folder);
      feed(path.slice(folder.length + 1));
      feed(skill.readResource(path) ?? '');
    }
  }
  const version = hash.digest('hex');
  versions.set(skill, version);
  return version;
}

/** As Python's `json.dumps(value, sort_keys=True)` writes it. */
function pythonJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(pythonJson).join(', ')}]`;
  if (isObject(value)) {
    const keys = Object.keys(value).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
    return `{${keys.map((key) => `${pythonJson(key)}: ${pythonJson(value[key])}`).join(', ')}}`;
  }
  if (typeof value === 'number') return pythonStr(value);
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
