import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

const COMMAND = path.join(import.meta.dirname, '../../dist/skillyard.js');

/** All that the server inherits, so that no key or provider address of the developer's reaches it. */
const INHERITED = ['PATH', 'HOME', 'TMPDIR', 'TEMP', 'SystemRoot', 'PYENV_ROOT'];

export interface Server {
  url: string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Runs the built command until it prints its address. */
export function startServer(args: string[], variables: Record<string, string>): Promise<Server> {
  const env = { ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])), ...variables };
  const child = spawn(process.execPath, [COMMAND, ...args, '--no-open'], { env });
  const exited = once(child, 'exit');
  const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    await exited;
  };
  return new Promise((resolve, reject) => {
    let printed = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        printed += chunk;
        const url = /http:\/\/(127\.0\.0\.1|localhost):\d+/.exec(printed)?.[0];
        if (url) resolve({ url, stop });
      });
    }
    exited.then(() => reject(new Error(`The server ended before it was ready:\n${printed}`)));
  });
}
