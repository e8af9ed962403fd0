import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  constants,
  mkdirSync,
  mkdtempSync,
  openSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { UserError } from '../../user-error';
import { collectChanges } from '../collect-changes';
import { diskFolder } from '../disk-folder';
import { findProgram, type Python } from '../interpreters';
import { commandOf } from '../job-command';
import type { ScriptProxy } from '../network/proxy';
import { networkEnvironment, trustedCertificates } from '../network/settings';
import { preloadFolder } from '../node/runtime';
import { exitCodeOf, type RunResult } from '../runner';
import type { Job, Limits, PackageFolders } from '../sandbox';
import { scriptEnvironment, sizeLimits } from '../script-environment';
import { type Ending, STREAMS, type Watch } from '../watch';
import { writeFiles } from '../write-files';
import { type Janitor, startJanitor } from './janitor';

export interface Setup {
  limits: Limits;
  python: Python | undefined;
  /** A command to put before the script's own, that confines it to the folder, its packages and the proxy's port. */
  confine(folder: string, packages: PackageFolders, proxyPort: number | undefined): string[];
}

const USAGE_INTERVAL_MS = 200;
/** How long a process that left the script's group may hold its output open. */
const DRAIN_MS = 200;

const execute = promisify(execFile);

/** Runs a job as an ordinary process, in a temporary folder. */
export async function runInFolder(job: Job, watch: Watch, setup: Setup): Promise<RunResult> {
  const bash = findProgram('bash');
  if (!bash) throw new UserError('unavailable', 'bash is not installed. Install it, or choose --sandbox wasm.');
  const own = commandOf(job, bash, setup.python);
  const { packages = {} } = job;
  const folder = realpathSync(mkdtempSync(`${tmpdir()}/skillyard-script-`));
  const janitor = startJanitor(bash, folder);
  let proxy: ScriptProxy | undefined;
  try {
    writeFiles(`${folder}/skill`, job.files);
    writeFileSync(`${folder}/stdin`, job.stdin ?? '');
    mkdirSync(`${folder}/tmp`);
    if (packages.node) symlinkSync(`${packages.node}/node_modules`, `${folder}/node_modules`);
    const places = { ...packages, commands: dirname(process.execPath), preload: preloadFolder() };
    const env = scriptEnvironment(setup.python, `${folder}/tmp`, places);
    if (job.network) {
      proxy = await (await import('../network/proxy')).startProxy({ host: '127.0.0.1', port: 0 }, job.network);
      writeFileSync(`${folder}/certificates.pem`, trustedCertificates(job.network.certificates));
      Object.assign(env, networkEnvironment(proxy.port ?? 0, `${folder}/certificates.pem`));
    }
    // macOS refuses some limits, which the meter then holds alone.
    const prepare = `${sizeLimits(setup.limits).replace(/-\w \d+/g, 'ulimit $& 2>/dev/null;')} exec "$@" <../stdin`;
    const command = [
      bash,
      '--norc',
      '-c',
      prepare,
      'skillyard',
      ...setup.confine(folder, packages, proxy?.port),
      ...own,
    ];
    const exitCode = await runProcess(command, { ...env, ...job.env }, folder, watch, janitor, setup.limits);
    return { exitCode, ...(await collectChanges(diskFolder(folder), 'skill', job.files)), ...proxy?.report() };
  } finally {
    proxy?.close();
    await janitor.removeFolder();
  }
}

async function runProcess(
  [program = '', ...args]: string[],
  env: Record<string, string>,
  folder: string,
  watch: Watch,
  janitor: Janitor,
  limits: Limits,
): Promise<number> {
  const pipes = process.platform === 'linux' ? await makePipes(folder) : undefined;
  const child = spawn(program, args, {
    cwd: `${folder}/skill`,
    env: env as NodeJS.ProcessEnv,
    stdio: ['ignore', pipes?.[0]?.writeFd ?? 'pipe', pipes?.[1]?.writeFd ?? 'pipe'],
    detached: true,
  });
  for (const { writeFd } of pipes ?? []) closeSync(writeFd);
  const readers = STREAMS.map((stream, index) =>
    (pipes?.[index]?.reader ?? (child[stream] as Readable)).on('data', (bytes: Buffer) => watch.write(stream, bytes)),
  );
  const drained = Promise.allSettled(readers.map((reader) => once(reader, 'close')));
  await once(child, 'spawn');
  const pid = child.pid as number;
  janitor.mind(pid);

  const meter = setInterval(async () => {
    const cap = await passedCap(pid, folder, limits);
    if (cap) watch.end(cap);
  }, USAGE_INTERVAL_MS);
  const [code, signal] = await watch.until(once(child, 'exit'), () => janitor.report('running'));
  clearInterval(meter);
  janitor.report('exited');
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It left nothing behind.
  }
  await Promise.race([drained, setTimeout(DRAIN_MS, undefined, { ref: false })]);
  for (const reader of readers) reader.destroy();
  return exitCodeOf(code, signal);
}

/** Node's own pipes are sockets, which Linux will not open as /dev/stdout or /dev/stderr. */
async function makePipes(folder: string): Promise<{ reader: Readable; writeFd: number }[]> {
  const paths = STREAMS.map((stream) => `${folder}/${stream}`);
  await execute('mkfifo', paths);
  return paths.map((path) => ({
    reader: new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false }),
    writeFd: openSync(path, constants.O_WRONLY),
  }));
}

async function passedCap(group: number, folder: string, limits: Limits): Promise<Ending | undefined> {
  // du fails, and still counts, when a file goes while it looks.
  const output = (program: string, ...args: string[]): Promise<string> =>
    execute(program, args).then(
      ({ stdout }) => stdout,
      (error: { stdout?: string }) => error.stdout ?? '',
    );
  const [table, size] = await Promise.all([
    output('ps', '-A', '-o', 'pgid=', '-o', 'rss='),
    output('du', '-sk', folder),
  ]);
  const sizes = [...table.matchAll(new RegExp(`^ *${group} +(\\d+)`, 'gm'))].map(([, kilobytes]) => Number(kilobytes));
  // Processes are capped for the memory that they take, so that is how too many of them are reported.
  if (sizes.length > limits.processes) return 'memory';
  if (sizes.reduce((sum, kilobytes) => sum + kilobytes * 1024, 0) > limits.memoryBytes) return 'memory';
  return Number.parseInt(size, 10) * 1024 > limits.scratchBytes ? 'disk' : undefined;
}
