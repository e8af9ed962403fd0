import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import path from 'node:path';
import { admit, isLoopback } from '@/lib/server/access';
import { copyOfSamples, findDataFolder } from '@/lib/server/data-folder';
import { handOver } from '@/lib/server/handover';
import { Playground } from '@/lib/server/playground';
import { messageOf } from '@/lib/user-error';
import { workspaceRoot } from '@/lib/workspace/workspace-root';
import { grantsOf, printInstalling } from './access';
import { listen } from './listen';
import { nextListener } from './next';
import type { AgentOptions } from './options';
import { scriptHostOf } from './script-host';
import { paint, plain, printWarning } from './terminal';

interface ServeOptions extends AgentOptions {
  port?: number;
  host: string;
  open: boolean;
}

const PACKAGE_ROOT = path.dirname(import.meta.dirname);

export async function serve(given: string | undefined, options: ServeOptions): Promise<void> {
  const dataFolder = findDataFolder(process.env);
  const folder = workspaceRoot(given ?? copyOfSamples(path.join(PACKAGE_ROOT, 'skills'), dataFolder));
  const host = scriptHostOf(options, [dataFolder, folder]);
  const { model, maxModelCalls } = options;
  const isSandboxed = options.sandbox !== 'local';
  const playground = new Playground({
    folder,
    dataFolder,
    env: process.env,
    host,
    isSandboxed,
    model,
    maxModelCalls,
    flags: grantsOf(options),
    onInstall: options.install ? printInstalling : undefined,
  });
  const token = isLoopback(options.host) ? undefined : randomBytes(24).toString('base64url');
  const server = createServer();
  const close = async (): Promise<void> => {
    server.close();
    await playground.close();
    server.closeAllConnections();
    await host.close();
  };

  try {
    const handle = nextListener(PACKAGE_ROOT);
    // What the flags ask for is tried now, so that a mistake in them ends the command.
    await Promise.all([options.sandbox !== 'auto' && host.sandbox(), model && playground.model()]);
    playground.app(path.basename(folder));
    handOver(playground);
    server.on('request', (request, response) => admit(request, response, token) && handle(request, response));
    const address = `${await listen(server, options.host, options.port)}/${token ? `?token=${token}` : ''}`;
    console.log(`Skillyard is at ${paint('bold', address)}\nWorkspace: ${plain(folder)}\nPress Ctrl+C to stop.`);
    if (token)
      printWarning(
        'Anyone who has this address can use your keys and run scripts here, and the connection is not encrypted.',
      );
    if (options.sandbox === 'local') printWarning('Scripts run without a sandbox, with all your rights.');
    if (options.open) void openBrowser(address);
  } catch (error) {
    await close();
    throw error;
  }

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => close().finally(() => process.exit()));
  await playground
    .app(path.basename(folder))
    .warmSandbox()
    .catch((error: unknown) => printWarning(messageOf(error)));
}

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import('open');
  await open(address).catch(() => printWarning('No browser could be opened. Open the address yourself.'));
}
