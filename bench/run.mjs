// Node 20 cannot run TypeScript, so the benchmark is bundled first. Its arguments are passed on.
import { build } from 'esbuild';

await build({
  entryPoints: ['bench/main.ts'],
  outfile: 'bench/.bundle.mjs',
  bundle: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
});
await import('./.bundle.mjs');
