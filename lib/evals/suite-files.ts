import { readdirSync } from 'node:fs';
import { baseName, parentOf, pathBelow } from '../skills/paths';
import { UserError } from '../user-error';
import { openFolder, readWorkspaceFile } from '../workspace/folder-tree';
import type { WorkspaceSkill } from '../workspace/line-up';
import type { Workspace } from '../workspace/workspace';
import { EVALSET, TRIGGER_SETS } from './suite-names';

/** Paths are relative to the workspace. The trigger set and evals.json are named even if they do not exist yet. */
interface SuiteFiles {
  triggerSet: string;
  evalsJson: string;
  /** ADK's, in the skill's folder. */
  evalsets: string[];
}

/** A skill that is written inside agent.yaml has no folder, so its tests get one in the workspace's evals/. */
export function homeOf({ id, source, report }: WorkspaceSkill): string {
  return source === 'inline' ? `evals/${encodeURIComponent(report.name ?? '').replaceAll('.', '_')}` : id;
}

export function suiteFilesOf({ root }: Workspace, skill: WorkspaceSkill): SuiteFiles {
  const home = homeOf(skill);
  const isInline = skill.source === 'inline';
  const paths = isInline ? openFolder(root, home).paths : skill.report.files.map((file) => pathBelow(home, file));
  const folder = isInline ? home : pathBelow(home, 'evals');
  const inFolder = paths.filter((path) => parentOf(path).toLowerCase() === folder.toLowerCase());
  const near = [...inFolder, ...paths.filter((path) => parentOf(path) === home)].filter((path) => !EVALSET.test(path));
  const [triggerSet] = TRIGGER_SETS.flatMap((pattern) => near.filter((path) => pattern.test(baseName(path))));
  return {
    triggerSet: triggerSet ?? `${folder}/eval_set.json`,
    evalsJson: near.find((path) => baseName(path).toLowerCase() === 'evals.json') ?? `${folder}/evals.json`,
    evalsets: paths.filter((path) => EVALSET.test(path)),
  };
}

/** ADK keeps evalsets beside the agent. They can be run for any of its skills. */
export function sharedEvalsets({ root }: Workspace): string[] {
  const beside = readdirSync(root);
  const below = ['tests', 'evals', 'eval'].flatMap((folder) => openFolder(root, folder).paths);
  return [...beside, ...below].filter((path) => EVALSET.test(path));
}

export function requireFile({ root }: Workspace, file: string): Uint8Array {
  const bytes = readWorkspaceFile(root, file);
  if (bytes) return bytes;
  throw new UserError('not_found', `There is no file ${file}, or it cannot be read.`);
}
