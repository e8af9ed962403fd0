import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Reads the script's id, then whether it has exited, then the end of its input, which a dying server also causes. */
const JANITOR = `
end_tree() {
  kill -STOP "$1"
  for child in $(pgrep -P "$1"); do end_tree "$child"; done
  kill -KILL -- "-$1" "$1"
}
if read -r pid; then
  read -r state
  [ "$state" = exited ] || end_tree "$pid"
  while read -r state; do :; done
fi
chmod -R u+rwx "$1"
rm -rf "$1"
`;

export interface Janitor {
  mind(pid: number): void;
  /** The first call counts: `running` ends the script and all its descendants. */
  report(state: 'running' | 'exited'): void;
  removeFolder(): Promise<unknown>;
}

/** A process that ends one script and removes its folder, even if the server is killed. */
export function startJanitor(bash: string, folder: string): Janitor {
  const child = spawn(bash, ['--norc', '-c', JANITOR, 'skillyard-janitor', folder], {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: '/usr/bin:/bin' } as unknown as NodeJS.ProcessEnv,
    detached: true,
  });
  const exited = once(child, 'exit').catch(() => {});
  child.stdin.on('error', () => {});
  return {
    mind: (pid) => child.stdin.write(`${pid}\n`),
    report: (state) => child.stdin.write(`${state}\n`),
    removeFolder(): Promise<unknown> {
      child.stdin.end();
      return exited;
    },
  };
}
