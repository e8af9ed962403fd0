import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import buildDeclarations from './build-declarations.mjs';
import buildSandboxParts from './build-sandbox-parts.mjs';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

// zod's index holds its messages in every language, which would be parsed at each start.
const englishOnly = {
  name: 'english-only',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

/** Leaves an import of cli/tests/<name>.ts to the other bundle, which has it as an entry point. */
const leaveOut = (name) => ({
  name: `leave-out-${name}`,
  setup: ({ onResolve }) =>
    onResolve({ filter: new RegExp(`^\\./(tests/)?${name}$`) }, () => ({ path: `./${name}.js`, external: true })),
});

const common = {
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
  logLevel: 'warning',
};

rmSync('dist', { recursive: true, force: true });
await build({
  ...common,
  entryPoints: { skillyard: 'cli/main.ts', 'test-live': 'cli/tests/test-live.ts' },
  plugins: [englishOnly, leaveOut('test')],
});
// Loading is most of a replay's time. Apart from the other commands, it needs a few files and a third of zod.
await build({ ...common, entryPoints: { test: 'cli/tests/test.ts' }, plugins: [englishOnly, leaveOut('test-live')] });

// The library shares the AI SDK with the app that imports it.
await build({
  ...common,
  entryPoints: { index: 'lib/library/index.ts' },
  outdir: 'dist/library',
  external: [...common.external, 'ai'],
  plugins: [englishOnly],
});
buildDeclarations();

await buildSandboxParts();
