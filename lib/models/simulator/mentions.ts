import type { LoadedSkill } from './loaded-skill';
import { type Passage, passagesOf } from './passages';
import { sentencesOf } from './words';

/** A place where a skill's body names one of its files, scripts or tools. */
export interface Mention {
  kind: 'file' | 'script' | 'tool';
  /** The path, or the tool's name without a prefix. */
  target: string;
  passage: Passage;
  /** The clause that names it, cut in two at the name. */
  before: string;
  after: string;
  /** The passage's sentences before and after that clause. */
  earlier: string[];
  later: string[];
}

const MAX_MENTIONS = 500;
const NAME = /[\w~$./{}-]{0,300}\w/g;
const OWN_PATH = /(?:^|\/)((?:references|assets|scripts)\/[\w./-]+\.\w+)$/;
const SKILL_ROOT = /^(?:|\.\/|.*(?:dir|path|root|skill)\}?\/|\/)$/i;
const ONLY_TO_READ = /\b(?:see|read|open|study|refer to|look at)\W+(?:the \w+ (?:in|at) \W*)?$/i;

export function mentionsOf(skill: LoadedSkill): Mention[] {
  const resolve = resolverFor(skill);
  const mentions: Mention[] = [];
  for (const passage of passagesOf(skill.body)) {
    const clauses = passage.kind === 'code' || passage.kind === 'row' ? [passage.text] : clausesOf(passage.text);
    clauses.forEach((clause, n) => {
      for (const { target, from, to } of resolve(clause)) {
        const before = clause.slice(0, from);
        // A link names its file twice.
        if (before.endsWith('](') && mentions.at(-1)?.target === target && mentions.at(-1)?.passage === passage)
          continue;
        const runs = /^scripts\/.*\.(?:py|sh|bash|[cm]?[jt]s|rb|ps1)$/i.test(target) && !ONLY_TO_READ.test(before);
        const kind = skill.tools.includes(target) ? 'tool' : runs ? 'script' : 'file';
        const [earlier, later] = [clauses.slice(0, n), clauses.slice(n + 1)];
        mentions.push({ kind, target, passage, before, after: clause.slice(to), earlier, later });
      }
    });
    if (mentions.length >= MAX_MENTIONS) break;
  }
  return mentions;
}

function clausesOf(text: string): string[] {
  return sentencesOf(text).flatMap((sentence) =>
    sentence.split(/;\s+|,\s+(?=(?:(?:and|or|but) )?(?:otherwise|else)\b|(?:and|or|but) (?:if|when|for)\b)/i),
  );
}

interface Found {
  target: string;
  from: number;
  to: number;
}

/** Finds tools, paths under any spelling of the skill's folder, and bare file names. */
function resolverFor({ name, resources, tools }: LoadedSkill): (text: string) => Found[] {
  const known = new Map(resources.map((path) => [path.slice(path.lastIndexOf('/') + 1), path]));
  for (const base of known.keys()) if (!/.\.\w/.test(base)) known.delete(base);
  for (const path of resources) known.set(path, path).set(`./${path}`, path);
  for (const tool of tools) known.set(tool, tool);
  const unusual = resources.filter((path) => /[^\w./-]/.test(path));

  function targetOf(word: string): string | undefined {
    const path = OWN_PATH.exec(word)?.[1];
    if (known.has(word) || !path) return known.get(word);
    const root = word.slice(0, -path.length);
    return known.has(path) || SKILL_ROOT.test(root) || root.endsWith(`${name}/`) ? path : undefined;
  }

  return (text) => {
    const found: Found[] = unusual.flatMap((target) => {
      const from = text.indexOf(target);
      return from < 0 ? [] : [{ target, from, to: from + target.length }];
    });
    for (const { 0: word, index: from } of text.matchAll(NAME)) {
      const target = targetOf(word);
      // A tool named by a plain word, such as "search", counts only where it is marked as a name.
      const isProse = /^[a-z]+$/.test(word) && !/^(?:[`'"*(]| tool)/.test(text.slice(from + word.length));
      if (target && !isProse) found.push({ target, from, to: from + word.length });
    }
    return found.sort((a, b) => a.from - b.from);
  };
}
