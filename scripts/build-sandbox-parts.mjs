import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const COMMON = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
};

/** The sandbox runs these in processes of their own, so the unit tests need them built too. */
export default async function buildSandboxParts() {
  await Promise.all([
    build({ ...COMMON, entryPoints: ['lib/sandbox/wasm/host.ts'], outdir: 'dist/wasm', packages: 'external' }),
    build({
      ...COMMON,
      entryPoints: ['lib/sandbox/node/preload.ts', 'lib/sandbox/node/typescript-hooks.ts'],
      outdir: 'dist/node',
      minifyWhitespace: true,
    }),
  ]);
  mkdirSync('dist/node/bin', { recursive: true });
  for (const runner of ['npx', 'bunx', 'bun', 'tsx', 'ts-node', 'uv']) {
    writeFileSync(`dist/node/bin/${runner}`, readFileSync('lib/sandbox/node/stand-in.sh'), { mode: 0o755 });
  }
  // A script sees this folder alone.
  writeFileSync('dist/node/package.json', '{ "type": "module" }\n');
}
