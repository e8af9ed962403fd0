import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import buildWasmHost from './build-wasm-host.mjs';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

// zod's index holds its messages in every language, which would be parsed at each start.
const englishOnly = {
  name: 'english-only',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: { skillyard: 'cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  // Each command and each provider becomes a chunk that is read on first use.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minifySyntax: true,
  minifyWhitespace: true,
  external: Object.keys(dependencies),
  // Some bundled libraries are CommonJS, and call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  plugins: [englishOnly],
  logLevel: 'warning',
});

await buildWasmHost();
