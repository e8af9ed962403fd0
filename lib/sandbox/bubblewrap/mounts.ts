import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { type Python, pythonPaths } from '../interpreters';
import { findNpm, nodePaths, preloadFolder } from '../node/runtime';
import type { PackageFolders } from '../sandbox';
import type { Places } from '../script-environment';

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib64', '/nix/store', '/home/linuxbrew/.linuxbrew'];
/** The parts of /etc that programs need in order to start. The rest may hold credentials. */
const SETTINGS = /^(alternatives|fonts|ld\.so\.cache|matplotlibrc|libreoffice|texmf|ImageMagick-\d+|java-.+)$/;
/** Where containers keep an app, and local servers their settings. */
const PRIVATE = ['/usr/src', '/usr/local/etc', '/usr/local/var'];
const DEVICES = ['null', 'zero', 'random', 'urandom'];

const PLACES = { commands: '/.bin', preload: '/.node', python: '/.packages/python', node: '/.packages/node' };

const isInside = (path: string, folder: string): boolean => path.startsWith(`${folder}/`);
const isLink = (path: string): boolean => lstatSync(path).isSymbolicLink();
/** The parents that bwrap makes by itself are closed to the user that root's scripts run as. */
const bind = (option: string, path: string): string[] => ['--dir', dirname(path), option, path, path];

/** The arguments of bwrap that lay the system and the interpreter, read-only, over an empty root. */
export function mountArguments(python: Python, hide: string[]): string[] {
  const system = SYSTEM.filter((path) => existsSync(path));
  const settings = readdirSync('/etc').flatMap((name) => (SETTINGS.test(name) ? [`/etc/${name}`] : []));
  const wanted = [...system.filter((path) => !isLink(path)), ...settings, ...pythonPaths(python), ...nodePaths()];
  const hidden = [...hide, homedir(), ...PRIVATE.filter(holdsAnything)]
    .filter((path) => existsSync(path))
    .flatMap((path) => whereSeen(realpathSync(path), wanted));

  // From the outside in, a path needs a mount only if it differs from the nearest mount around it.
  const mounts: { path: string; visible: boolean }[] = [];
  for (const path of [...new Set([...wanted, ...hidden])].sort()) {
    const visible = wanted.includes(path);
    const around = mounts.findLast((mount) => isInside(path, mount.path));
    if (visible !== (around?.visible ?? false)) mounts.push({ path, visible });
  }
  const isMounted = (path: string): boolean => mounts.some((mount) => mount.visible && isInside(path, mount.path));
  const links = system.filter(isLink);
  const hops = linkHops(python.executable).filter((hop) => !isMounted(hop) && !links.includes(dirname(hop)));

  return [
    // First, or an interpreter under /tmp would have made that folder, with other rights.
    ...['/tmp', '/dev/shm'].flatMap((path) => ['--dir', dirname(path), '--perms', '1777', '--dir', path]),
    ...links.flatMap((path) => ['--symlink', readlinkSync(path), path]),
    ...mounts.flatMap(({ path, visible }) => (visible ? bind('--ro-bind-try', path) : ['--tmpfs', path])),
    ...mounts.flatMap(({ path, visible }) => (visible ? [] : ['--remount-ro', path])),
    ...hops.flatMap((hop) => ['--dir', dirname(hop), '--symlink', realpathSync(hop), hop]),
    ...['--ro-bind', preloadFolder(), PLACES.preload, '--dir', PLACES.commands],
    ...Object.entries(commandsFor(python)).flatMap(([name, target]) => [
      '--symlink',
      target,
      `${PLACES.commands}/${name}`,
    ]),
    ...['--proc', '/proc'],
    // bwrap's own /dev would be a second disk, with no cap.
    ...DEVICES.flatMap((name) => bind('--dev-bind', `/dev/${name}`)),
    ...['stdin', 'stdout', 'stderr'].flatMap((name, fd) => ['--symlink', `/proc/self/fd/${fd}`, `/dev/${name}`]),
    ...['--symlink', '/proc/self/fd', '/dev/fd'],
  ];
}

/** Instructions say `python` where many systems have only `python3`. */
function commandsFor(python: Python): Record<string, string> {
  const npm = findNpm();
  return { python: python.executable, node: process.execPath, ...(npm && { npm }) };
}

export function packageMounts({ python, node, writable }: PackageFolders): string[] {
  const option = writable ? '--bind' : '--ro-bind';
  return [
    ...['--dir', dirname(PLACES.python)],
    ...(python ? [option, python, PLACES.python] : []),
    // An import looks in every folder above the script, and nowhere else.
    ...(node ? [option, node, PLACES.node, '--symlink', `${PLACES.node}/node_modules`, '/node_modules'] : []),
  ];
}

export function placesWith({ python, node }: PackageFolders): Places {
  return { ...PLACES, python: python && PLACES.python, node: node && PLACES.node };
}

function holdsAnything(folder: string): boolean {
  try {
    return readdirSync(folder).length > 0;
  } catch {
    return existsSync(folder);
  }
}

/** The paths under which a real path would show, if the folders were mounted. */
function whereSeen(real: string, folders: string[]): string[] {
  return folders.flatMap((folder) => {
    const source = existsSync(folder) ? realpathSync(folder) : folder;
    return isInside(real, source) ? [folder + real.slice(source.length)] : [];
  });
}

/** A virtual environment's interpreter is a chain of links, which may pass through folders that stay unseen. */
function linkHops(path: string): string[] {
  if (!isLink(path)) return [];
  const next = resolve(dirname(path), readlinkSync(path));
  return realpathSync(next) === next ? [] : [next, ...linkHops(next)];
}
