import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { findProgram, findPython, type Python } from '../interpreters';
import type { Runner, RunResult } from '../runner';
import type { Job, Limits, PackageFolders } from '../sandbox';
import { scriptEnvironment, sizeLimits } from '../script-environment';
import type { Watch } from '../watch';
import type { Cell } from './cell';
import { Launcher } from './launcher';
import { mountArguments, packageMounts, placesWith } from './mounts';
import { Pool } from './pool';
import { PYTHON_WORKER, SUPERVISOR } from './programs';
import { startOf } from './start';

/** With two, one can start while the other runs. */
const SPARES_IN_USE = 2;
const MOST_POOLS = 3;
/** Ids that neither the distributions nor systemd give out, and that a container still has. */
const UNUSED_USERS = { first: 60706, count: 478 };

export async function bubblewrapRunner(limits: Limits, hide: string[]): Promise<Runner> {
  // The process cap does not bind root, so each of root's scripts runs as a user of its own.
  const isRoot = process.getuid?.() === 0;
  const { launch, bash, python } = await prepareLaunch(limits, hide, isRoot);
  let started = randomInt(UNUSED_USERS.count);
  const nextUser = (): number | undefined =>
    isRoot ? UNUSED_USERS.first + (started++ % UNUSED_USERS.count) : undefined;
  const plain = new Pool(() => launch({}), nextUser);
  /** Mounts are fixed when a cell starts, so each set of packages has a pool. The last is the one used last. */
  const withPackages = new Map<string, Pool>();
  let isWarm = false;

  function poolFor(packages: PackageFolders | undefined): Pool {
    if (!packages) return plain;
    const key = JSON.stringify(packages);
    const pool = withPackages.get(key) ?? new Pool(() => launch(packages), nextUser);
    withPackages.delete(key);
    for (const [other, old] of withPackages) {
      if (withPackages.size < MOST_POOLS || old.busy > 0) continue;
      withPackages.delete(other);
      void old.close();
    }
    withPackages.set(key, pool);
    return pool;
  }

  return {
    kind: 'os',
    label: 'bubblewrap',
    python: python.executable,
    async run(job: Job, watch: Watch): Promise<RunResult> {
      const start = await startOf(job, bash, python);
      const pool = poolFor(job.packages);
      let cell: Cell | undefined;
      // The first job is the probe, which says nothing about what is to come.
      const wantsSpares = isWarm && !job.packages?.writable;
      isWarm = true;
      pool.busy++;
      try {
        cell = await pool.take(start.kind);
        const result = cell.run(job, start, watch, limits);
        // While every core has a script, a spare would only slow those down.
        if (wantsSpares && pool.busy < availableParallelism()) pool.stock(start.kind, SPARES_IN_USE);
        return await result;
      } finally {
        pool.busy--;
        cell?.dispose();
        if (wantsSpares && pool.busy === 0) pool.stock(start.kind, SPARES_IN_USE);
      }
    },
    warm(languages: Iterable<Job['language']>): void {
      for (const language of languages) plain.stock(language === 'python' ? language : 'bash', 1);
    },
    async close(): Promise<void> {
      await Promise.all([plain, ...withPackages.values()].map((pool) => pool.close()));
    },
  };
}

interface Prepared {
  launch(packages: PackageFolders): Launcher;
  bash: string;
  python: Python;
}

async function prepareLaunch(limits: Limits, hide: string[], isRoot: boolean): Promise<Prepared> {
  const bwrap = need('bwrap');
  const bash = need('bash');
  const setpriv = isRoot ? need('setpriv') : '';
  const [python, usage] = await Promise.all([findPython(), promisify(execFile)(bwrap, ['--help'])]);
  if (!python) throw new Error('Python 3 is not installed');
  const sandbox = [
    bwrap,
    ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--hostname', 'sandbox'],
    ...(isRoot ? ['--cap-drop', 'ALL', '--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID'] : ['--unshare-user']),
    ...['--as-pid-1', '--die-with-parent', '--new-session', '--seccomp', '7'],
    // Before bubblewrap 0.7 a disk has no size, and only the meter holds the cap.
    ...(usage.stdout.includes('--size') ? ['--size', String(limits.scratchBytes)] : []),
    ...['--tmpfs', '/', '--dir', '/etc'],
    ...mountArguments(python, hide),
  ];
  const supervisor = [
    ...[bash, '--norc', '-c', SUPERVISOR, 'skillyard-cell'],
    ...[`${sizeLimits(limits)} -u ${limits.processes + (isRoot ? 0 : 1)}`, setpriv, python.executable, PYTHON_WORKER],
  ];
  const launch = (packages: PackageFolders): Launcher =>
    new Launcher(
      bash,
      [...sandbox, ...packageMounts(packages), ...supervisor],
      // The system is read-only here. Debian's pip would refuse before it named the package that a command wants.
      { ...scriptEnvironment(python, '/tmp', placesWith(packages)), PIP_BREAK_SYSTEM_PACKAGES: '1' },
    );
  return { launch, bash, python };
}

function need(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`${name} is not installed`);
  return realpathSync(path);
}
