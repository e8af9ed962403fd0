import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { messageOf, UserError } from '@/lib/user-error';

const USUAL_PORTS = Array.from({ length: 20 }, (_, offset) => 4680 + offset);

/** Returns the server's origin. Without a port, it takes the first of the usual ones that is free. */
export async function listen(server: Server, host: string, port: number | undefined): Promise<string> {
  for (const candidate of port === undefined ? USUAL_PORTS : [port]) {
    try {
      await once(server.listen(candidate, host), 'listening');
      return `http://${nameOf(host)}:${(server.address() as AddressInfo).port}`;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE')
        throw new UserError('unavailable', `Cannot listen on ${host}: ${messageOf(error)}`);
    }
  }
  throw new UserError(
    'conflict',
    `Port ${port ?? USUAL_PORTS[0]} is taken. Pick another with --port, or any free one with --port 0.`,
  );
}

function nameOf(host: string): string {
  if (host === '0.0.0.0' || host === '::') return hostname();
  return isIPv6(host) ? `[${host}]` : host;
}
