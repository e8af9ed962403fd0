import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { cite } from '../skills/text';
import { UserError } from '../user-error';
import { ownWorkspacesFolder } from './data-folder';
import type { Playground } from './playground';

/** Makes a workspace in the data folder, with whatever `fill` puts into it. */
export async function createWorkspace<Result>(
  playground: Playground,
  name: string,
  fill: (root: string) => Result | Promise<Result>,
): Promise<Result> {
  if (!/^[\p{L}\p{N}](?:[\p{L}\p{N}\p{M} ._-]{0,62}[\p{L}\p{N}\p{M}])?$/u.test(name)) {
    throw new UserError(
      'invalid',
      `${cite(name)} cannot name a workspace. Use up to 64 letters, digits, and inner spaces, dots, hyphens or underscores.`,
    );
  }
  const parent = ownWorkspacesFolder(playground.options.dataFolder);
  const root = path.join(parent, name);
  if (existsSync(root) || playground.workspaces().some((each) => each.name.toLowerCase() === name.toLowerCase())) {
    throw new UserError('conflict', `There is already a workspace named ${cite(name)}.`);
  }
  // A folder whose name starts with a dot is not listed, so the workspace appears only once it is whole.
  const draft = path.join(parent, `.${randomUUID()}`);
  mkdirSync(draft, { recursive: true, mode: 0o700 });
  try {
    const result = await fill(draft);
    renameSync(draft, root);
    playground.changes.emit('status');
    return result;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
