import { isPrivateFile } from '../../private-file';
import { baseName, pathBelow, safeRelativePath } from '../../skills/paths';
import { UserError } from '../../user-error';
import { readWorkspaceFile } from '../../workspace/folder-tree';
import type { Workspace } from '../../workspace/workspace';
import { entryNamed } from '../rig';
import { homeOf } from '../suite-files';
import type { GradedCase } from './case';

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** The files that a case hands to the agent. Only those inside the skill's folder can be named. */
export function inputFilesOf(workspace: Workspace, skill: string, { id, files }: GradedCase): InputFile[] {
  return files.map((file) => {
    const path = safeRelativePath(file);
    if (path && isPrivateFile(path))
      throw new UserError('forbidden', `The case ${id} names the file ${file}, which may hold keys. Use another name.`);
    const bytes = path && readWorkspaceFile(workspace.root, pathBelow(homeOf(entryNamed(workspace, skill)), path));
    if (bytes) return { name: baseName(path), bytes };
    throw new UserError('not_found', `The case ${id} names the file ${file}, but the skill's folder has no such file.`);
  });
}
