import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';

type Done = (error: Error | null, socket?: Socket) => void;

/** Unlike other runtimes, Node does not heed the proxy variables. This makes `fetch`, `http` and `https` do so. */
export function sendThroughProxy(proxy: URL): void {
  async function open(name: string, port: string | number | undefined, isSecure: boolean): Promise<Socket> {
    const host = name.replace(/^\[|\]$/g, '');
    const path = `${isIP(host) === 6 ? `[${host}]` : host}:${port || (isSecure ? 443 : 80)}`;
    const createConnection = (): Socket => connect(Number(proxy.port), proxy.hostname);
    const asking = http.request({ method: 'CONNECT', path, createConnection }).end();
    const [answer, socket] = (await once(asking, 'connect')) as [http.IncomingMessage, Socket];
    if (answer.statusCode !== 200) {
      socket.destroy();
      throw new Error(answer.statusMessage);
    }
    if (!isSecure) return socket;
    const secure = connectTls({ socket, host, servername: isIP(host) ? undefined : host });
    await once(secure, 'secureConnect');
    return secure;
  }
  const report = (opening: Promise<Socket>, done: Done): void =>
    void opening.then((socket) => done(null, socket), done);

  for (const { globalAgent } of [http, https]) {
    Object.assign(globalAgent, {
      createConnection: ({ host, port }: { host: string; port: number }, done: Done): void =>
        report(open(host, port, globalAgent === https.globalAgent), done),
    });
  }

  // The first use of Response sets up fetch's own agent, whose class Node does not export.
  void new Response();
  const agents = globalThis as unknown as Record<symbol, { constructor: new (options: object) => unknown }>;
  for (const key of Object.getOwnPropertySymbols(globalThis)) {
    const Agent = key.description?.startsWith('undici.globalDispatcher') ? agents[key]?.constructor : undefined;
    if (Agent?.name !== 'Agent') continue;
    const connect = ({ hostname, port, protocol }: URL, done: Done): void =>
      report(open(hostname, port, protocol === 'https:'), done);
    Object.assign(globalThis, { [key]: new Agent({ connect }) });
  }
}
