import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isPrivateFile } from '../../private-file';
import { baseName, isClutter, isInResourceFolder, looksLikeSkillFile, parentOf } from '../../skills/paths';
import { cite } from '../../skills/text';
import { languageOf } from '../../toolset/scripts/languages';
import { UserError } from '../../user-error';
import { foldersAbove, relativeTo } from '../locate-skills';
import type { WatchedWorkspace } from '../watched-workspace';

/** agent.yaml, goldens, and the evals of inline skills. */
const OWN_FILES = /^(?:agent\.ya?ml|tests\/[^/]+\.json|evals\/.+\.json)$/i;

/** A workspace may be a whole repository, or a home folder. The workbench keeps to the files that are its business. */
export function requireInScope(workspace: WatchedWorkspace, path: string): void {
  const { root } = workspace;
  const skill = [path, ...foldersAbove(path)].find((folder) => isSkillFolder(root, folder));
  // ADK gives the model all that is in a resource folder, so the author must be able to see it.
  if (isPrivateFile(path) && !(skill && isInResourceFolder(relativeTo(skill, path)))) throw mayHoldKeys(path);
  const isOurs = skill || OWN_FILES.test(path) || looksLikeSkillFile(baseName(path)) || isToolScript(workspace, path);
  if (isOurs && !path.split('/').some(isClutter)) return;
  throw new UserError(
    'forbidden',
    `${cite(path)} is not part of a skill, a tool or a test, so Skillyard leaves it alone.`,
  );
}

/** A skill may link to a file that several share, but a link does not open a private one. */
export function requireSharable(root: string, path: string, target: string): void {
  const real = relative(root, target).split(sep).join('/');
  if (real !== path && isPrivateFile(real)) throw mayHoldKeys(real);
}

/** Asks the disk, since a skill that has just come, or is past a limit, is in no list. */
export function isSkillFolder(root: string, folder: string): boolean {
  try {
    return readdirSync(join(root, folder)).some(looksLikeSkillFile);
  } catch {
    return false;
  }
}

/** A tool's script can import those beside it. */
function isToolScript(workspace: WatchedWorkspace, path: string): boolean {
  const tools = languageOf(path) ? workspace.current().config.additional_tools : [];
  return tools.some(({ script }) => script && parentOf(script) === parentOf(path));
}

function mayHoldKeys(path: string): UserError {
  return new UserError('forbidden', `${cite(path)} may hold keys, so Skillyard leaves it alone. Use another editor.`);
}
