import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo, ListenOptions } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf } from '../../user-error';
import type { Network, Outcome } from '../sandbox';
import { dial } from './dial';
import { SANDBOX_MARK } from './mark';

const TLS_HANDSHAKE = 0x16;
const MOST_CONNECTIONS = 256;
const PER_CONNECTION = /^(connection|keep-alive|proxy-.*|upgrade|expect)$/i;

export interface ScriptProxy {
  /** Absent on a socket file. */
  port?: number;
  report(): Pick<Outcome, 'network'>;
  close(): void;
}

/**
 * A job's one way out. It lets two things pass: TLS, which no Skillyard speaks, and plain HTTP, which it writes anew
 * with a mark that every Skillyard refuses. So no name, address or port needs to be judged.
 */
export async function startProxy(where: ListenOptions, network: Network): Promise<ScriptProxy> {
  const sockets = new Set<Duplex>();
  const tunnelled = new WeakMap<Duplex, URL>();
  let [used, closed] = [false, false];
  const keep = <Socket extends Duplex>(socket: Socket): Socket => {
    if (closed) socket.destroy();
    if (!sockets.has(socket)) socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
    sockets.add(socket);
    return socket;
  };

  async function forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    used = true;
    const url = new URL(incoming.url ?? '', tunnelled.get(incoming.socket));
    if (url.protocol !== 'http:') throw new Error('only http: addresses can be asked for outside a tunnel');
    const { socket, path, headers } = await dial(url, network, 'request');
    keep(socket);
    response.on('close', () => socket.destroy());
    // The mark comes first: a server reads only so many headers.
    const all = ['Via', SANDBOX_MARK, ...headers, ...endToEnd(incoming), 'Connection', 'close'];
    const outgoing = request({ method: incoming.method, path, headers: all, createConnection: () => socket });
    incoming.pipe(outgoing.on('error', () => response.headersSent && response.destroy()));
    const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
    answer.on('error', () => response.destroy()).pipe(response.writeHead(answer.statusCode ?? 502, endToEnd(answer)));
  }

  async function tunnel(incoming: IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    used = true;
    const url = new URL(`http://${incoming.url}`);
    const { socket } = await dial(url, network, 'tunnel');
    keep(socket).on('error', () => client.destroy());
    client.on('close', () => socket.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    const first = head.length > 0 ? head : ((await once(client, 'data')) as [Buffer])[0];
    client.pause().unshift(first);
    if (first[0] === TLS_HANDSHAKE) return void client.pipe(socket).pipe(client);
    socket.destroy();
    tunnelled.set(client, url);
    server.emit('connection', client);
    client.resume();
  }

  const failure = (error: unknown): string =>
    `Skillyard's proxy could not connect: ${messageOf(error)}`.replace(/[^ -~]/g, '?');
  const server = createServer({ requestTimeout: 0 })
    .on('connection', keep)
    .on('request', (incoming, response) =>
      forward(incoming, response).catch((error: unknown) =>
        response.headersSent ? response.destroy() : response.writeHead(502, failure(error)).end(`${failure(error)}\n`),
      ),
    )
    .on('connect', (incoming, client, head) =>
      tunnel(incoming, client, head).catch((error: unknown) => client.end(`HTTP/1.1 502 ${failure(error)}\r\n\r\n`)),
    );
  server.maxConnections = MOST_CONNECTIONS;
  await once(server.listen(where), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    report: () => ({ network: used ? 'used' : 'unused' }),
    close(): void {
      closed = true;
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

function endToEnd({ rawHeaders }: IncomingMessage): string[] {
  return rawHeaders.filter((_, index) => !PER_CONNECTION.test(rawHeaders[index - (index % 2)] ?? ''));
}
