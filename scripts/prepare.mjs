// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a fresh clone.
// It runs before anything is installed, and so may import only Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const SOURCES = ['app', 'cli', 'components', 'lib', 'public', 'scripts'];
const SETTINGS = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.library.json',
  'next.config.mjs',
  'postcss.config.mjs',
];

function fingerprint(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

function sourceFiles() {
  return SOURCES.filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)))
    .filter((file) => !file.endsWith('.test.ts') && statSync(file).isFile())
    .sort();
}

/** Runs npm unless each stamp says that it already ran on these inputs. */
function ensure(stamps, inputs, news, args) {
  const wanted = fingerprint(inputs);
  if (stamps.every((stamp) => existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted)) return;
  console.log(news);
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
  for (const stamp of stamps) writeFileSync(stamp, wanted);
}

// The install scripts are optional native add-ons that nothing here uses, and they would need a compiler.
const install = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
ensure(['node_modules/.installed'], ['package-lock.json'], 'Installing the libraries…', install);
ensure(['dist/.built', '.next/.built'], [...SETTINGS, ...sourceFiles()], 'Building…', ['run', '--silent', 'build']);
