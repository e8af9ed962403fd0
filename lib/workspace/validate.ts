import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import type { SkillReport } from '../skills/diagnostic';
import { LIMITS } from '../skills/limits';
import { findSkillFile, isArchiveName, looksLikeSkillFile, pathBelow } from '../skills/paths';
import type { SkillContext } from '../skills/skill';
import { cite, decodeText } from '../skills/text';
import { isUserError, messageOf } from '../user-error';
import type { FileTree, Problem } from './file-tree';
import { type FoundSkill, type FoundSkills, readSkillFolder, readTree } from './find-skills';
import { fixSkill } from './fix-skill';
import { openFolder } from './folder-tree';

export interface CheckedSkill {
  /** The input as given, plus the skill's folder below it. */
  path: string;
  report: SkillReport;
  /** The path to show for one of its files. */
  pathOf(file: string): string;
  /** The text of its SKILL.md, if that was asked for and it has diagnostics. */
  text?: string;
  /** The titles of the fixes that were applied. */
  fixed: string[];
  /** False for what is not a folder on disk. */
  fixable: boolean;
}

export interface Validation {
  skills: CheckedSkill[];
  problems: Problem[];
}

export interface ValidateOptions {
  fix?: boolean;
  withText?: boolean;
  context?: SkillContext;
}

/** Checks a folder, a SKILL.md or an archive. Whatever is wrong with it is in the result. */
export async function validatePath(input: string, options: ValidateOptions = {}): Promise<Validation> {
  try {
    const result = await validate(input, options);
    if (result.skills.length + result.problems.length > 0) return result;
    return refused(input, 'no-skill', 'There is no SKILL.md in it, at any depth.');
  } catch (error) {
    if (isUserError(error))
      return refused(input, error.code === 'too_large' ? 'too-large' : 'archive-invalid', error.message);
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    const isMissing = code === 'ENOENT' || code === 'ENOTDIR';
    return isMissing
      ? refused(input, 'not-found', 'There is no such file or folder.')
      : refused(input, 'unreadable', messageOf(error));
  }
}

function refused(path: string, code: string, message: string): Validation {
  return { skills: [], problems: [{ path, code, message }] };
}

async function validate(input: string, options: ValidateOptions): Promise<Validation> {
  const stats = statSync(input);
  const base = input.endsWith('/') || input.endsWith(sep) ? input : `${input}/`;
  if (stats.isDirectory()) {
    const tree = openFolder(input);
    const context = await contextIn(tree);
    return describe(input, base, tree, readTree(tree, context), { ...options, context }, input);
  }
  if (!stats.isFile()) return refused(input, 'unreadable', 'This is not an ordinary file or folder.');
  if (isArchiveName(input)) return validateArchive(input, options);

  const name = basename(input);
  if (looksLikeSkillFile(name)) {
    const root = dirname(input);
    const tree = openFolder(root);
    return describe(input, input.slice(0, -name.length), tree, readTree(tree, {}, '.'), options, root);
  }
  if (!/\.(?:md|txt)$/i.test(name) || stats.size > LIMITS.skillFileBytes) {
    return refused(input, 'no-skill', 'This is not a folder, a SKILL.md, a .zip or a .skill file.');
  }
  // A copy under another name, such as "SKILL (1).md", is judged as if it had the right one.
  const content = readFileSync(input);
  const stat = (): { size: number; executable: boolean } => ({ size: content.length, executable: false });
  const tree: FileTree = { name: undefined, paths: ['SKILL.md'], skipped: [], stat, read: () => content };
  const { skills, problems } = describe(input, base, tree, readTree(tree), options);
  return { skills: skills.map((skill) => ({ ...skill, pathOf: () => input })), problems };
}

/** The tools and state of a workspace, for advice. Verdicts stay those of the two tools' default settings. */
async function contextIn(tree: FileTree): Promise<SkillContext> {
  const content = tree.paths.includes('agent.yaml') ? tree.read('agent.yaml') : undefined;
  if (!content) return {};
  const { contextOf, readConfig } = await import('./read-config');
  const { config, problems } = readConfig(content);
  return problems.length > 0 ? {} : { ...contextOf(config), snakeCaseNames: false };
}

function tryToFix(root: string, skill: FoundSkill, context: SkillContext | undefined, problems: Problem[]): string[] {
  try {
    return fixSkill(root, skill, context);
  } catch (error) {
    problems.push({ path: skill.folder, code: 'not-fixed', message: `The fixes cannot be saved: ${messageOf(error)}` });
    return [];
  }
}

async function validateArchive(input: string, options: ValidateOptions): Promise<Validation> {
  const [{ Spool }, { unpackZip }] = await Promise.all([import('./import/spool'), import('./import/zip')]);
  const spool = new Spool();
  try {
    const tree = await unpackZip(input, spool);
    return describe(input, `${input}!/`, tree, readTree(tree), options);
  } finally {
    spool.discard();
  }
}

/** `root` is given if the tree is a folder on disk, where fixes can be applied. */
function describe(
  input: string,
  base: string,
  tree: FileTree,
  found: FoundSkills,
  options: ValidateOptions,
  root?: string,
): Validation {
  const shown = (path: string): string => (path === '.' ? input : base + path);
  const problems = [...found.problems];
  const firstByName = new Map<string, string>();
  const skills = found.skills.map((before): CheckedSkill => {
    const fixed = options.fix && root ? tryToFix(root, before, options.context, problems) : [];
    const skill = root && fixed.length > 0 ? readSkillFolder(root, before.folder, options.context) : before;
    const { folder, report } = skill;
    if (report.usable && report.name) {
      const first = firstByName.get(report.name);
      if (first) flagDuplicate(skill, first);
      else firstByName.set(report.name, shown(folder));
    }
    const main = pathBelow(folder, findSkillFile(report.files) ?? 'SKILL.md');
    const bytes = options.withText && report.diagnostics.length > 0 ? tree.read(main) : undefined;
    const pathOf = (file: string): string => base + pathBelow(folder, file);
    return {
      path: shown(folder),
      report,
      pathOf,
      text: bytes && decodeText(bytes).text,
      fixed,
      fixable: root !== undefined,
    };
  });
  return { skills, problems: problems.map((problem) => ({ ...problem, path: shown(problem.path) })) };
}

function flagDuplicate({ report, nameRange }: FoundSkill, firstPath: string): void {
  report.diagnostics.push({
    code: 'name-duplicate',
    severity: 'warning',
    message: `Another skill has the same name, ${cite(report.name ?? '')}: ${firstPath}. One agent can use only one of them.`,
    file: findSkillFile(report.files) ?? 'SKILL.md',
    ...(nameRange ?? { line: 1, column: 1 }),
  });
}
