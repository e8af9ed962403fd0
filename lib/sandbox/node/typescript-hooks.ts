// Node 20 cannot run TypeScript, and later ones run only part of it. With these hooks all versions act alike.
import { readFileSync } from 'node:fs';
import type { LoadHook, ResolveHook } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transform } from 'sucrase';

const TYPESCRIPT = /^file:.*\.[cm]?ts$/i;

/** The part of Bun's own API that reads and writes files. */
const BUN = `((fs) => ({ argv: process.argv, env: process.env,
  file: (path) => ({ exists: async () => fs.existsSync(path), text: async () => fs.readFileSync(path, 'utf8'),
    json: async () => JSON.parse(fs.readFileSync(path, 'utf8')), arrayBuffer: async () => new Uint8Array(fs.readFileSync(path)).buffer }),
  write: async (path, data) => { const bytes = new Uint8Array(await (data.arrayBuffer ? data : new Response(data)).arrayBuffer());
    fs.mkdirSync(__createRequire(import.meta.url)('path').dirname(path), { recursive: true }); fs.writeFileSync(path, bytes); return bytes.length; },
}))(__createRequire(import.meta.url)('fs'))`.replaceAll('\n', ' ');

let mainScript = '';

export function initialize(script: string): void {
  mainScript = script;
}

/** TypeScript lets an import leave out the extension, or name the file that it would be compiled to. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    const others = [
      specifier.replace(/\.([cm]?)js$/, '.$1ts'),
      ...['.ts', '.js', '/index.ts', '/index.js'].map((end) => specifier + end),
    ];
    for (const other of others) {
      const found = await Promise.resolve(next(other, context)).catch(() => undefined);
      if (found) return found;
    }
    throw error;
  }
};

export const load: LoadHook = (url, context, next) => {
  if (/^file:.*\.json$/.test(url)) {
    return {
      format: 'module',
      source: `export default ${readFileSync(fileURLToPath(url), 'utf8')}`,
      shortCircuit: true,
    };
  }
  if (!TYPESCRIPT.test(url)) return next(url, context);
  const filePath = fileURLToPath(url);
  const source = readFileSync(filePath, 'utf8').replace(/^\uFEFF?(#!.*)?/, '');
  const { code } = transform(source, { transforms: ['typescript'], disableESTransforms: true, filePath });
  return { format: 'module', source: preamble(filePath, code) + code, shortCircuit: true };
};

/** What scripts that were written for tsx, ts-node or Bun expect to find. It is one line, to keep line numbers. */
function preamble(file: string, code: string): string {
  const isMain = file === mainScript;
  const values = {
    __filename: JSON.stringify(file),
    __dirname: JSON.stringify(dirname(file)),
    module: '{ exports: {} }',
    require: `Object.assign(__createRequire(import.meta.url), { main: ${isMain ? 'module' : 'null'} })`,
  };
  const usesBun = /\bBun\./.test(code) && !/typeof Bun\b/.test(code);
  const missing = Object.entries({ ...values, ...(usesBun && { Bun: BUN }) }).filter(
    ([name]) => !new RegExp(`\\b(const|let|var|function|import|as)\\s+${name}\\b`).test(code),
  );
  const declarations = missing.map(([name, value]) => `var ${name} = ${value};`).join('');
  return `import { createRequire as __createRequire } from 'node:module'; Object.assign(import.meta, ${JSON.stringify({ main: isMain, dir: dirname(file), path: file })}); ${declarations}`;
}
