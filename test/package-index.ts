import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { listenOnLoopback } from './loopback';

interface PackageIndex {
  /** Point pip and npm at it. */
  variables: Record<string, string>;
  /** The paths that were asked for. */
  requests: string[];
  close(): void;
}

function wheel(name: string, source: string): Uint8Array {
  const info = `${name}-1.0.dist-info`;
  return zipSync({
    [`${name}.py`]: strToU8(source),
    [`${info}/METADATA`]: strToU8(`Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`),
    [`${info}/WHEEL`]: strToU8('Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n'),
    [`${info}/RECORD`]: strToU8(''),
  });
}

function tarball(files: Record<string, string>): Uint8Array {
  const blocks = Object.entries(files).flatMap(([path, text]) => {
    const [header, content] = [Buffer.alloc(512), Buffer.from(text)];
    header.write(`package/${path}`);
    header.write('0000644', 100);
    header.write(content.length.toString(8).padStart(11, '0'), 124);
    header.write('        0', 148);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte, 0)
        .toString(8)
        .padStart(6, '0')}\0`,
      148,
    );
    return [header, content, Buffer.alloc(-content.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** A loopback registry for pip and npm. Each package is one module, given as its source, at version 1.0. */
export async function startPackageIndex(
  python: Record<string, string>,
  node: Record<string, string> = {},
): Promise<PackageIndex> {
  const requests: string[] = [];
  const pages = new Map<string, [type: string, body: string | Uint8Array]>();
  const { url: origin, close } = await listenOnLoopback(({ url = '' }, response) => {
    requests.push(url);
    const [type, body] = pages.get(url) ?? ['text/plain', 'Not here.'];
    response.writeHead(pages.has(url) ? 200 : 404, { 'content-type': type }).end(body);
  });

  for (const [name, source] of Object.entries(python)) {
    const file = `/${name}-1.0-py3-none-any.whl`;
    pages.set(`/simple/${name}/`, ['text/html', `<!DOCTYPE html><a href="${file}">${file.slice(1)}</a>`]);
    pages.set(file, ['application/zip', wheel(name, source)]);
  }
  for (const [name, source] of Object.entries(node)) {
    const manifest = { name, version: '1.0.0', type: 'module', main: 'index.js', scripts: { postinstall: 'exit 1' } };
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `${origin}/${name}.tgz` } } };
    pages.set(`/${name}`, ['application/json', JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions })]);
    pages.set(`/${name}.tgz`, [
      'application/gzip',
      tarball({ 'package.json': JSON.stringify(manifest), 'index.js': source }),
    ]);
  }
  return {
    variables: {
      PIP_INDEX_URL: `${origin}/simple`,
      PIP_EXTRA_INDEX_URL: `${origin}/simple`,
      npm_config_registry: origin,
    },
    requests,
    close,
  };
}
