import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Wire } from '../test/mock-server';
import { APP, type Job } from './harbour';
import { scratch } from './scratch';
import type { Side, SideName } from './sides';

const START_LIMIT_MS = 60_000;

/** One side's server, spoken to over ADK's routes. */
export class Server {
  readonly #agent = new Agent({ keepAlive: true, timeout: 2000 });
  #log = '';

  private constructor(
    readonly name: SideName,
    readonly origin: string,
    private readonly child: ChildProcess,
  ) {
    process.on('exit', this.#kill);
    child.stderr?.on('data', (chunk) => {
      this.#log = (this.#log + chunk).slice(-2000);
    });
  }

  /** Resolves when its first turn has finished. */
  static async start(side: Side, env: NodeJS.ProcessEnv): Promise<{ server: Server; ms: number }> {
    const port = await freePort();
    const [program, ...args] = side.command(port);
    const cwd = scratch();
    const begun = performance.now();
    const server = new Server(
      side.name,
      `http://127.0.0.1:${port}`,
      spawn(program, args, { env, cwd, stdio: ['ignore', 'ignore', 'pipe'] }),
    );
    for (;;) {
      const session = await server.newSession().catch((error) => {
        const isStarting = error.code === 'ECONNREFUSED' && server.child.exitCode === null;
        if (!isStarting || performance.now() - begun > START_LIMIT_MS)
          throw new Error(`${side.name} did not start: ${error}\n${server.#log}`);
      });
      if (session) {
        await server.turn(session, 'read');
        return { server, ms: performance.now() - begun };
      }
      await sleep(5);
    }
  }

  async ask(method: string, path: string, body?: unknown): Promise<Wire> {
    const headers = { 'content-type': 'application/json' };
    const [response] = await once(
      request(this.origin + path, { method, headers, agent: this.#agent }).end(JSON.stringify(body)),
      'response',
    );
    const answer = await text(response);
    if (response.statusCode >= 300)
      throw new Error(`${this.name} answered ${path} with ${response.statusCode}: ${answer}\n${this.#log}`);
    return answer && JSON.parse(answer);
  }

  async newSession(body = {}): Promise<string> {
    return (await this.ask('POST', `/apps/${APP}/users/user/sessions`, body)).id;
  }

  /** Plays a turn, checks it, and returns how many messages the model saw before its prompt. */
  async turn(sessionId: string, job: Job): Promise<number> {
    const newMessage = { role: 'user', parts: [{ text: job }] };
    const events = await this.ask('POST', '/run', {
      appName: APP,
      userId: 'user',
      sessionId,
      newMessage,
      streaming: false,
    });
    const earlier = /^Right, after (\d+) messages\.$/.exec(events.at(-1)?.content?.parts[0].text)?.[1];
    if (events.length !== 7 || !earlier)
      throw new Error(`${this.name} got the ${job} turn wrong: ${JSON.stringify(events.at(-1))}`);
    return Number(earlier);
  }

  /** Resident megabytes of the server's process, or of all that it has started too. */
  memory(scope: 'own' | 'tree'): number {
    const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
    const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
    const total = (root: number): number =>
      processes.reduce(
        (sum, [pid, parent, kib]) => sum + (pid === root ? kib : scope === 'tree' && parent === root ? total(pid) : 0),
        0,
      );
    return (total(this.child.pid ?? 0) * 1024) / 1e6;
  }

  async stop(): Promise<void> {
    process.off('exit', this.#kill);
    this.#agent.destroy();
    this.#kill();
    await once(this.child, 'exit');
  }

  readonly #kill = (): boolean => this.child.kill('SIGKILL');
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
