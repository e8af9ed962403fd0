import type { Finding } from '../findings';
import type { Mention } from '../mentions';
import { baseName, folderFor, isInResourceFolder, isPythonCache, looksLikeSkillFile } from '../paths';
import type { Resources, SkillSource } from '../resources';
import { cite, utf8Text } from '../text';

/** Files that are there for people and tools, not for the model. */
const NOT_FOR_THE_MODEL =
  /(?:^|\/)(?:\.|(?:licen[cs]e|readme|notice|changelog|contributing|third_party_notices)[^/]*$|(?:__init__\.py|requirements[^/]*\.txt|package(?:-lock)?\.json|pyproject\.toml|_meta\.json)$)|^(?:evals|tests)\/|^agents\/[^/]*\.yaml$|^agent\.yaml$/i;
const MAY_NAME_OTHERS = /\.(?:md|txt|py|sh|bash|[cm]?[jt]s|json|ya?ml|html|css)$/i;
/** In characters times names. It keeps advice on a huge skill from holding up the workspace. */
const SEARCH_BUDGET = 100_000_000;
const WORD = /[\w.-]+/g;

interface Input {
  source: SkillSource;
  resources: Resources;
  text: string;
  bodyStart: number;
  mentions: readonly Mention[];
}

/** Findings on the files that lie beside SKILL.md. */
export function checkBundledFiles(input: Input): Finding[] {
  const files = input.source.files.filter((file) => !looksLikeSkillFile(file) && !isPythonCache(file));
  if (files.length === 0) return [];
  const body = input.text.slice(input.bodyStart);
  const outside = files.filter((file) => !isInResourceFolder(file) && !NOT_FOR_THE_MODEL.test(file));
  const mentioned = new Set(input.mentions.map(({ path }) => path));
  const isInBody = namedIn(body);
  const isNamed = (file: string): boolean => mentioned.has(file) || isInBody(file);
  return [
    ...input.resources.binaryScripts.map((file) => ({
      code: 'script-not-utf8',
      file,
      message: `${cite(file)} is not UTF-8 text, so ADK leaves it out. Save it as UTF-8, or move it to assets/.`,
    })),
    ...checkOutside(outside, isNamed, input),
    ...checkReach(outside, isNamed, input),
  ];
}

/** Makes a test of whether a text names a file, by its last part. */
function namedIn(text: string): (file: string) => boolean {
  let words: Set<string> | undefined;
  return (file) => {
    const name = baseName(file).toLowerCase();
    if (/[^\w.-]/.test(name))
      return text.includes(baseName(file)) || text.includes(baseName(file).replaceAll(' ', '%20'));
    words ??= new Set(text.toLowerCase().match(WORD));
    return words.has(name) || words.has(`${name}.`);
  };
}

function checkOutside(
  files: string[],
  isNamed: (file: string) => boolean,
  { source, text, bodyStart }: Input,
): Finding[] {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const top = file.replace(/\/.*/s, '/');
    if (!groups.get(top)?.push(file)) groups.set(top, [file]);
  }
  return [...groups].slice(0, 50).map(([top, group]): Finding => {
    const named = group.find(isNamed);
    const start = named ? text.indexOf(named, bodyStart) : -1;
    const home = /^(?:references?|assets?|scripts?)\/$/i.test(top)
      ? `${top.toLowerCase().replace(/s?\/$/, 's')}/`
      : undefined;
    const advice = home ? `Rename the folder to ${home}.` : 'Move it into one of them.';
    const from = top.replace(/\/$/, '');
    const to = home?.slice(0, -1) ?? `${folderFor(group)}/${from}`;
    const isFree = !source.files.some((file) => `${file}/`.startsWith(`${to}/`));
    return {
      fixes: isFree ? [{ title: `Move it to ${to}`, safe: false, action: { kind: 'rename-file', from, to } }] : [],
      code: 'file-not-served',
      severity: named ? 'warning' : 'info',
      message: `${cite(top)} is outside references/, assets/ and scripts/, so ADK never serves it to the model. ${advice}`,
      ...(named && start >= 0 ? { span: { start, end: start + named.length } } : { file: named ?? group[0] }),
    };
  });
}

/** Follows names from the body through the files that it names, and reports what is reached late or never. */
function checkReach(
  outside: string[],
  isNamed: (file: string) => boolean,
  { source, resources, mentions }: Input,
): Finding[] {
  const prefixes = [...new Set(mentions.filter(({ path }) => !/\.\w+$/.test(path)).map(({ path }) => path))];
  const queue: string[] = [];
  const waiting = new Set<string>();
  for (const file of resources.resourcePaths) {
    if (isNamed(file) || prefixes.some((prefix) => file.startsWith(prefix))) queue.push(file);
    else if (!NOT_FOR_THE_MODEL.test(file)) waiting.add(file);
  }

  // Files that are not served have a finding already, and what they name would follow once they are moved.
  if (waiting.size > 0) queue.push(...outside.filter(isNamed));

  const findings: Finding[] = [];
  let searched = 0;
  for (const file of queue) {
    if (waiting.size === 0) break;
    if (!MAY_NAME_OTHERS.test(file)) continue;
    const bytes = source.read(file);
    searched += (bytes?.length ?? 0) * (waiting.size + 10);
    // Without reading on, nothing can be said of the files that are left.
    if (!bytes || searched > SEARCH_BUDGET) return findings;
    const text = utf8Text(bytes) ?? '';
    const isScript = file.startsWith('scripts/');
    // Code names a module without its extension, and often only the folder of its data.
    const names = namedIn(isScript ? `${text} ${text.replaceAll('.', ' ')}` : text);
    for (const other of waiting) {
      const parts = other.replace(/\.\w+$/, '').split('/');
      if (!names(other) && !(isScript && parts.slice(1).some(names))) continue;
      waiting.delete(other);
      queue.push(other);
      if (!file.endsWith('.md') || !other.startsWith('references/')) continue;
      const message = `${cite(other)} is named only in ${cite(file)}. Models often stop short of nested references: name it in SKILL.md.`;
      findings.push({ code: 'reference-nested', severity: 'info', file: other, message });
    }
  }
  for (const file of waiting) {
    const message = `Nothing names ${cite(file)}, so the model is not told when to use it.`;
    findings.push({ code: 'file-not-named', severity: 'info', file, message });
  }
  return findings;
}
