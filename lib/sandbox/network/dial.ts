import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { BlockList, connect, isIPv6, type LookupFunction, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { getProxyForUrl } from 'proxy-from-env';
import type { Network } from '../sandbox';

/** Where cloud machines hand out their credentials to whoever asks. */
const METADATA = new BlockList();
METADATA.addSubnet('169.254.0.0', 16);
METADATA.addAddress('100.100.100.200');
METADATA.addSubnet('fe80::', 10, 'ipv6');
METADATA.addSubnet('fd00:ec2::', 32, 'ipv6');

export function isMetadataAddress(address: string): boolean {
  return METADATA.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}

export interface Line {
  socket: Socket;
  /** What a plain request on this line asks for, and the headers that it needs besides its own. */
  path: string;
  headers: string[];
}

const bare = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '');

/** Connects to an address, through the person's own proxy if they have one for it. */
export async function dial(url: URL, network: Network, purpose: 'request' | 'tunnel'): Promise<Line> {
  const [host, port] = [bare(url), Number(url.port || 80)];
  if (isMetadataAddress(host)) throw refusal(host);
  const isLoopback = /^(localhost|127(\.\d+){3}|::1)$/.test(host);
  const asked = `${purpose === 'tunnel' ? 'https' : 'http'}://${url.hostname}:${port}`;
  const outer = isLoopback ? '' : getProxyForUrl(asked) || network.proxy;
  if (!outer)
    return { socket: await connected(await direct(host, port)), path: url.pathname + url.search, headers: [] };

  const proxy = new URL(outer);
  const address = { host: bare(proxy), port: Number(proxy.port || (proxy.protocol === 'https:' ? 443 : 80)) };
  const socket = await connected(proxy.protocol === 'https:' ? connectTls(address) : connect(address));
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString('base64');
  const headers = proxy.username ? ['Proxy-Authorization', `Basic ${login}`] : [];
  if (purpose === 'tunnel') {
    const path = `${url.hostname}:${port}`;
    const asking = request({
      method: 'CONNECT',
      path,
      headers: ['Host', path, ...headers],
      createConnection: () => socket,
    });
    const [{ statusCode }] = (await once(asking.end(), 'connect')) as [IncomingMessage];
    if (statusCode !== 200) {
      socket.destroy();
      throw new Error(`your proxy answered with status ${statusCode}`);
    }
  }
  return { socket, path: url.href, headers };
}

/** The addresses that were checked are the ones that are used. */
async function direct(host: string, port: number): Promise<Socket> {
  const addresses = await lookup(host, { all: true });
  if (addresses.some(({ address }) => isMetadataAddress(address))) throw refusal(host);
  const checked: LookupFunction = (_name, _options, done) => done(null, addresses);
  return connect({ host, port, lookup: checked, autoSelectFamily: true });
}

async function connected(socket: Socket): Promise<Socket> {
  await once(socket, 'connect');
  return socket;
}

function refusal(host: string): Error {
  return new Error(`${host} is a link-local or cloud metadata address, which scripts may not use`);
}
