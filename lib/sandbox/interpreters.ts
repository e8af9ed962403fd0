import { execFile } from 'node:child_process';
import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';

export interface Python {
  executable: string;
  /** The installation, and the virtual environment on top of it, if any. */
  prefixes: string[];
  /** Where `pip install --user` puts packages, if it has been used. */
  userSite?: { base: string; packages: string };
}

const DESCRIBE_PYTHON = `
import os, site, sys
in_venv = sys.prefix != sys.base_prefix
executable = sys.executable if in_venv else os.path.realpath(sys.executable)
shared = not in_venv or sys.base_prefix in site.PREFIXES
user = [site.getuserbase(), site.getusersitepackages()] if shared else ['', '']
sys.stdout.buffer.write(os.fsencode('\\0'.join([executable, *user, sys.prefix, sys.base_prefix])))
`;

export function findProgram(name: string): string | undefined {
  // A relative entry would find a program in the workspace, which is a stranger's.
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The real interpreter behind `python3`, which is often a version manager's shim. */
export async function findPython(): Promise<Python | undefined> {
  const command = findProgram('python3') ?? findProgram('python');
  if (!command) return undefined;
  try {
    // This runs outside the sandbox: -I and the folder keep a workspace's modules and version files out of it.
    const { stdout } = await promisify(execFile)(behindPyenv(command), ['-I', '-c', DESCRIBE_PYTHON], {
      cwd: '/',
      timeout: 10_000,
    });
    const [executable = '', base = '', packages = '', ...prefixes] = stdout.split('\0');
    return { executable, prefixes, userSite: existsSync(packages) ? { base, packages } : undefined };
  } catch {
    return undefined;
  }
}

/** pyenv's shim takes several times as long as Python itself, so the plain case is read from its settings. */
function behindPyenv(command: string): string {
  const root = dirname(dirname(command));
  const setting = join(root, 'version');
  if (dirname(command) !== join(root, 'shims')) return command;
  const version = process.env.PYENV_VERSION || (existsSync(setting) ? readFileSync(setting, 'utf8').trim() : '');
  const executable = join(root, 'versions', version, 'bin', 'python3');
  return isProgram(executable) ? executable : command;
}

/** What Python needs to see. Never a whole prefix: that may be ~/.local or a project, or hold pip's credentials. */
export function pythonPaths({ prefixes, userSite }: Python): string[] {
  const parts = ['bin', 'lib', 'lib64', 'pyvenv.cfg', 'Python', 'Python3', 'Resources'];
  const paths = prefixes.flatMap((prefix) => parts.map((part) => join(prefix, part)));
  return [...new Set([...paths, ...(userSite ? [userSite.packages] : [])])].filter((path) => existsSync(path));
}
