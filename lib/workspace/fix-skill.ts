import { realpathSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { QuickFix } from '../skills/diagnostic';
import { findSkillFile, pathBelow } from '../skills/paths';
import { applyEdits } from '../skills/positions';
import { nextSafeFixes } from '../skills/safe-fixes';
import type { SkillContext } from '../skills/skill';
import { utf8Text } from '../skills/text';
import { replaceFile } from '../write-whole';
import { type FoundSkill, readSkillFolder } from './find-skills';
import { readWorkspaceFile } from './folder-tree';

/** One fix can uncover the next, as quoting a value lets the fields be checked. */
const MOST_ROUNDS = 20;

/** Applies a skill's safe fixes on disk, and returns their titles. Line ends and the file's mode are kept. */
export function fixSkill(root: string, found: FoundSkill, context: SkillContext = {}): string[] {
  const titles: string[] = [];
  let { report } = found;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const fixes = nextSafeFixes(report.diagnostics);
    const file = findSkillFile(report.files);
    if (fixes.length === 0 || !file || !apply(root, found.folder, file, fixes)) break;
    titles.push(...fixes.map(({ title }) => title));
    ({ report } = readSkillFolder(root, found.folder, context));
  }
  return titles;
}

function apply(root: string, folder: string, file: string, fixes: readonly QuickFix[]): boolean {
  const bytes = readWorkspaceFile(realpathSync.native(root), pathBelow(folder, file));
  if (!bytes) return false;
  const path = join(root, folder, file);
  const action = fixes[0]?.action;
  if (action?.kind === 'rename-file') renameSync(path, join(root, folder, action.to));
  else if (action?.kind === 'save-as-utf8') replaceFile(path, new TextDecoder(action.encoding).decode(bytes));
  else {
    // Saving a file that is not UTF-8 would lose the characters that could not be read.
    const text = utf8Text(bytes);
    if (text === undefined) return false;
    replaceFile(
      path,
      applyEdits(
        text,
        fixes.flatMap(({ edits = [] }) => edits),
      ),
    );
  }
  return true;
}
