import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { JsonFile } from '../json-file-store';
import type { Job, Outcome, Sandbox } from '../sandbox/sandbox';
import { formatMib } from '../skills/limits';
import { UserError } from '../user-error';
import { withSizeCap } from './size-cap';
import { ECOSYSTEMS, type Ecosystem, missingFrom, nameIn } from './specs';

interface Installation {
  specs: string[];
  folder: string;
  /** Compiled packages work only with the interpreter that they were installed for. */
  runtime: string;
}

export interface InstallTask {
  signal: AbortSignal;
  onOutput(text: string): void;
}

const TIMEOUT_MS = 20 * 60_000;
/** For one ecosystem's packages, with what the installer unpacks on the way. */
const MOST_BYTES = 4 * 1024 ** 3;

const lastInstalls = new Map<string, Promise<unknown>>();

/** The packages of one workspace, in a folder that scripts see read-only. */
export class Packages {
  readonly #record: JsonFile<Partial<Record<Ecosystem, Installation>>>;

  constructor(
    private readonly home: string,
    private readonly mostBytes = MOST_BYTES,
  ) {
    this.#record = new JsonFile(join(home, 'installed.json'), {});
  }

  installed(ecosystem: Ecosystem, sandbox: Sandbox): string[] {
    return this.#usable(ecosystem, sandbox)?.specs ?? [];
  }

  /** What a job is given. */
  foldersFor(sandbox: Sandbox): Job['packages'] {
    const folders = ECOSYSTEMS.flatMap((ecosystem) => {
      const installation = this.#usable(ecosystem, sandbox);
      return installation ? [[ecosystem, join(this.home, installation.folder)]] : [];
    });
    return folders.length > 0 ? Object.fromEntries(folders) : undefined;
  }

  /** Resolves to whether anything was missing. Installs take turns. */
  install(ecosystem: Ecosystem, specs: readonly string[], sandbox: Sandbox, task: InstallTask): Promise<boolean> {
    const result = Promise.resolve(lastInstalls.get(this.home)).then(() =>
      this.#install(ecosystem, specs, sandbox, task),
    );
    lastInstalls.set(
      this.home,
      result.catch(() => {}),
    );
    return result;
  }

  async remove(ecosystem: Ecosystem): Promise<void> {
    await lastInstalls.get(this.home);
    await this.#replace(ecosystem, undefined);
  }

  /** The whole list goes into a new folder, so that the installer weighs all versions, and a failure loses nothing. */
  async #install(
    ecosystem: Ecosystem,
    wanted: readonly string[],
    sandbox: Sandbox,
    task: InstallTask,
  ): Promise<boolean> {
    const odd = wanted.find((spec) => !nameIn(ecosystem, spec));
    if (odd !== undefined)
      throw new UserError('invalid', `"${odd}" is not the name of a package, with or without versions.`);
    if (sandbox.kind === 'wasm') {
      throw new UserError(
        'unavailable',
        "Packages need the operating system's sandbox, and scripts now run in WebAssembly.",
      );
    }
    const before = this.installed(ecosystem, sandbox);
    const added = missingFrom(ecosystem, before, wanted);
    if (added.length === 0) return false;
    const replaced = new Set(added.map((spec) => nameIn(ecosystem, spec)));
    const specs = [
      ...new Set([
        ...before.filter((spec) => !replaced.has(nameIn(ecosystem, spec))),
        ...wanted.filter((spec) => replaced.has(nameIn(ecosystem, spec))),
      ]),
    ];

    const { command, ...settings } = await (await import('./installers')).installerFor(ecosystem, sandbox);
    const folder = `${ecosystem}-${randomUUID()}`;
    const path = join(this.home, folder);
    mkdirSync(path, { recursive: true, mode: 0o700 });
    await this.#removeLeftovers();
    // The installer may run as a user of its own. The folder above keeps everyone else out.
    chmodSync(path, 0o777);
    try {
      const { result, isOver } = await withSizeCap(path, this.mostBytes, (signal) =>
        sandbox.run({
          ...settings,
          language: 'bash',
          script: 'install.sh',
          args: specs,
          files: new Map([['install.sh', Buffer.from(command)]]),
          packages: { [ecosystem]: path, writable: true },
          timeoutMs: TIMEOUT_MS,
          signal: AbortSignal.any([task.signal, signal]),
          onOutput: (_stream, text) => task.onOutput(text),
        }),
      );
      const cause = isOver ? `The packages passed the limit of ${formatMib(this.mostBytes)}.` : failureOf(result);
      if (cause !== undefined) throw new UserError('unavailable', `Could not install ${added.join(', ')}. ${cause}`);
    } catch (error) {
      await rm(path, { recursive: true, force: true });
      throw error;
    }
    await this.#replace(ecosystem, { specs, folder, runtime: runtimeOf(ecosystem, sandbox) });
    return true;
  }

  /** The folders of installs during which the server was killed. A recent one may be another server's. */
  async #removeLeftovers(): Promise<void> {
    const inUse = Object.values(this.#record.read()).map((installation) => installation?.folder);
    for (const folder of readdirSync(this.home)) {
      const path = join(this.home, folder);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats?.isDirectory() && !inUse.includes(folder) && Date.now() - stats.mtimeMs > 2 * TIMEOUT_MS)
        await rm(path, { recursive: true, force: true });
    }
  }

  async #replace(ecosystem: Ecosystem, installation: Installation | undefined): Promise<void> {
    const record = this.#record.read();
    this.#record.write({ ...record, [ecosystem]: installation });
    const old = record[ecosystem];
    if (old) await rm(join(this.home, old.folder), { recursive: true, force: true });
  }

  #usable(ecosystem: Ecosystem, sandbox: Sandbox): Installation | undefined {
    const installation = this.#record.read()[ecosystem];
    const fits = sandbox.kind !== 'wasm' && installation?.runtime === runtimeOf(ecosystem, sandbox);
    return fits && existsSync(join(this.home, installation.folder)) ? installation : undefined;
  }
}

function runtimeOf(ecosystem: Ecosystem, { python = '' }: Sandbox): string {
  return ecosystem === 'python' ? python : `node ${process.versions.modules}`;
}

function failureOf({ exitCode, endedBy, stderr }: Outcome): string | undefined {
  if (endedBy) return endedBy === 'stop' ? 'It was stopped.' : `It passed its ${endedBy} limit.`;
  return exitCode === 0 ? undefined : complaintIn(stderr.text);
}

function complaintIn(stderr: string): string {
  const lines = stderr.trim().split('\n');
  const errors = lines.filter(
    (line) => /^(ERROR|npm (error|ERR!))/i.test(line) && !/complete log|npm \S+ code /.test(line),
  );
  return (errors.length > 0 ? errors : lines.slice(-2))
    .slice(0, 2)
    .map((line) => line.slice(0, 300))
    .join(' ');
}
