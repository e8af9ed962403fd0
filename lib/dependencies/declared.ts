import { parse as parseJson } from 'jsonc-parser/lib/esm/main.js';
import { parse as parseToml } from 'smol-toml';
import { parentOf, pathBelow, safeRelativePath } from '../skills/paths';
import type { Skill } from '../skills/skill';
import { decodeText, withLf } from '../skills/text';
import { pathsOf, readSkillPath } from '../toolset/environment/chat-folder';
import { isObject } from '../trace/event';
import type { Need } from '../trace/need';
import { ECOSYSTEMS, type Ecosystem, nameIn } from './specs';

/** What lies here is the skill's material or its tests, and not what its scripts run on. */
const NOT_ITS_OWN = /(^|\/)(assets|references|templates?|examples?|tests?|evals|fixtures)\//;

const known = new WeakMap<Skill, Need[]>();

export function textOfFile(skill: Skill, path: string): string {
  return withLf(decodeText(readSkillPath(skill, path) ?? new Uint8Array()).text);
}

export function ownPathsOf(skill: Skill): string[] {
  return pathsOf(skill).filter((path) => !NOT_ITS_OWN.test(path));
}

/** The packages that a skill lists in PEP 723 headers, requirements.txt and package.json. */
export function declaredPackages(skill: Skill): Need[] {
  const needs = known.get(skill) ?? ECOSYSTEMS.flatMap((ecosystem) => needFor(skill, ecosystem));
  known.set(skill, needs);
  return needs;
}

function needFor(skill: Skill, kind: Ecosystem): Need[] {
  const read = (path: string): string => textOfFile(skill, path);
  const lists = ownPathsOf(skill)
    .map((path) => ({ path, specs: specsIn(kind, path, read) }))
    .filter(({ specs }) => specs.length > 0);
  const all = [...new Set(lists.flatMap(({ specs }) => specs))];
  const [names, refused] = [all.filter((spec) => nameIn(kind, spec)), all.filter((spec) => !nameIn(kind, spec))];
  if (names.length === 0) return [];
  const files = lists.map(({ path }) => path);
  const listing = `${files.slice(0, 3).join(', ')}${files.length > 3 ? ' and others' : ''} list${files.length === 1 ? 's' : ''}`;
  const aside = refused.length > 0 ? ` (left out, as no package of a registry: ${refused.join(', ')})` : '';
  return [
    { kind, names, because: `${listing} ${names.length === 1 ? 'it' : 'them'}${aside}`, skill: skill.frontmatter.name },
  ];
}

function specsIn(ecosystem: Ecosystem, path: string, read: (path: string) => string): string[] {
  if (ecosystem === 'node') return /(^|\/)package\.json$/.test(path) ? fromPackageJson(read(path)) : [];
  if (/(^|\/)requirements\.txt$/i.test(path)) return fromRequirements(path, read, new Set());
  return /\.py$/i.test(path) ? fromScriptHeader(read(path)) : [];
}

function fromRequirements(path: string, read: (path: string) => string, seen: Set<string>): string[] {
  if (seen.has(path)) return [];
  seen.add(path);
  const lines = read(path).replaceAll('\\\n', ' ').split('\n');
  return lines.flatMap((line) => {
    const spec = (line.split(/(?:^|\s)#|\s--hash/)[0] ?? '').trim();
    const included = safeRelativePath(/^(?:-r|--requirement)[ =]*(.+)/.exec(spec)?.[1] ?? '');
    return included ? fromRequirements(pathBelow(parentOf(path), included), read, seen) : spec || [];
  });
}

function fromScriptHeader(source: string): string[] {
  const rest = source.split(/^# \/\/\/ script[ \t]*$/m, 2)[1];
  const block = rest?.split(/^# \/\/\/[ \t]*$/m, 1)[0];
  const list = block && lenient(() => parseToml(block.replace(/^# ?/gm, '')).dependencies);
  return Array.isArray(list) ? list.map((spec) => String(spec).trim()) : [];
}

function fromPackageJson(text: string): string[] {
  const list = lenient(() => parseJson(text, [], { allowTrailingComma: true }).dependencies);
  return isObject(list) ? Object.entries(list).map(([name, range]) => (range ? `${name}@${range}` : name)) : [];
}

/** A list that cannot be read declares nothing. What it would have named shows when an import fails. */
function lenient(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}
