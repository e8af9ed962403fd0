import {
  chmodSync,
  close,
  constants,
  fchownSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  writeSync,
} from 'node:fs';
import { Socket } from 'node:net';
import { basename } from 'node:path';
import { UserError } from '../../user-error';
import { collectChanges } from '../collect-changes';
import { diskFolder, heldPath } from '../disk-folder';
import type { ScriptProxy } from '../network/proxy';
import { KILLED, type RunResult, workdirOf } from '../runner';
import type { Job, Limits } from '../sandbox';
import { type Ending, STREAMS, type Stream, type Watch } from '../watch';
import { writeFiles } from '../write-files';
import { JOB_FOLDER, PIPES, PROXY_SOCKET } from './programs';
import type { Start } from './start';
import { diskUse, passedCap } from './usage';

const USAGE_INTERVAL_MS = 50;

/** One started sandbox, which waits for the one job that it will run. */
export class Cell {
  alive = true;
  private readonly pid: number;
  /** Keeps the cell's disk readable after its last process has gone. */
  private readonly rootFd: number;
  private readonly goFd: number;
  private readonly output: Record<Stream, Socket>;
  private readonly exited: Promise<number>;
  private readonly drained: Promise<unknown>;

  constructor(
    monitorPid: number,
    private readonly user: number | undefined,
  ) {
    this.pid = Number.parseInt(readFileSync(`/proc/${monitorPid}/task/${monitorPid}/children`, 'latin1'), 10);
    this.rootFd = openSync(`/proc/${this.pid}/root`, constants.O_DIRECTORY);
    // Open for reading too, so that a write to a cell that has died is no error.
    this.goFd = openSync(`/proc/${this.pid}/fd/${PIPES.go}`, constants.O_RDWR);
    this.output = { stdout: this.openPipe(PIPES.stdout, user), stderr: this.openPipe(PIPES.stderr, user) };
    this.drained = Promise.all(Object.values(this.output).map((pipe) => new Promise((end) => pipe.on('close', end))));
    this.exited = this.readStatus(this.openPipe(PIPES.status));
    writeSync(this.goFd, '\n');
  }

  async run(job: Job, start: Start, watch: Watch, limits: Limits): Promise<RunResult> {
    const root = heldPath(this.rootFd);
    const workdir = workdirOf(job);
    const argv = [workdir, ...start.argv].map((word) => `${word}\0`).join('');
    const order = new Map([
      ['argv', Buffer.from(argv)],
      ['stdin', Buffer.from(job.stdin ?? '')],
      ...start.files.map(([name, content]) => [name, Buffer.from(content)] as const),
    ]);
    writeFiles(root + JOB_FOLDER, order);
    makeWayFor(root, workdir);
    writeFiles(root + workdir, job.files, this.user);
    // A script may lock the folders above these two or replace them with links, so they are held from the start.
    const procFd = openSync(`${root}/proc`, constants.O_DIRECTORY);
    const parentFd = openSync(`${root}${workdir}/..`, constants.O_DIRECTORY);
    let proxy: ScriptProxy | undefined;
    try {
      if (job.network) {
        const { startProxy } = await import('../network/proxy');
        proxy = await startProxy({ path: root + PROXY_SOCKET, writableAll: true }, job.network);
      }
      const exitCode = await this.execute(watch, () => passedCap(root, heldPath(procFd), limits));
      const isFull = exitCode !== 0 && diskUse(root).bytes >= limits.scratchBytes;
      const changes = await collectChanges(diskFolder(heldPath(parentFd)), basename(workdir), job.files);
      return { exitCode, ...(isFull && { endedBy: 'disk' }), ...changes, ...proxy?.report() };
    } finally {
      proxy?.close();
      for (const fd of [procFd, parentFd]) close(fd, () => {});
    }
  }

  /** Freeing the disk may take a while, which is spent in the thread pool. */
  dispose(): void {
    this.kill();
    for (const pipe of Object.values(this.output)) pipe.destroy();
    for (const fd of [this.goFd, this.rootFd]) close(fd, () => {});
  }

  private async execute(watch: Watch, checkUsage: () => Ending | undefined): Promise<number> {
    for (const stream of STREAMS) {
      this.output[stream].on('data', (bytes: Buffer) => watch.write(stream, bytes));
    }
    const meter = setInterval(() => {
      try {
        const cap = checkUsage();
        if (cap) watch.end(cap);
      } catch {
        // The cell's /proc goes with its last process.
      }
    }, USAGE_INTERVAL_MS);
    writeSync(this.goFd, '\n');
    const exitCode = await watch.until(this.exited, () => this.kill());
    this.kill();
    await this.drained;
    clearInterval(meter);
    return exitCode;
  }

  private kill(): void {
    if (!this.alive) return;
    this.alive = false;
    try {
      process.kill(this.pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  }

  private openPipe(number: number, owner?: number): Socket {
    const fd = openSync(`/proc/${this.pid}/fd/${number}`, constants.O_RDONLY | constants.O_NONBLOCK);
    // Writing to /dev/stderr opens the pipe anew, which only its owner may do.
    if (owner !== undefined) fchownSync(fd, owner, owner);
    return new Socket({ fd, writable: false }).on('error', () => this.kill()).unref();
  }

  private readStatus(status: Socket): Promise<number> {
    return new Promise((resolve) => {
      let text = '';
      status.on('data', (bytes: Buffer) => {
        text = (text + bytes.toString('latin1')).slice(-1000);
        const report = /exit (\d+)\n$/.exec(text);
        if (!report) return;
        const code = Number(report[1]);
        const toldOfSignal = report.index > 0 && code > 128;
        resolve(toldOfSignal ? 128 - code : code);
      });
      status.on('close', () => {
        this.alive = false;
        resolve(KILLED);
      });
    });
  }
}

/** Makes the parents of the working folder. A workspace names it, and a link on the way would lead us to the host. */
function makeWayFor(root: string, workdir: string): void {
  const disk = lstatSync(`${root}/.`).dev;
  let path = '';
  for (const name of workdir.split('/').slice(1)) {
    path += `/${name}`;
    const stats = lstatSync(root + path, { throwIfNoEntry: false });
    if (stats && (path === workdir || !stats.isDirectory() || stats.dev !== disk)) {
      throw new UserError('invalid', `A script cannot work in ${workdir}: the sandbox uses ${path} itself.`);
    }
    if (stats || path === workdir) continue;
    mkdirSync(root + path);
    chmodSync(root + path, 0o755);
  }
}
