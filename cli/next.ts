import { existsSync, readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import path from 'node:path';
import { UserError } from '@/lib/user-error';

/** Starts Next on the built workbench, and returns its request handler. */
export async function startNext(dir: string): Promise<RequestListener> {
  const built = path.join(dir, '.next', 'required-server-files.json');
  if (!existsSync(built))
    throw new UserError('unavailable', `The workbench is not built. Run "npm run build" in ${dir}.`);
  Object.assign(process.env, {
    NODE_ENV: 'production',
    NEXT_TELEMETRY_DISABLED: '1',
    // As Next's own standalone server does, hand it the settings of the build: working them out again is slow.
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(JSON.parse(readFileSync(built, 'utf8')).config),
  });
  const { default: next } = await import('next');
  const app = next({ dir, quiet: true });
  await app.prepare();
  return app.getRequestHandler();
}
