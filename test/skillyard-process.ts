import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../dist/skillyard.js', import.meta.url));

export const SAMPLES = fileURLToPath(new URL('../skills', import.meta.url));

type Variables = Record<string, string>;

/** All that the command inherits, so that no key or provider address of whoever runs the tests reaches it. */
const INHERITED = ['PATH', 'HOME', 'TMPDIR', 'TEMP', 'SystemRoot', 'PYENV_ROOT', 'PYENV_VERSION'];

function environment(variables: Variables): NodeJS.ProcessEnv {
  const inherited = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
  return { ...inherited, ...variables } as NodeJS.ProcessEnv;
}

/** Runs the built command to its end. */
export function runSkillyard(
  args: string[],
  variables: Variables,
): Promise<{ code: number; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [COMMAND, ...args], { env: environment(variables) }, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code) : 0, stdout, stderr }),
    );
  });
}

export interface RunningServer {
  origin: string;
  token: string | null;
  child: ChildProcess;
  /** All that it has printed. */
  log(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts the built server on a free port, unless `args` names one. */
export async function startSkillyard(args: string[], variables: Variables, command = COMMAND): Promise<RunningServer> {
  const child = spawn(process.execPath, [command, '--no-open', '--port', '0', ...args], {
    env: environment(variables),
  });
  const exited = once(child, 'exit');
  let log = '';
  const address = await new Promise<URL>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      log += chunk;
      const printed = /http:\/\/\S+(?=\s)/.exec(log);
      if (printed) resolve(new URL(printed[0]));
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`The server ended: ${log}`)));
  });
  return {
    origin: address.origin,
    token: address.searchParams.get('token'),
    child,
    log: () => log,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await exited;
    },
  };
}
