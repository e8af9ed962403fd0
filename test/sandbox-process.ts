import { execFileSync, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { buildSync } from 'esbuild';
import { findProgram } from '@/lib/sandbox/interpreters';

export const hasPs = findProgram('ps') !== undefined;

/** Runs `body` in a Node process of its own, with `openSandbox` and `run(sandbox, language, source, job)` in scope. */
export function spawnWithSandbox(body: string, env: Record<string, string> = {}) {
  const contents = `import { openSandbox } from './lib/sandbox/open-sandbox';
    const run = (sandbox, language, source, job) => sandbox.run({
      language, script: 'x', args: [], files: new Map([['x', Buffer.from(source)]]),
      timeoutMs: 20000, signal: new AbortController().signal, ...job,
    });
    ${body}`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
  });
  const child = spawn(process.execPath, ['--input-type=module'], {
    env: { ...process.env, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  child.stdin.end(outputFiles[0].contents);
  return child;
}

/** A command that ends by itself, and that can be told from every other process. */
export const markedSleep = () => `sleep 20.${randomInt(1e9)}`;

export function processes() {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=', '-o', 'ppid=', '-o', 'stat=', '-o', 'args=']).toString();
  return [...table.matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(.*)$/gm)].map(([, pid, parent, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    command,
  }));
}

export const countRunning = (command: string) => processes().filter((found) => found.command === command).length;

export function descendants(pid: number, all = processes()): number[] {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child.pid, ...descendants(child.pid, all)]);
}
