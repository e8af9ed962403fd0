import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';

export function findDataFolder(env: NodeJS.ProcessEnv): string {
  return path.resolve(env.SKILLYARD_HOME || envPaths('skillyard', { suffix: '' }).data);
}

/** Workspaces that were not given on the command line live here. */
export function ownWorkspacesFolder(dataFolder: string): string {
  return path.join(dataFolder, 'workspaces');
}

export function listOwnWorkspaces(dataFolder: string): string[] {
  const parent = ownWorkspacesFolder(dataFolder);
  if (!existsSync(parent)) return [];
  const real = realpathSync.native(parent);
  return readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map((entry) => path.join(real, entry.name));
}

/** The person's own copy of the samples. It is made once, whole or not at all, and never overwritten. */
export function copyOfSamples(samples: string, dataFolder: string): string {
  const parent = ownWorkspacesFolder(dataFolder);
  const folder = path.join(parent, 'samples');
  if (existsSync(folder)) return folder;
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(path.join(parent, '.samples-'));
  try {
    cpSync(samples, draft, { recursive: true });
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
