// Slow, and needs the npm registry, so it is not part of `npm test`: run `npm run test:install`.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { SAMPLE_PATHS } from './mock-samples';
import { restClient } from './rest-client';
import { startSkillyard } from './skillyard-process';
import { workspaceFolder } from './workspace-folder';

const CHECKOUT = path.dirname(import.meta.dirname);
const USE_LIBRARY = `import { loadSkills, skillToolset } from 'skillyard';
const skills = loadSkills('node_modules/skillyard/skills/weather-skill');
console.log(skills[0].frontmatter.name, Object.keys(skillToolset({ skills }).tools));
// @ts-expect-error: without the types, this would pass.
skills.noSuchThing;`;

function npm(cwd: string, ...args: string[]): string {
  // The variables of the npm that runs this test would point the new one back at the checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV$|VITEST)/.test(name)),
  );
  return execFileSync('npm', ['--loglevel=error', ...args], { cwd, env, encoding: 'utf8' });
}

function tarball(): string {
  const folder = workspaceFolder();
  npm(CHECKOUT, 'pack', '--pack-destination', folder);
  return path.join(folder, readdirSync(folder)[0]);
}

it.each([
  ['a tarball', () => [tarball(), '--ignore-scripts']],
  ['a git URL', () => [`git+${pathToFileURL(CHECKOUT)}`]],
])(
  'serves the workbench and plays the samples when installed from %s',
  { timeout: 900_000 },
  async (_source, source) => {
    const project = workspaceFolder({
      'package.json': '{"type": "module"}',
      'use.js': USE_LIBRARY,
      'use.ts': USE_LIBRARY,
    });
    npm(project, 'install', ...source(), 'ai@7', '@types/node@20');
    const files = readdirSync(path.join(project, 'node_modules/skillyard'), { recursive: true });
    expect(
      files.filter((file) => /\.map$|\.nft\.json$|\.test\.|^(\.next\/cache|lib|app|bench|e2e)\b/.test(file)),
    ).toEqual([]);

    const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
    expect(node('use.js')).toMatch(/weather-skill.*run_skill_script/s);
    expect(
      node(
        `${CHECKOUT}/node_modules/typescript/bin/tsc`,
        ...'--noEmit --strict --skipLibCheck --module nodenext use.ts'.split(' '),
      ),
    ).toBe('');

    const server = await startSkillyard(
      [],
      { SKILLYARD_HOME: workspaceFolder() },
      path.join(project, 'node_modules/.bin/skillyard'),
    );
    onTestFinished(() => server.stop());
    const page = await (await fetch(server.origin)).text();
    const assets = [...new Set(page.match(/\/_next\/static\/[^"\\]+/g))];
    expect(assets.length).toBeGreaterThan(2);
    for (const asset of assets) expect([asset, (await fetch(server.origin + asset)).status]).toEqual([asset, 200]);

    const { post } = restClient(server.origin);
    for (const [text, calls] of Object.entries(SAMPLE_PATHS)) {
      const { id } = await post('/apps/samples/users/u/sessions');
      const events = await post('/run', {
        appName: 'samples',
        userId: 'u',
        sessionId: id,
        newMessage: { parts: [{ text }] },
      });
      expect(events.flatMap(({ content }) => content.parts.flatMap((part) => part.functionCall ?? []))).toMatchObject(
        calls,
      );
      expect(JSON.stringify(events)).not.toContain('"error');
    }
    expect(
      npm(project, 'exec', '--no', '--', 'skillyard', 'test', 'node_modules/skillyard/skills', '--sandbox', 'wasm'),
    ).toMatch(/[1-9]\d* passed, 0 failed/);
  },
);
