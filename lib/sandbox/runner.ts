import { constants } from 'node:os';
import { UserError } from '../user-error';
import type { Job, Limits, Outcome, Sandbox } from './sandbox';
import { Watch } from './watch';
import { foldersOf } from './write-files';

export type RunResult = Omit<Outcome, 'stdout' | 'stderr'>;

/** What differs between the kinds of sandbox. */
export interface Runner extends Pick<Sandbox, 'kind' | 'label' | 'note' | 'python'> {
  run(job: Job, watch: Watch): Promise<RunResult>;
  warm?: Sandbox['warm'];
  close?: Sandbox['close'];
}

export const KILLED = -9;
const JOBS_AT_ONCE = 8;
/** Linux starts no program with a longer one. */
const MAX_BASH_ARGUMENT_BYTES = 128 * 1024;
const OUT_OF_MEMORY = /^[\w.]*MemoryError\b|: cannot allocate \d+ bytes/;

export function exitCodeOf(code: number | null, signal: NodeJS.Signals | null): number {
  return signal ? -constants.signals[signal] : (code ?? KILLED);
}

export function workdirOf(job: Pick<Job, 'workdir'>): string {
  return job.workdir?.replace(/\/$/, '') ?? '/skill';
}

/** Adds what all kinds share: checking the job, waiting for a turn, and the caps on time and output. */
export function sandboxOn(runner: Runner, limits: Limits): Sandbox {
  const running = new Map<AbortController, Promise<unknown>>();
  const waiting = new Set<() => void>();
  let freeTurns = JOBS_AT_ONCE;
  let closed = false;

  /** False if the job was stopped first. */
  async function takeTurn(signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return false;
    if (freeTurns > 0) {
      freeTurns--;
      return true;
    }
    return new Promise((resolve) => {
      const admit = (): void => {
        waiting.delete(admit);
        resolve(!signal.aborted);
      };
      waiting.add(admit);
      signal.addEventListener('abort', admit);
    });
  }

  function passTurn(): void {
    const [next] = waiting;
    if (next) next();
    else freeTurns++;
  }

  async function runInTurn(job: Job): Promise<Outcome> {
    const watch = new Watch(job, limits);
    if (!(await takeTurn(job.signal))) {
      return { ...watch.finish(), exitCode: KILLED, endedBy: 'stop', changes: new Map() };
    }
    const result = await runner.run(job, watch).finally(passTurn);
    const output = watch.finish();
    const lastLine = output.stderr.text.slice(-1000).trimEnd().split('\n').at(-1) ?? '';
    const refusedMemory = result.exitCode !== 0 && OUT_OF_MEMORY.test(lastLine);
    const endedBy = watch.endedBy ?? result.endedBy ?? (refusedMemory ? 'memory' : undefined);
    return { ...output, ...result, ...(endedBy && { endedBy }) };
  }

  return {
    kind: runner.kind,
    label: runner.label,
    note: runner.note,
    python: runner.python,
    async run(job: Job): Promise<Outcome> {
      if (closed) throw new UserError('unavailable', 'The sandbox is closed.');
      checkJob(job);
      const controller = new AbortController();
      const stop = (): void => controller.abort();
      job.signal.addEventListener('abort', stop);
      if (job.signal.aborted) stop();
      const outcome = runInTurn({ ...job, signal: controller.signal });
      running.set(controller, outcome);
      try {
        return await outcome;
      } finally {
        running.delete(controller);
        job.signal.removeEventListener('abort', stop);
      }
    },
    warm(languages: Iterable<Job['language']>): void {
      if (!closed) runner.warm?.(languages);
    },
    async close(): Promise<void> {
      closed = true;
      for (const controller of running.keys()) controller.abort();
      await Promise.allSettled(running.values());
      await runner.close?.();
    },
  };
}

function checkJob({ language, script, args, files, workdir }: Job): void {
  if (args.some((arg) => arg.includes('\0'))) {
    throw new UserError('invalid', 'An argument holds a NUL character, which no program can be given.');
  }
  if (language !== 'python' && args.some((arg) => Buffer.byteLength(arg) >= MAX_BASH_ARGUMENT_BYTES)) {
    throw new UserError('too_large', 'An argument of a bash or JavaScript script must be shorter than 128 KiB.');
  }
  if (!files.has(script)) throw new UserError('not_found', `There is no script named ${JSON.stringify(script)}.`);
  for (const path of files.keys()) {
    if (!isPlainPath(path)) throw new UserError('invalid', `${JSON.stringify(path)} is not a path inside the skill.`);
  }
  const clash = [...foldersOf(files)].map((folder) => folder.slice(0, -1)).find((path) => files.has(path));
  if (clash) throw new UserError('invalid', `${JSON.stringify(clash)} is both a file and a folder.`);
  if (workdir !== undefined && !(workdir.startsWith('/') && isPlainPath(workdir.slice(1)))) {
    throw new UserError('invalid', `The working folder ${JSON.stringify(workdir)} is not a plain absolute path.`);
  }
}

function isPlainPath(path: string): boolean {
  const names = path.replace(/\/$/, '').split('/');
  return names.every((name) => name !== '' && name !== '.' && name !== '..' && !name.includes('\0'));
}
