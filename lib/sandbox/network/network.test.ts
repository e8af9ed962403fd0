import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { admit } from '@/lib/server/access';
import { loopbackServer } from '@/test/granted-chat';
import { bash, KINDS, python } from '@/test/sandbox';
import { workspaceFolder } from '@/test/workspace-folder';
import { openSandbox } from '../open-sandbox';
import type { Sandbox } from '../sandbox';
import { isMetadataAddress } from './dial';

async function secureServer() {
  const folder = workspaceFolder();
  const options = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=localhost';
  execFileSync('openssl', ['req', ...options.split(' '), '-addext', 'subjectAltName=DNS:localhost,DNS:shop.test'], {
    cwd: folder,
    stdio: 'ignore',
  });
  const keys = { key: readFileSync(`${folder}/key`), cert: readFileSync(`${folder}/cert`) };
  const server = createServer(keys, (_request, response) => response.end('secure'));
  onTestFinished(() => server.close().closeAllConnections());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { port: server.address().port, certificates: `${folder}/cert` };
}

const GET = 'import sys, urllib.request as r\nfor url in sys.argv[1:]: print(r.urlopen(url).read().decode())';

describe.each(KINDS.filter((kind) => kind !== 'wasm'))('a script with the network, in %s', (choice) => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await openSandbox({ choice });
  });
  afterAll(() => sandbox.close());

  it("reaches HTTP and HTTPS from Python and from Node, and trusts the person's authorities", async () => {
    const [{ port, certificates }, plain] = [
      await secureServer(),
      await loopbackServer((request, response) => request.pipe(response)),
    ];
    const source = `python3 get.py "$2"; node get.mjs "$1" "$2"`;
    const node = `import https from 'node:https';
      const [plain, secure] = process.argv.slice(2);
      console.log((await (await fetch(plain, { method: 'POST', body: 'x'.repeat(3e6) })).text()).length);
      console.log(await (await fetch(secure)).text());
      https.get(secure, (response) => response.pipe(process.stdout));`;
    const outcome = await bash(sandbox, source, {
      args: [plain, `https://localhost:${port}`],
      files: { 'get.py': GET, 'get.mjs': node },
      network: { certificates },
    });
    expect([outcome.stdout.text, outcome.stderr.text, outcome.network]).toEqual([
      'secure\n3000000\nsecure\nsecure',
      '',
      'used',
    ]);
  });

  it("goes through the person's own proxy", async () => {
    const { port, certificates } = await secureServer();
    const outer = createHttpServer(({ url, headers }, response) =>
      response.end(`${url} ${headers['proxy-authorization']}`),
    );
    outer.on('connect', (_request, client) => {
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client
        .on('error', () => {})
        .pipe(connect(port, '127.0.0.1').on('error', () => {}))
        .pipe(client);
    });
    onTestFinished(() => outer.close().closeAllConnections());
    await new Promise((resolve) => outer.listen(0, '127.0.0.1', resolve));
    const network = { certificates, proxy: `http://a:b@127.0.0.1:${outer.address().port}` };
    const { stdout } = await python(sandbox, GET, { args: ['http://shop.test/x', 'https://shop.test'], network });
    expect(stdout.text).toBe('http://shop.test/x Basic YTpi\nsecure\n');
  });

  it('is refused by a Skillyard, however it asks the proxy, while the person is not', async () => {
    let admitted = 0;
    const origin = await loopbackServer(
      (request, response) => admit(request, response, undefined) && response.end(String(++admitted)),
    );
    const source = `
import os, socket, sys
target, proxy = sys.argv[1], ('127.0.0.1', int(os.environ['http_proxy'].split(':')[2]))
inner = f'GET / HTTP/1.1\\r\\nHost: {target}\\r\\n\\r\\n'
def ask(text, tunnel=False):
    line = socket.create_connection(proxy)
    if tunnel:
        line.sendall(f'CONNECT {target} HTTP/1.1\\r\\n\\r\\n'.encode())
        line.recv(100)
    line.sendall(text.encode())
    print(line.recv(1000).split()[1].decode())
head = f'GET http://{target}/ HTTP/1.1\\r\\nHost: {target}\\r\\n'
ask(head + '\\r\\n')
ask(head + 'Via: me\\r\\nConnection: via\\r\\n\\r\\n')
ask(head + f'Transfer-Encoding: chunked\\r\\n\\r\\n{len(inner):x}\\r\\n{inner}\\r\\n0\\r\\n\\r\\n')
ask(inner, tunnel=True)
ask('\\x16\\r\\n' + inner, tunnel=True)
`;
    const { stdout, stderr } = await python(sandbox, source, { args: [new URL(origin).host], network: {} });
    expect([stdout.text, stderr.text]).toEqual(['403\n403\n403\n403\n400\n', '']);
    expect(await (await fetch(origin)).text()).toBe('1');
  });

  it.runIf(choice === 'os')('has no way around the proxy', async () => {
    const { port } = new URL(await loopbackServer((_request, response) => response.end()));
    const { stderr } = await python(sandbox, `import socket\nsocket.create_connection(('127.0.0.1', ${port}))`, {
      network: {},
    });
    expect(stderr.text).toMatch(/ConnectionRefusedError|PermissionError/);
  });
});

it('refuses the network in WebAssembly, and says why', async () => {
  const sandbox = await openSandbox({ choice: 'wasm' });
  await expect(python(sandbox, 'pass', { network: {} })).rejects.toThrow("needs the operating system's sandbox");
  await sandbox.close();
});

it('tells link-local addresses from others', () => {
  expect(
    ['169.254.1.1', '::ffff:169.254.1.1', 'fe80::1', '10.0.0.1', '::1', 'shop.test'].map(isMetadataAddress),
  ).toEqual([true, true, true, false, false, false]);
});
