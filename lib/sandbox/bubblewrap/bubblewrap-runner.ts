import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { promisify } from 'node:util';
import { findProgram, findPython } from '../interpreters';
import type { Runner, RunResult } from '../runner';
import type { Job, Limits } from '../sandbox';
import { scriptEnvironment, sizeLimits } from '../script-environment';
import type { Watch } from '../watch';
import { Cell } from './cell';
import { Launcher } from './launcher';
import { mountArguments } from './mounts';
import { PYTHON_WORKER, SUPERVISOR } from './programs';

type Language = Job['language'];

/** With two, one can start while the other runs. */
const SPARES_IN_USE = 2;
/** Ids that neither the distributions nor systemd give out, and that a container still has. */
const UNUSED_USERS = { first: 60706, count: 478 };

export async function bubblewrapRunner(limits: Limits, hide: string[]): Promise<Runner> {
  // The process cap does not bind root, so each of root's scripts runs as a user of its own.
  const isRoot = process.getuid?.() === 0;
  const launch = await prepareLaunch(limits, hide, isRoot);
  const spares: Record<Language, Promise<Cell | undefined>[]> = { python: [], bash: [] };
  let launcher: Launcher | undefined;
  let started = randomInt(UNUSED_USERS.count);
  let isWarm = false;

  async function startCell(language: Language): Promise<Cell> {
    if (!launcher?.alive) launcher = launch();
    const user = isRoot ? UNUSED_USERS.first + (started++ % UNUSED_USERS.count) : undefined;
    return new Cell(await launcher.start(language, user), user);
  }

  function stock(language: Language, count: number): void {
    // A spare's failure is left for the job that then starts a cell itself to report.
    while (spares[language].length < count) spares[language].push(startCell(language).catch(() => undefined));
  }

  async function takeCell(language: Language): Promise<Cell> {
    // Spares hold no claim on the event loop, but a job that waits for one does.
    const keepAlive = setInterval(() => {}, 60_000);
    try {
      const spare = await spares[language].shift();
      if (spare?.alive && launcher?.alive) return spare;
      spare?.dispose();
      return await startCell(language);
    } finally {
      clearInterval(keepAlive);
    }
  }

  return {
    kind: 'os',
    label: 'bubblewrap',
    async run(job: Job, watch: Watch): Promise<RunResult> {
      const cell = await takeCell(job.language);
      try {
        const result = cell.run(job, watch, limits);
        if (isWarm) stock(job.language, SPARES_IN_USE);
        // The first job is the probe, which says nothing about what is to come.
        isWarm = true;
        return await result;
      } finally {
        cell.dispose();
      }
    },
    warm(languages: Iterable<Language>): void {
      for (const language of languages) stock(language, 1);
    },
    async close(): Promise<void> {
      launcher?.close();
      for (const cell of await Promise.all([...spares.python.splice(0), ...spares.bash.splice(0)])) cell?.dispose();
    },
  };
}

async function prepareLaunch(limits: Limits, hide: string[], isRoot: boolean): Promise<() => Launcher> {
  const bwrap = need('bwrap');
  const bash = need('bash');
  const setpriv = isRoot ? need('setpriv') : '';
  const [python, usage] = await Promise.all([findPython(), promisify(execFile)(bwrap, ['--help'])]);
  if (!python) throw new Error('Python 3 is not installed');
  const command = [
    bwrap,
    ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--hostname', 'sandbox'],
    ...(isRoot ? ['--cap-drop', 'ALL', '--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID'] : ['--unshare-user']),
    ...['--as-pid-1', '--die-with-parent', '--new-session', '--seccomp', '7'],
    // Before bubblewrap 0.7 a disk has no size, and only the meter holds the cap.
    ...(usage.stdout.includes('--size') ? ['--size', String(limits.scratchBytes)] : []),
    ...['--tmpfs', '/', '--dir', '/etc'],
    ...mountArguments(python, hide),
    ...[bash, '--norc', '-c', SUPERVISOR, 'skillyard-cell'],
    ...[`${sizeLimits(limits)} -u ${limits.processes + (isRoot ? 0 : 1)}`, setpriv, python.executable, PYTHON_WORKER],
  ];
  return () => new Launcher(bash, command, scriptEnvironment(python, '/tmp'));
}

function need(name: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`${name} is not installed`);
  return realpathSync(path);
}
