import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { startMockGemini } from '@/test/mock-gemini';
import type { MockServer } from '@/test/mock-server';
import { type RunningServer, startSkillyard } from '@/test/skillyard-process';
import { Workbench } from './workbench';

export interface Setup {
  /** The workspace, which is named `yard`. Without it, the server takes the samples. */
  files?: Record<string, string | Uint8Array>;
  /** Answers as Gemini, on loopback. Without it, the simulator answers. */
  gemini?: Parameters<typeof startMockGemini>[0];
  /** Leaves the mock Gemini without a key. */
  keyless?: boolean;
  /** Skips the test where scripts run in WebAssembly, which has no packages and no network. */
  needsOsSandbox?: boolean;
  /** More variables for the server. */
  variables?: Record<string, string>;
}

export interface Started {
  ui: Workbench;
  url: string;
  folder: string;
  mock?: MockServer;
  write(file: string, content: string | Uint8Array): Promise<void>;
  /** Kills the server, and returns a function that starts it again on the same port and data. */
  crash(): Promise<() => Promise<void>>;
}

/** `start` runs a server of the test's own and opens the workbench on it. */
export const test = base.extend<{ start: (setup?: Setup) => Promise<Started> }>({
  start: async ({ page, context }, use) => {
    const root = await mkdtemp(path.join(tmpdir(), 'skillyard-e2e-'));
    const folder = path.join(root, 'yard');
    const crashes: Error[] = [];
    context.on('weberror', (error) => crashes.push(error.error()));
    let server: RunningServer | undefined;
    let mock: MockServer | undefined;

    async function write(file: string, content: string | Uint8Array) {
      await mkdir(path.dirname(path.join(folder, file)), { recursive: true });
      await writeFile(path.join(folder, file), content);
    }

    await use(async ({ files, gemini, keyless, needsOsSandbox, variables: more } = {}) => {
      await mkdir(folder);
      for (const [file, content] of Object.entries(files ?? {})) await write(file, content);
      mock = gemini && (await startMockGemini(gemini));
      const variables = {
        ...more,
        SKILLYARD_HOME: path.join(root, 'home'),
        ...(mock && { GOOGLE_GEMINI_BASE_URL: mock.url }),
        ...(mock && !keyless && { GOOGLE_API_KEY: 'test-key' }),
      };
      const serve = async (port: string) => {
        server = await startSkillyard([...(files ? [folder] : []), '--port', port], variables);
        return server.origin;
      };
      const url = await serve('0');
      if (needsOsSandbox && process.env.REQUIRE_OS_SANDBOX !== 'true') {
        const { sandbox } = await (await fetch(`${url}/api/status`)).json();
        base.skip(sandbox.kind !== 'os', 'This machine has no OS sandbox.');
      }
      const crash = async () => {
        await server?.stop('SIGKILL');
        return async () => void (await serve(new URL(url).port));
      };
      const ui = new Workbench(page);
      await page.goto(url);
      await expect(ui.message).toBeVisible();
      return { ui, url, folder, mock, write, crash };
    });

    await server?.stop();
    await mock?.close();
    await rm(root, { recursive: true, force: true });
    expect(crashes).toEqual([]);
  },
});

export { expect };

export function skillFile(name: string, description: string, body = 'Answer briefly.'): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;
}
