import { join } from 'node:path';
import { type InstallTask, Packages } from '../dependencies/packages';
import { isEcosystem } from '../dependencies/specs';
import type { McpClients } from '../mcp/clients';
import type { Job, Outcome, Sandbox } from '../sandbox/sandbox';
import { sha256 } from '../sha256';
import type { ScriptHost } from '../toolset/tool';
import type { Need } from '../trace/need';
import { type Granted, Grants, NOTHING } from './grants';
import { Mask } from './mask';
import { maskedRun } from './masked-run';

export interface AccessOptions {
  dataFolder: string;
  /** The workspace's real path. */
  root: string;
  /** Grants for this process alone. */
  flags?: Granted;
  /** With this, what a script needs is installed without asking, and the installer's output goes here. */
  onInstall?: InstallTask['onOutput'];
}

/** All that the person has let one workspace have beyond the bare sandbox. None of it is kept in the workspace. */
export class Access {
  readonly grants: Grants;
  readonly packages: Packages;
  /** For turns that the person starts. */
  readonly host: ScriptHost;
  /** For replays, which may start by themselves: packages, but no network, secrets or servers. */
  readonly offlineHost: ScriptHost;
  #mask: { values: string; mask: Mask } | undefined;
  #clients: Promise<McpClients> | undefined;
  readonly #failedInstalls = new Map<string, unknown>();

  constructor(
    private readonly bare: ScriptHost,
    private readonly options: AccessOptions,
  ) {
    const { dataFolder, root, flags, onInstall } = options;
    const key = sha256(root).slice(0, 24);
    this.grants = new Grants(join(dataFolder, 'grants', `${key}.json`), root, flags);
    this.packages = new Packages(join(dataFolder, 'packages', key));
    this.offlineHost = {
      outputBytes: bare.outputBytes,
      sandbox: () => this.#sandbox(() => NOTHING),
      mask: () => this.mask(),
      install: onInstall && ((needs, signal) => this.#installAll(needs, { signal, onOutput: onInstall })),
    };
    this.host = {
      ...this.offlineHost,
      sandbox: () => this.#sandbox(() => this.grants.active()),
      secretNames: () => Object.keys(this.grants.active().secrets),
      serverTools: async (servers, signal) => (await this.clients()).toolsOf(servers, signal),
    };
  }

  mask(): Mask | undefined {
    const secrets = this.grants.secretValues();
    if (secrets.length === 0) return undefined;
    const values = JSON.stringify(secrets);
    if (this.#mask?.values !== values) this.#mask = { values, mask: new Mask(secrets) };
    return this.#mask.mask;
  }

  clients(): Promise<McpClients> {
    this.#clients ??= import('../mcp/clients').then(
      ({ McpClients }) => new McpClients(this.options.root, () => this.grants.active()),
    );
    return this.#clients;
  }

  /** The installer gets the network, whatever is granted, and neither a secret nor a file of the workspace. */
  async install({ kind, names }: Pick<Need, 'kind' | 'names'>, task: InstallTask): Promise<boolean> {
    return isEcosystem(kind) && this.packages.install(kind, names, await this.bare.sandbox(), task);
  }

  /** Ends the MCP servers. Those that are still approved start again when they are needed. */
  async close(): Promise<void> {
    await (await this.#clients)?.close();
  }

  async #installAll(needs: readonly Need[], task: InstallTask): Promise<boolean> {
    let changed = false;
    for (const need of this.grants.flagsHold ? needs : []) {
      const key = [need.kind, ...need.names].join();
      if (this.#failedInstalls.has(key)) throw this.#failedInstalls.get(key);
      const installed = await this.install(need, task).catch((error: unknown) => {
        this.#failedInstalls.set(key, error);
        throw error;
      });
      changed ||= installed;
    }
    return changed;
  }

  /** Grants are looked up for each job, so that one that is taken back is gone for the rest of the turn. */
  async #sandbox(granted: () => Granted): Promise<Sandbox> {
    const sandbox = await this.bare.sandbox();
    const run = (job: Job): Promise<Outcome> => {
      const [{ network, secrets }, mask] = [granted(), this.mask()];
      const full = {
        ...job,
        env: secrets,
        network: network ? {} : undefined,
        packages: this.packages.foldersFor(sandbox),
      };
      return mask ? maskedRun(sandbox, full, mask) : sandbox.run(full);
    };
    return { ...sandbox, run };
  }
}
