import type { ChildProcess } from 'node:child_process';
import { createMCPClient, type MCPClient } from '@ai-sdk/mcp';
import { StdioMCPTransport } from '@ai-sdk/mcp/mcp-stdio';
import { SANDBOX_MARK } from '../sandbox/network/mark';
import { cut } from '../toolset/scripts/run-script';
import type { Turn } from '../toolset/tool';
import { isObject, type JsonObject } from '../trace/event';
import type { ToolDeclaration } from '../trace/request';
import { messageOf } from '../user-error';
import { type McpServer, withSecrets } from './server';

export interface Connection {
  declarations: ToolDeclaration[];
  call(name: string, args: JsonObject, turn: Turn): Promise<JsonObject>;
  close(): Promise<void>;
}

interface Settings {
  cwd: string;
  secrets: Record<string, string>;
  signal: AbortSignal;
  /** The connection is of no more use. */
  onClose(): void;
}

const START_TIMEOUT_MS = 60_000;
const MOST_TOOLS = 1000;

export async function connect(server: McpServer, { cwd, secrets, signal, onClose }: Settings): Promise<Connection> {
  const { command = '', args, url } = server;
  const stdio = url
    ? undefined
    : new StdioMCPTransport({ command, args, cwd, env: withSecrets(server.env, secrets), stderr: 'pipe' });
  const headers = { ...withSecrets(server.headers, secrets), via: SANDBOX_MARK };
  const lastWords = stdio && followProcess(stdio, onClose);
  const options = { signal, timeout: START_TIMEOUT_MS };
  let client: MCPClient | undefined;
  try {
    client = await createMCPClient({
      // Only the address that was approved is contacted.
      transport: stdio ?? { type: 'http', url: url ?? '', headers, redirect: 'error' },
      clientName: 'skillyard',
      initializationOptions: options,
    });
    return connectionOf(client, await listAll(client, options), onClose);
  } catch (error) {
    await (client ?? stdio)?.close();
    const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : '';
    throw new Error(`${messageOf(error)}${cause}. ${lastWords?.() ?? ''}`.trimEnd());
  }
}

/** The transport shows neither its process nor that process's errors, which say why a server would not start. */
function followProcess(transport: StdioMCPTransport, onExit: () => void): () => string {
  let errors = '';
  const start = transport.start.bind(transport);
  transport.start = async () => {
    await start();
    const child = (transport as unknown as { process?: ChildProcess }).process;
    child
      ?.on('exit', onExit)
      .stderr?.setEncoding('utf8')
      .on('data', (text: string) => {
        if (errors.length < 100_000) errors += text;
      });
  };
  return () => {
    const lines = errors.trim().split('\n');
    return lines.find((line) => /^\w*Error\b/.test(line)) ?? lines.at(-1) ?? '';
  };
}

async function listAll(
  client: MCPClient,
  options: { signal: AbortSignal; timeout: number },
): Promise<ToolDeclaration[]> {
  const declarations: ToolDeclaration[] = [];
  let cursor: string | undefined;
  for (let page = 0; page < MOST_TOOLS && declarations.length < MOST_TOOLS; page++) {
    const { tools, nextCursor } = await client.listTools({ params: cursor ? { cursor } : undefined, options });
    for (const { name, description = '', inputSchema } of tools)
      declarations.push({ name, description, parameters: inputSchema });
    cursor = nextCursor;
    if (!cursor) break;
  }
  return declarations;
}

function connectionOf(client: MCPClient, declarations: ToolDeclaration[], onBroken: () => void): Connection {
  return {
    declarations,
    close: () => client.close(),
    async call(name: string, args: JsonObject, { signal, agent, host }: Turn): Promise<JsonObject> {
      const options = { signal, timeout: agent.options.script_timeout * 1000 };
      const { _meta, ...result } = await client
        .callTool({ name, arguments: args, options })
        .catch(async (error: unknown) => {
          // An error with a JSON-RPC code is the server's answer. After any other, the next call connects anew.
          if (!signal.aborted && !(isObject(error) && typeof error.code === 'number')) {
            onBroken();
            await client.close();
          }
          throw error;
        });
      const text = JSON.stringify(host.mask?.()?.json(result) ?? result);
      if (Buffer.byteLength(text) <= host.outputBytes) return JSON.parse(text);
      return {
        content: [{ type: 'text', text: cut({ text, droppedBytes: 0 }, host.outputBytes) }],
        isError: result.isError,
      };
    },
  };
}
