import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { CellKind } from './pool';
import { LAUNCHER } from './programs';
import { seccompFilter } from './seccomp';

const START_TIMEOUT_MS = 15_000;

interface Request {
  resolve(monitorPid: number): void;
  reject(error: Error): void;
}

/** The server's side of the launcher process. It never keeps the server alive. */
export class Launcher {
  alive = true;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly requests = new Map<string, Request>();
  private nextId = 0;

  constructor(bash: string, command: string[], env: Record<string, string>) {
    const filter = seccompFilter().toString('hex').replace(/../g, '\\x$&');
    this.child = spawn(bash, ['--norc', '-c', LAUNCHER, 'skillyard-launcher', filter, ...command], {
      cwd: '/',
      env: env as NodeJS.ProcessEnv,
      // Ctrl-C is for the server, which then ends its scripts in good order.
      detached: true,
    });
    const { stdin, stdout, stderr } = this.child;
    for (const handle of [this.child, stdin as Socket, stdout as Socket, stderr as Socket]) handle.unref();
    createInterface({ input: stdout }).on('line', (line) => {
      const [id = '', pid] = line.split(' ');
      this.requests.get(id)?.resolve(Number(pid));
    });
    // Only a cell that failed to start writes here.
    stderr.setEncoding('utf8').on('data', (text: string) => this.close(new Error(text.trim())));
    stdin.on('error', (error) => this.close(error));
    this.child.on('error', (error) => this.close(error));
    this.child.on('exit', () => this.close());
  }

  /** Resolves to the id of the bwrap process, once its cell is set up. */
  start(language: CellKind, user: number | undefined): Promise<number> {
    const id = String(this.nextId++);
    const timer = setTimeout(() => this.close(new Error('bubblewrap did not answer')), START_TIMEOUT_MS).unref();
    return new Promise<number>((resolve, reject) => {
      this.requests.set(id, { resolve, reject });
      this.child.stdin.write(`${id} ${language} ${user ?? ''}\n`);
    }).finally(() => {
      clearTimeout(timer);
      this.requests.delete(id);
    });
  }

  /** Every cell dies with the launcher. One that is still starting finds nobody to report to, and ends itself. */
  close(reason: Error = new Error('the sandbox launcher has ended')): void {
    this.alive = false;
    for (const stream of this.child.stdio) stream?.destroy();
    for (const request of this.requests.values()) request.reject(reason);
  }
}
