import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** The library's types. */
export default function buildDeclarations() {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.library.json'], {
    stdio: 'inherit',
  });
  for (const name of readdirSync('dist/types', { recursive: true }).filter((each) => each.endsWith('.d.ts'))) {
    // Our imports have no extension, which a project that resolves as Node does would not follow.
    const text = readFileSync(`dist/types/${name}`, 'utf8').replace(/((?:from |import\()['"]\.[^'"]*)/g, '$1.js');
    writeFileSync(`dist/types/${name}`, text);
  }
}
