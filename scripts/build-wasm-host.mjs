import { build } from 'esbuild';

/** The WebAssembly sandbox starts this as a process of its own, so the unit tests need it built too. */
export default async function buildWasmHost() {
  await build({
    entryPoints: ['lib/sandbox/wasm/host.ts'],
    outdir: 'dist/wasm',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    logLevel: 'warning',
  });
}
