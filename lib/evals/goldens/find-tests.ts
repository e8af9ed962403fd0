import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isClutter } from '../../skills/paths';
import { byCodePoint } from '../../skills/text';
import { UserError } from '../../user-error';
import { jsonFilesIn, TESTS_FOLDER, testsOf } from './test-file';

export interface FoundTest {
  /** As the person would type it. */
  path: string;
  /** The real path of its workspace, if it lies in one. */
  root: string | undefined;
  /** It was asked for by name, so it must be a trace. */
  isNamed: boolean;
}

const SIGNS_OF_WORKSPACE = ['agent.yaml', 'agent.py', 'SKILL.md'];

/** The traces that were named, and those in every tests folder below the folders that were. */
export function findTests(paths: readonly string[]): FoundTest[] {
  const found = paths.flatMap((path): FoundTest[] => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError('not_found', `There is no file or folder ${path}.`);
    if (!stats.isDirectory()) return [{ path, root: workspaceAround(dirname(path)), isNamed: true }];
    const below = testsBelow(path);
    if (below.length > 0) return below;
    const root = workspaceAround(path);
    return jsonFilesIn(realpathSync.native(path)).map((name) => ({ path: join(path, name), root, isNamed: false }));
  });
  return paths.length > 1 ? [...new Map(found.map((test) => [realpathSync.native(test.path), test])).values()] : found;
}

function testsBelow(folder: string): FoundTest[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  // Installed Python packages bring tests of their own.
  if (entries.some(({ name }) => name === 'pyvenv.cfg')) return [];
  const folders = entries.filter((entry) => entry.isDirectory() && !isClutter(entry.name)).map(({ name }) => name);
  return folders.sort(byCodePoint).flatMap((name) => {
    if (name !== TESTS_FOLDER) return testsBelow(join(folder, name));
    const root = realpathSync.native(folder);
    const own = testsOf(folder).map((file) => ({ path: join(folder, name, file), root, isNamed: false }));
    return [...own, ...testsBelow(join(folder, name))];
  });
}

function workspaceAround(folder: string): string | undefined {
  const real = realpathSync.native(folder);
  if (basename(real) === TESTS_FOLDER) return dirname(real);
  return SIGNS_OF_WORKSPACE.some((name) => existsSync(join(real, name))) ? real : undefined;
}
