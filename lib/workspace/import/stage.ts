import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Range, SkillReport } from '../../skills/diagnostic';
import { folderNameFor } from '../../skills/names';
import { baseName, pathBelow } from '../../skills/paths';
import type { FileTree, Problem } from '../file-tree';
import { excessOf, hiddenSkills, readLocated } from '../find-skills';
import { foldersAbove, locateSkills } from '../locate-skills';
import { Spool } from './spool';
import type { Origin, Task } from './task';
import type { ImportSource } from './types';
import { receiveText, receiveUploads, type Upload } from './uploads';

export interface StagedSkill {
  id: string;
  /** Where it lies in what was brought, for people. */
  path: string;
  /** The name of the folder that it will get. */
  folderName: string;
  /** As it will be in that folder. */
  report: SkillReport;
  nameRange?: Range;
  within?: string;
  tree: FileTree;
  /** Its folder in the tree. */
  folder: string;
}

/** Skills that are fetched and checked, and wait in a temporary folder until `discard()`. */
export interface StagedImport {
  skills: StagedSkill[];
  problems: Problem[];
  discard(): void;
}

export type StageSource = ImportSource | { uploads: AsyncIterable<Upload> | Iterable<Upload> };

/** Nothing that is brought is run, and nothing is written outside the temporary folder. */
export async function stageImport(source: StageSource, task: Task = {}): Promise<StagedImport> {
  const spool = new Spool();
  try {
    const { origins, problems } = await gather(source, spool, task);
    const staged: StagedImport = { skills: [], problems, discard: () => spool.discard() };
    for (const origin of origins) await addSkills(origin, staged, task);
    if (staged.skills.length + problems.length === 0) problems.push(noSkill(''));
    return staged;
  } catch (error) {
    spool.discard();
    throw error;
  }
}

async function gather(
  source: StageSource,
  spool: Spool,
  task: Task,
): Promise<{ origins: Origin[]; problems: Problem[] }> {
  if ('uploads' in source) return receiveUploads(source.uploads, spool, task);
  const origin =
    'text' in source
      ? receiveText(source.text, spool)
      : /^\s*gs:/i.test(source.address)
        ? await (await import('./gcs')).fetchFromGcs(source.address, spool, task)
        : await (await import('./github')).fetchFromGitHub(source, spool, task);
  return { origins: [origin], problems: [] };
}

function noSkill(path: string): Problem {
  return { path, code: 'no-skill', message: 'There is no SKILL.md in it, at any depth.' };
}

async function addSkills({ label, tree }: Origin, { skills, problems }: StagedImport, task: Task): Promise<void> {
  const shown = (path: string): string => (label ? pathBelow(label, path) : path === '.' ? 'SKILL.md' : path);
  const all = locateSkills(tree.paths);
  const idOf = new Map<string, string>();
  for (const [done, located] of all.entries()) {
    if (done % 20 === 0) {
      await yieldToOthers();
      task.signal?.throwIfAborted();
      task.onProgress?.({ step: 'checking', done, total: all.length, unit: 'skills' });
    }
    const { folder } = located;
    const excess = excessOf(tree, located);
    if (excess) {
      problems.push({ path: shown(folder), code: 'too-large', message: excess });
      continue;
    }
    const before = folder === '.' ? tree.name : baseName(folder);
    const asBrought = readLocated(tree, located, {}, before);
    const folderName = folderNameFor(asBrought.report.name ?? before ?? 'new-skill');
    const { report, nameRange } = folderName === before ? asBrought : readLocated(tree, located, {}, folderName);
    const within = foldersAbove(folder)
      .map((above) => idOf.get(above))
      .find(Boolean);
    const id = String(skills.length + 1);
    idOf.set(folder, id);
    skills.push({ id, path: shown(folder), folderName, report, nameRange, within, tree, folder });
  }
  const hidden = hiddenSkills(tree, new Set(idOf.keys()));
  for (const problem of hidden) problems.push({ ...problem, path: shown(problem.path) });
  if (all.length + hidden.length === 0) problems.push(noSkill(label));
}
