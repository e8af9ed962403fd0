import type { Granted } from '../grants/grants';
import type { ServerTools, Tool } from '../toolset/tool';
import { messageOf } from '../user-error';
import type { Connection } from './connect';
import { approvalOf, type McpServer, secretsNamedBy } from './server';

/** A workspace's connections to MCP servers. Nothing else starts or contacts one. */
export class McpClients {
  readonly #open = new Map<string, Promise<Connection>>();

  constructor(
    private readonly root: string,
    private readonly granted: () => Granted,
  ) {}

  /** The tools of the servers that are approved, and why each of the others gives none. */
  async toolsOf(servers: readonly McpServer[], signal: AbortSignal): Promise<ServerTools> {
    const listed = new Set(servers.map(approvalOf));
    for (const key of this.#open.keys()) if (!listed.has(key)) void this.#end(key);
    const problems: string[] = [];
    const lists = servers.map((server) =>
      this.#toolsOf(server, signal).catch((error: unknown) => {
        problems.push(`The MCP server ${server.name} gives no tools: ${messageOf(error)}`);
        return [];
      }),
    );
    return { tools: (await Promise.all(lists)).flat(), problems };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((key) => this.#end(key)));
  }

  async #toolsOf(server: McpServer, signal: AbortSignal): Promise<Tool[]> {
    const { declarations } = await this.#connection(server, signal);
    return declarations.map((declaration) => ({
      declaration,
      outside: true,
      run: async (args, { turn }) => (await this.#connection(server, turn.signal)).call(declaration.name, args, turn),
    }));
  }

  /** Asked before each call too, since an approval may be taken back in the middle of a turn. */
  async #connection(server: McpServer, signal: AbortSignal): Promise<Connection> {
    const key = approvalOf(server);
    const { servers, secrets } = this.granted();
    if (!servers.includes(key)) {
      await this.#end(key);
      throw new Error(`it is not approved. It would ${server.url ? 'contact' : 'run'} ${key}`);
    }
    const lacking = secretsNamedBy(server).find((name) => !Object.hasOwn(secrets, name));
    if (lacking) throw new Error(`it needs the secret ${lacking}.`);
    const known = this.#open.get(key);
    if (known) return known;

    const forget = (): void => {
      if (this.#open.get(key) === opening) this.#open.delete(key);
    };
    const opening = import('./connect').then(({ connect }) =>
      connect(server, { cwd: this.root, secrets, signal, onClose: forget }),
    );
    this.#open.set(key, opening);
    opening.catch(forget);
    return opening;
  }

  async #end(key: string): Promise<void> {
    const opening = this.#open.get(key);
    this.#open.delete(key);
    // One that never opened has nothing to end.
    await opening?.then((connection) => connection.close()).catch(() => {});
  }
}
