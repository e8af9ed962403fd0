import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { findPython, pythonPaths } from '../interpreters';
import { nodePaths, preloadFolder } from '../node/runtime';
import type { Runner } from '../runner';
import type { Limits } from '../sandbox';
import { runInFolder, type Setup } from './run-in-folder';

const SYSTEM = [
  ...['/bin', '/sbin', '/usr', '/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot/Cryptexes'],
  ...['/Library/Apple', '/Library/Fonts', '/Library/Developer/CommandLineTools'],
  ...['/private/var/db/timezone', '/private/var/db/dyld', '/private/var/select'],
  ...['bin', 'lib', 'opt', 'share', 'Cellar'].map((name) => `/opt/homebrew/${name}`),
];
const PRIVATE = ['/usr/local/etc', '/usr/local/var'];

const subpath = (path: string): string => `(subpath "${path.replace(/["\\]/g, '\\$&')}")`;

export async function seatbeltRunner(limits: Limits, hide: string[]): Promise<Runner> {
  const python = await findPython();
  if (!python) throw new Error('Python 3 is not installed');
  const real = (paths: string[]): string[] => paths.filter((path) => existsSync(path)).map((p) => realpathSync(p));
  const visible = real([...SYSTEM, ...pythonPaths(python), ...nodePaths(), preloadFolder()]);
  const hidden = real([...PRIVATE, homedir(), ...hide]);
  const confine: Setup['confine'] = (folder, packages, proxyPort) => {
    const installed = real([packages.python ?? [], packages.node ?? []].flat());
    const rules = [
      profile([...visible, ...installed], hidden, folder),
      ...(packages.writable ? installed.map((path) => `(allow file-write* ${subpath(path)})`) : []),
      ...(proxyPort ? [`(allow network-outbound (remote tcp "localhost:${proxyPort}"))`] : []),
    ];
    return ['/usr/bin/sandbox-exec', '-p', rules.join('\n')];
  };
  return {
    kind: 'os',
    label: 'Seatbelt',
    python: python.executable,
    run: (job, watch) => runInFolder(job, watch, { limits, python, confine }),
  };
}

/** Everything is denied unless it is named. Of two rules that match, the later holds, so inner paths come last. */
export function profile(visible: string[], hidden: string[], scratch: string): string {
  const reads = [...new Set([...visible, ...hidden])]
    .sort()
    .map((path) => `(${visible.includes(path) ? 'allow' : 'deny'} file-read-data ${subpath(path)})`);
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-fork process-exec file-map-executable)',
    '(allow signal process-info* (target same-sandbox))',
    // Not all of kern.*: it gives the environment of other processes.
    '(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os") (sysctl-name-prefix "machdep.cpu.")',
    '  (sysctl-name "kern.argmax" "kern.hostname" "kern.version" "kern.usrstack64" "kern.maxfilesperproc"))',
    '(allow ipc-posix-sem)',
    '(allow file-read-metadata)',
    '(allow file-read-data (literal "/" "/dev/random" "/dev/urandom"))',
    '(allow file-read-data file-write-data (literal "/dev/null" "/dev/zero") (subpath "/dev/fd"))',
    ...reads,
    `(allow file-read-data file-read-xattr file-write* ${subpath(scratch)})`,
  ].join('\n');
}
