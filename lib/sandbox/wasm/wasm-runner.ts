import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { UserError } from '../../user-error';
import { exitCodeOf, type Runner, type RunResult, workdirOf } from '../runner';
import type { Job, Limits } from '../sandbox';
import { scriptEnvironment } from '../script-environment';
import { STREAMS, type Watch } from '../watch';
import { doesNotFit } from '../write-files';
import type { Order } from './protocol';

/** The virtual disk keeps these for the interpreters. */
const RESERVED = /^\/(tmp$|(bin|dev|lib|proc|usr)(\/|$))/;

/** Each job has a Node process to itself, so that no loop or allocation of a script can harm the server. */
export function wasmRunner(limits: Limits): Runner {
  const spares = new Map<Job['language'], ChildProcess>();

  function startHost(language: Job['language']): ChildProcess {
    const host = fork(createRequire(import.meta.url).resolve('#wasm-host'), [language, String(limits.memoryBytes)], {
      env: {} as NodeJS.ProcessEnv,
      execArgv: ['--no-warnings'],
      serialization: 'advanced',
      stdio: 'pipe',
      detached: process.platform !== 'win32',
    });
    host.on('error', () => {});
    host.stdin?.on('error', () => {});
    hold(host, 'unref');
    return host;
  }

  function warm(languages: Iterable<Job['language']>): void {
    for (const language of languages)
      if (language !== 'javascript' && !spares.has(language)) spares.set(language, startHost(language));
  }

  return {
    kind: 'wasm',
    label: 'WebAssembly',
    note: "Python has its standard library alone, and bash cannot start the machine's programs.",
    warm,
    async run(job: Job, watch: Watch): Promise<RunResult> {
      if (job.language === 'javascript' || job.network) {
        const what = job.network ? 'The network is granted, but it' : 'JavaScript';
        throw new UserError(
          'unavailable',
          `${what} needs the operating system's sandbox, and scripts now run in WebAssembly.`,
        );
      }
      const workdir = workdirOf(job);
      if (RESERVED.test(workdir)) {
        throw new UserError('invalid', `A script cannot work in ${workdir}: the sandbox uses that folder itself.`);
      }
      const size = [...job.files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
      if (size > limits.scratchBytes) throw doesNotFit();
      const spare = spares.get(job.language);
      spares.delete(job.language);
      const host = spare?.connected ? spare : startHost(job.language);
      const { language, script, args, timeoutMs, stdin = '' } = job;
      const [files, env] = [new Map(job.files), { ...scriptEnvironment(undefined, '/tmp'), ...job.env }];
      const result = await runOn(
        host,
        { language, script, args, files, timeoutMs, stdin, workdir, env, limits },
        watch,
      );
      warm([language]);
      return result;
    },
    async close(): Promise<void> {
      for (const host of spares.values()) host.kill('SIGKILL');
      spares.clear();
    },
  };
}

async function runOn(host: ChildProcess, order: Order, watch: Watch): Promise<RunResult> {
  let result: RunResult | undefined;
  hold(host, 'ref');
  for (const stream of STREAMS) host[stream]?.on('data', (bytes: Buffer) => watch.write(stream, bytes));
  host.once('message', (message) => {
    result = message as RunResult;
    host.kill('SIGKILL');
  });
  host.send(order);
  // The host's watchdog takes the end of its input as the order to stop.
  const [code, signal] = await watch.until(once(host, 'close'), () => host.stdin?.end());
  if (result) return result;
  // Unasked, only the watchdog or V8 ends a host with a signal, and both do so for memory.
  return { exitCode: exitCodeOf(code, signal), ...(signal && { endedBy: 'memory' }), changes: new Map() };
}

/** Whether the host keeps the server's event loop alive. */
function hold(host: ChildProcess, method: 'ref' | 'unref'): void {
  for (const handle of [host, host.channel, ...(host.stdio.slice(0, 3) as Socket[])]) handle?.[method]();
}
