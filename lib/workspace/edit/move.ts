import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { isPrivateFile } from '../../private-file';
import { LIMITS } from '../../skills/limits';
import { baseName, findSkillFile, movedPath, parentOf, pathBelow } from '../../skills/paths';
import { decodeText } from '../../skills/text';
import { languageOf } from '../../toolset/scripts/languages';
import { readWorkspaceFile } from '../folder-tree';
import type { WorkspaceSkill } from '../line-up';
import { relativeTo } from '../locate-skills';
import type { Workspace } from '../workspace';
import { followMove, lineNaming } from './follow-move';
import { ownerOf } from './owner';
import { rewriteConfig, rewriteText, updateList } from './rewrite';
import { setValue } from './set-value';
import type { Transaction } from './transaction';

/** Files whose paths count from the skill's folder. In an asset, a path is more likely another project's. */
const FOLLOWS = /^(?:[^/]+\.md|evals\/evals\.json|(?:references|scripts)\/.+)$/i;
/** A path that needs no quotes, in any language. */
const PLAIN_PATH = /^[\p{L}\p{N}_./-]+$/u;

/**
 * Moves a file or folder. What agent.yaml says of it follows, and so does its path in its skill's files.
 * Returns the places that may still depend on where it was, each as `path:line`.
 */
export function move(transaction: Transaction, workspace: Workspace, from: string, to: string): string[] {
  transaction.move(from, to);
  updateList(transaction, workspace, from, to);
  for (const [index, { script }] of workspace.config.additional_tools.entries()) {
    const moved = script && movedPath(script, from, to);
    if (moved !== script)
      rewriteConfig(transaction, workspace, (yaml) => setValue(yaml, ['additional_tools', index, 'script'], moved));
  }
  const owner = ownerOf(workspace.skills, from);
  const isSkill = workspace.skills.some(({ id }) => id === from);
  return owner && !isSkill ? followInSkill(transaction, workspace, owner, from, to) : [];
}

function followInSkill(
  transaction: Transaction,
  { root, skills }: Workspace,
  owner: WorkspaceSkill,
  from: string,
  to: string,
): string[] {
  const { id, report } = owner;
  const main = findSkillFile(report.files);
  const before = relativeTo(id, from);
  if (before === main) return [];
  const after = ownerOf(skills, to) === owner ? relativeTo(id, to) : undefined;

  return report.files.flatMap((file) => {
    const path = movedPath(pathBelow(id, file), from, to);
    const isScript = languageOf(file) !== undefined;
    const isRelevant = file === main || isScript || FOLLOWS.test(file);
    if (!isRelevant || isPrivateFile(file) || ownerOf(skills, path) !== owner) return [];
    const bytes = readWorkspaceFile(root, path);
    if (!bytes || bytes.length > LIMITS.skillFileBytes) return [];
    let { text, valid } = decodeText(bytes);
    if (text.includes('\0')) return [];

    if (after !== undefined) {
      // Outside SKILL.md a bare name may count from the file itself, and a linked file is another skill's too.
      const isSure = before.includes('/') && (!isScript || PLAIN_PATH.test(after));
      if (file === main || (isSure && valid && FOLLOWS.test(file) && lstatSync(join(root, path)).isFile())) {
        text = followMove(text, report.files, before, after);
        rewriteText(transaction, path, () => text);
      }
    }
    const leftBehind = isScript && parentOf(before) !== parentOf(after ?? '') ? neighboursOf(before, report.files) : [];
    const line = lineNaming(text, file === before ? leftBehind : [before], after);
    return line === undefined ? [] : `${relativeTo(id, path)}:${line}`;
  });
}

function neighboursOf(file: string, files: readonly string[]): string[] {
  return files.filter((other) => parentOf(other) === parentOf(file) && baseName(other) !== baseName(file));
}
