import { realpathSync, statSync } from 'node:fs';
import { UserError } from '../user-error';

/** The real path of a folder that the person named. */
export function workspaceRoot(folder: string): string {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) throw new UserError('not_found', `There is no folder ${folder}.`);
  if (!stats.isDirectory())
    throw new UserError('invalid', `${folder} is a file. Give the folder that holds the skills.`);
  return realpathSync.native(folder);
}
