import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: [mode === 'install' ? 'test/install.check.ts' : '{lib,cli,components,test}/**/*.test.ts'],
    globalSetup: 'scripts/build-sandbox-parts.mjs',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
  },
}));
