import { UserError } from '../user-error';
import type { Playground } from './playground';

// Next bundles the routes apart from the command that starts the server, so a global is all that they share.
const shared = globalThis as { skillyardPlayground?: Playground };

export function handOver(playground: Playground): void {
  shared.skillyardPlayground = playground;
}

export function currentPlayground(): Playground {
  if (shared.skillyardPlayground) return shared.skillyardPlayground;
  throw new UserError('unavailable', 'Start the server with the skillyard command, not with next.');
}
