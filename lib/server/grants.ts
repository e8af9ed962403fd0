import type { Ecosystem } from '../dependencies/specs';
import { unmetNeeds } from '../grants/unmet-needs';
import { approvalOf } from '../mcp/server';
import type { Need } from '../trace/need';
import { messageOf, UserError } from '../user-error';
import type { App } from './app';
import type { AccessChange, AccessView, InstallView, NeedsQuery } from './grants-api';

const OUTPUT_TAIL = 4000;

/** The person's side of a workspace's access: what it has, what it lacks, and their word on it. */
export class GrantsDesk {
  #install: { view: InstallView; abort: AbortController; ended: Promise<void> } | undefined;

  constructor(private readonly app: App) {}

  async view(): Promise<AccessView> {
    const { grants, packages, host } = this.app.access;
    const sandbox = await host.sandbox();
    const { network, secrets, servers } = grants.all();
    return {
      network,
      secrets: Object.keys(secrets).sort(),
      servers: this.app.workspace.current().config.mcp_servers.map((server) => {
        const approval = approvalOf(server);
        return { name: server.name, approval, approved: servers.includes(approval) };
      }),
      suspended: grants.suspended,
      packages: { python: packages.installed('python', sandbox), node: packages.installed('node', sandbox) },
      install: this.#install?.view ?? null,
    };
  }

  needs({ skills, shown }: NeedsQuery): Promise<Need[]> {
    const { agent } = this.app.workspace.current();
    return unmetNeeds(agent, this.app.access, skills ?? [...agent.skills.keys()], shown);
  }

  async change(change: AccessChange): Promise<void> {
    const { grants, packages, host } = this.app.access;
    if (change.kind === 'network' && change.on && (await host.sandbox()).kind === 'wasm') {
      throw new UserError(
        'unavailable',
        "The network needs the operating system's sandbox, and scripts now run in WebAssembly.",
      );
    }
    if (change.kind === 'network') grants.setNetwork(change.on);
    else if (change.kind === 'secret') grants.setSecret(change.name, change.value);
    else if (change.kind === 'server') grants.setServer(change.approval, change.on);
    else if (change.kind === 'confirm') grants.confirm();
    else await packages.remove(change.ecosystem);
    // A server that runs still has the approval and the secrets that it started with.
    if (change.kind === 'secret' || (change.kind === 'server' && !change.on)) await this.app.access.close();
    this.app.news.announce({ type: 'workspace' });
  }

  /** It belongs to the server, so it goes on when the page is closed. */
  startInstall(kind: Ecosystem, names: string[]): void {
    if (this.#install && !this.#install.view.failure)
      throw new UserError('conflict', 'An install is under way. Let it end first.');
    const [view, abort]: [InstallView, AbortController] = [{ names, output: '' }, new AbortController()];
    const onOutput = (text: string): void => {
      view.output = (view.output + text).slice(-OUTPUT_TAIL);
    };
    const ended = this.app.access
      .install({ kind, names }, { signal: abort.signal, onOutput })
      .then(
        () => {
          this.#install = undefined;
        },
        (error: unknown) => {
          view.failure = messageOf(error);
        },
      )
      .finally(() => this.app.news.announce({ type: 'workspace' }));
    this.#install = { view, abort, ended };
    this.app.news.announce({ type: 'workspace' });
  }

  /** Stops an install, or forgets one that failed. */
  async dropInstall(): Promise<void> {
    this.#install?.abort.abort();
    await this.#install?.ended;
    this.#install = undefined;
    this.app.news.announce({ type: 'workspace' });
  }
}
