import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findNpm } from '../sandbox/node/runtime';
import type { Job, Sandbox } from '../sandbox/sandbox';
import { shellLine } from '../trace/shell-line';
import { UserError } from '../user-error';
import type { Ecosystem } from './specs';

type Installer = Required<Pick<Job, 'env' | 'network'>> & { command: string };

/** Wheels unpack beside their target, since the scratch space may be too small for them. */
const PIP = `export TMPDIR="\${PYTHONPATH%/*}/tmp"; mkdir "$TMPDIR"
python3 -m pip install --target "$PYTHONPATH" --prefer-binary --no-input --no-cache-dir --progress-bar off \\
  --disable-pip-version-check --no-warn-conflicts --no-warn-script-location -- "$@" || exit
cd "$TMPDIR/.." && rm -rf tmp bin && mkdir bin && printf '%s\\n' '#!/bin/sh' "$WRAPPER" >bin/python3 && chmod 755 bin/python3 && ln -s python3 bin/python`;

/** Stands before Python on the path, so that a command which sets PYTHONPATH itself does not lose the packages. */
const wrapperOf = (python: string): string =>
  `PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}\${0%/*/*}/site" exec ${shellLine([python])} "$@"`;

const NPM = `cd "\${NODE_PATH%/*}" && echo '{}' >package.json &&
NODE_OPTIONS= node "$NPM" install --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel http -- "$@"`;

/** The ecosystem's own installer, with the registry, proxy and certificates that the person has set up for it. */
export function installerFor(ecosystem: Ecosystem, sandbox: Sandbox): Promise<Installer> {
  return ecosystem === 'python' ? pip(sandbox.python) : npm(findNpm());
}

/** This runs outside the sandbox, and so far from any workspace. */
async function outputOf(program: string, args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd: '/', timeout: 60_000 })).stdout;
}

async function pip(python = 'python3'): Promise<Installer> {
  const listing = await outputOf(python, ['-I', '-m', 'pip', 'config', 'list']).catch(() => {
    throw new UserError('unavailable', `${python} has no pip. Install it (apt install python3-pip), and try again.`);
  });
  const setting = (name: string): string | undefined =>
    [':env:', 'install', 'global']
      .map((section) => new RegExp(`^${section}\\.${name}='(.*)'$`, 'm').exec(listing)?.[1]?.replaceAll('\\n', ' '))
      .find(Boolean);
  const env = ['index-url', 'extra-index-url', 'trusted-host', 'timeout', 'default-timeout', 'retries'].flatMap(
    (name) => {
      const value = setting(name);
      return value ? [[`PIP_${name.toUpperCase().replaceAll('-', '_')}`, value]] : [];
    },
  );
  return {
    command: PIP,
    env: { WRAPPER: wrapperOf(python), PIP_RETRIES: '3', ...Object.fromEntries(env) },
    network: { proxy: setting('proxy'), certificates: setting('cert') },
  };
}

async function npm(script: string | undefined): Promise<Installer> {
  if (!script) throw new UserError('unavailable', 'npm is not installed. Install it, and try again.');
  // npm leaves its tokens out of this.
  const config = JSON.parse(await outputOf(process.execPath, [script, 'config', 'list', '--json']));
  const registries = Object.keys(config).filter((key) => /^(@[\w.-]+:)?registry$/.test(key));
  const options = registries.map((key) => `--${key}=${config[key]}`);
  return {
    command: NPM.replace(' install ', () => ` install ${shellLine(options)} `),
    env: { NPM: script, npm_config_fetch_retries: '2' },
    network: { proxy: config['https-proxy'] ?? config.proxy ?? undefined, certificates: config.cafile ?? undefined },
  };
}
