import { formatCount, formatMib, LIMITS } from './limits';
import { parentOf, safeRelativePath } from './paths';
import { readSkill, type SkillReading, unreadable } from './read-skill';
import { RESOURCE_FOLDERS, type Skill, type SkillContext } from './skill';
import { cite } from './text';
import { writeYaml } from './yaml/write';

/** From a path within the folder to the file's content. */
export type ResourceMap = Record<string, string | Uint8Array>;

/** A skill written as a value. Every key but `instructions` and the three maps is a frontmatter field. */
export interface SkillDefinition {
  name: string;
  description: string;
  license?: string | null;
  compatibility?: string | null;
  'allowed-tools'?: string | null;
  allowed_tools?: string | null;
  metadata?: Record<string, unknown>;
  instructions?: string;
  references?: ResourceMap;
  assets?: ResourceMap;
  scripts?: ResourceMap;
  [key: string]: unknown;
}

export interface CheckedDefinition extends SkillReading {
  /** The skill as a folder. The lines of the report's diagnostics count in its SKILL.md. */
  files: ReadonlyMap<string, Uint8Array>;
}

/** Throws an error that names the field, if the skill cannot be played. */
export function defineSkill(definition: SkillDefinition, options: { snakeCaseNames?: boolean } = {}): Skill {
  const { report, skill } = checkDefinition(definition, options);
  if (skill) return skill;
  const errors = report.diagnostics.filter(({ severity }) => severity === 'error');
  throw new Error(errors.map(({ message }) => message).join(' '));
}

/** Writes the definition as files and reads those, so that it is judged just as a folder is. It never throws. */
export function checkDefinition(definition: unknown, context: SkillContext = {}): CheckedDefinition {
  const files = new Map<string, Uint8Array>();
  try {
    writeFiles(definition, files);
  } catch (error) {
    const { report } = unreadable([...files.keys()], 'definition-invalid', (error as Error).message);
    const name = isMapping(definition) && typeof definition.name === 'string' ? definition.name : null;
    return { report: { ...report, name }, files };
  }
  const read = (path: string): Uint8Array | undefined => files.get(path);
  return {
    ...readSkill({ folderName: undefined, files: [...files.keys()], read, keepLineEnds: true }, context),
    files,
  };
}

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function writeFiles(definition: unknown, files: Map<string, Uint8Array>): void {
  if (!isMapping(definition)) throw new Error('A skill must be a mapping with a name and a description.');
  const { instructions, references: _r, assets: _a, scripts: _s, ...fields } = definition;
  const body = instructions ?? '';
  if (typeof body !== 'string') throw new Error('"instructions" must be text.');
  const encoder = new TextEncoder();
  files.set(
    'SKILL.md',
    encoder.encode(`---\n${writeFrontmatter(fields)}---\n\n${body}${body.endsWith('\n') ? '' : '\n'}`),
  );

  for (const folder of RESOURCE_FOLDERS) {
    const resources = definition[folder] ?? {};
    if (!isMapping(resources)) throw new Error(`"${folder}" must map each path to its content.`);
    for (const [given, content] of Object.entries(resources)) {
      const path = safeRelativePath(given);
      const field = `${cite(given)} in "${folder}"`;
      if (!path) throw new Error(`${field} must be a relative path that stays inside that folder.`);
      if (files.has(`${folder}/${path}`)) throw new Error(`${field} is the same file as an earlier path.`);
      if (typeof content !== 'string' && !(content instanceof Uint8Array))
        throw new Error(`${field} must be text or bytes.`);
      files.set(`${folder}/${path}`, typeof content === 'string' ? encoder.encode(content) : content);
    }
  }

  if (files.size > LIMITS.skillFiles)
    throw new Error(`The skill has more than the limit of ${formatCount(LIMITS.skillFiles)} files.`);
  let size = 0;
  for (const [path, bytes] of files) {
    size += bytes.length;
    for (let above = parentOf(path); above !== '.'; above = parentOf(above)) {
      if (files.has(above)) throw new Error(`${cite(above)} cannot be both a file and a folder.`);
    }
  }
  if (size > LIMITS.skillBytes)
    throw new Error(`The skill is larger than the limit of ${formatMib(LIMITS.skillBytes)}.`);
}

function writeFrontmatter(fields: Record<string, unknown>): string {
  const entries = Object.entries(fields)
    // Strict YAML has no way to write an empty mapping, and ADK takes a missing one for empty.
    .filter(([key, value]) => key !== 'metadata' || (value != null && JSON.stringify(value) !== '{}'))
    .map(([key, value]) => [key === 'allowed_tools' && !('allowed-tools' in fields) ? 'allowed-tools' : key, value]);
  return entries.length === 0 ? '' : `${writeYaml(JSON.parse(JSON.stringify(Object.fromEntries(entries))))}\n`;
}
