import { writeFileSync } from 'node:fs';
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
  // A script sees this folder alone.
  writeFileSync('dist/node/package.json', '{ "type": "module" }\n');
}
