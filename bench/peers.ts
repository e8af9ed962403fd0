import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';

const CACHE = path.join(envPaths('skillyard', { suffix: '' }).cache, 'bench');

export const ADK_PYTHON = path.join(CACHE, 'google-adk-2.17.1');
export const ADK_JS = path.join(CACHE, 'google-adk-js-2.0.0');

function installOnce(folder: string, commands: string[][]): void {
  const stamp = path.join(folder, '.installed');
  if (existsSync(stamp)) return;
  console.error(`Installing a peer into ${folder}…`);
  mkdirSync(folder, { recursive: true });
  for (const [program, ...args] of commands)
    execFileSync(program, args, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
  writeFileSync(stamp, '');
}

export function installPeers(): void {
  installOnce(ADK_PYTHON, [
    ['python3', '-m', 'venv', '.'],
    ['bin/pip', 'install', '--quiet', 'google-adk==2.17.1', 'pytest', 'pytest-asyncio'],
  ]);
  installOnce(ADK_JS, [
    ['npm', 'install', '--prefix', '.', '--ignore-scripts', '@google/adk@2.0.0', '@google/adk-devtools@2.0.0'],
  ]);
}

/** The same for every side: a home of its own, a dummy key, the loopback model, and a real Python rather than a shim. */
export function environmentFor(home: string, modelUrl: string): NodeJS.ProcessEnv {
  const env = {
    PATH: [path.join(ADK_PYTHON, 'bin'), process.env.PATH].join(path.delimiter),
    HOME: home,
    SKILLYARD_HOME: path.join(home, 'data'),
    GOOGLE_API_KEY: 'bench-key',
    GEMINI_API_KEY: 'bench-key',
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    NO_GCE_CHECK: 'true',
    METADATA_SERVER_DETECTION: 'none',
    OTEL_SDK_DISABLED: 'true',
    DO_NOT_TRACK: '1',
  } as unknown as NodeJS.ProcessEnv;
  execFileSync('adk', ['telemetry', 'disable'], { env, stdio: 'ignore' });
  return env;
}
