import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { findProgram } from '../interpreters';

/** The built folder of preload.js and what it loads. */
export function preloadFolder(): string {
  return dirname(createRequire(import.meta.url).resolve('#node-preload'));
}

/** The script behind the `npm` command. */
export function findNpm(): string | undefined {
  const onPath = findProgram('npm');
  const places = [join(process.execPath, '../../lib/node_modules/npm/bin/npm-cli.js'), onPath && realpathSync(onPath)];
  return places.find((path) => path?.endsWith('npm-cli.js') && existsSync(path));
}

/** What Node and npm need to see, wherever a version manager keeps them. */
export function nodePaths(): string[] {
  const npm = findNpm();
  // conda and Homebrew build a Node that loads its libraries from beside itself.
  const libraries = process.config.variables.node_shared_openssl ? [join(process.execPath, '../../lib')] : [];
  return [
    process.execPath,
    ...libraries.filter((folder) => existsSync(folder)),
    ...(npm ? [dirname(dirname(npm))] : []),
  ];
}
