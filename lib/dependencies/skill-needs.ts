import { isInResourceFolder } from '../skills/paths';
import type { Skill } from '../skills/skill';
import { languageOf } from '../toolset/scripts/languages';
import type { Need } from '../trace/need';
import { declaredPackages, ownPathsOf, textOfFile } from './declared';

const ONLINE =
  /^[ \t]*(?:import|from) +(?:[\w.]+, *)*(requests|httpx|aiohttp|urllib\.request|openai|anthropic)\b|\b(fetch)\(|^[^#\n]{0,80}?\b(curl|wget) +[-"'$h]/m;
const SECRET =
  /(?:environ(?:\.get)?[[(]|getenv\(|process\.env[.[]|\$\{?)['"]?([A-Z][A-Z0-9_]*_(?:KEY|TOKEN|SECRET|PASSWORD))\b/g;

const known = new WeakMap<Skill, Need[]>();

/** What a skill's own files show that it needs, whether or not it has it. */
export function needsOf(skill: Skill): Need[] {
  const needs = known.get(skill) ?? findNeeds(skill).map((need) => ({ ...need, skill: skill.frontmatter.name }));
  known.set(skill, needs);
  return needs;
}

function findNeeds(skill: Skill): Need[] {
  const scripts = ownPathsOf(skill).filter((path) => languageOf(path));
  const needs = new Map<string, Need>();
  const add = (kind: Need['kind'], because: string, name?: string): void => {
    if (!needs.has(kind + name)) needs.set(kind + name, { kind, names: name ? [name] : [], because });
  };
  const forShell = whyShell(skill);
  if (forShell) add('shell', forShell);
  for (const path of scripts) {
    const source = textOfFile(skill, path);
    const online = ONLINE.exec(source)?.slice(1).find(Boolean);
    if (path.startsWith('scripts/') && languageOf(path) === 'javascript')
      add('javascript', `it has the script ${path}`);
    if (online) add('network', `${path} uses ${online}`);
    for (const [, name] of source.matchAll(SECRET)) add('secret', `${path} reads it`, name);
  }
  return [...needs.values(), ...declaredPackages(skill)];
}

function whyShell(skill: Skill): string | undefined {
  const { frontmatter, instructions } = skill;
  const tool = /\b(Bash|Execute|Write|Edit)\b/.exec(String(frontmatter.allowed_tools ?? ''))?.[1];
  if (tool) return `its allowed-tools name ${tool}`;
  const outside = ownPathsOf(skill).find(
    (path) => !isInResourceFolder(path) && !/^(skill|readme|licen[sc]e)\b/i.test(path) && instructions.includes(path),
  );
  if (outside) return `it refers to ${outside}, which only they can reach`;
  const blocks = [...instructions.matchAll(/^[ \t]*```(\w*).*\n([^`]*)/gm)].map(([, language = '', code = '']) => ({
    language,
    code,
  }));
  const command = blocks
    .filter(({ language }) => /^(bash|sh|shell|zsh|console)$/.test(language))
    .flatMap(({ code }) => code.replaceAll('\\\n', ' ').split('\n'))
    .map((line) => line.trim().replace(/^\$ /, ''))
    .find((line) => /^\w/.test(line) && !/scripts\/|\binstall\b/.test(line));
  if (command) return `its instructions run the command ${command.split(' ')[0]}`;
  const hasCode = blocks.some(
    ({ language, code }) => /^(python|javascript|js)$/.test(language) && /\bimport\b|require\(/.test(code),
  );
  return hasCode ? 'its instructions have the model write code and run it' : undefined;
}
