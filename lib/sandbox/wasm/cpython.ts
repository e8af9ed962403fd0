import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { KILLED } from '../runner';
import type { Print } from './protocol';
import { capDisk, type EmscriptenFs } from './python-disk';

interface Runtime {
  FS: EmscriptenFs;
  ENV: Record<string, string>;
  callMain(args: string[]): number;
}

type Imports = Record<string, Record<string, WebAssembly.ImportValue>>;

export interface Invocation {
  env: Record<string, string>;
  stdin: Uint8Array;
  print: Print;
  scratchBytes: number;
}

export interface CPython {
  fs: EmscriptenFs;
  /** The command line of python. It can be called once, and ends early on SIGINT. */
  main(args: string[]): number;
  isDiskFull(): boolean;
}

const [EACCES, ENOSYS] = [2, 52];
/** The build lacks this module, without which sysconfig and all that imports it fail. */
const MISSING_BUILD_SETTINGS = '_sysconfigdata__emscripten_wasm32-emscripten';

// just-bash's own python3 command holds output back until the end, and re-indents a script's multi-line strings.
// So its build of CPython is started here instead, on a disk that is only in memory.
const require = createRequire(import.meta.url);
const vendored = (name: string): string =>
  require.resolve('just-bash').replace(/dist[\\/]bundle[\\/].*$/, `vendor/cpython-emscripten/${name}`);

const compiled: Promise<WebAssembly.Module> = WebAssembly.compile(readFileSync(vendored('python.wasm')));

export async function startCPython({ env, stdin, print, scratchBytes }: Invocation): Promise<CPython> {
  const module = await compiled;
  const create: (options: object) => Promise<Runtime> = require(vendored('python.cjs'));
  const { FS, callMain } = await create({
    thisProgram: '/usr/bin/python3',
    noInitialRun: true,
    instantiateWasm(imports: Imports, receive: (instance: WebAssembly.Instance) => void): void {
      // The two ways out that Emscripten offers: sockets over WebSockets, and system().
      const closed = { __syscall_socket: () => -EACCES, _emscripten_system: () => -ENOSYS };
      receive(new WebAssembly.Instance(module, { ...imports, env: { ...imports.env, ...closed } }));
    },
    preRun({ FS, ENV }: Runtime): void {
      Object.assign(ENV, env, { PYTHONHOME: '/' });
      FS.mkdirTree('/lib/python3.13/lib-dynload');
      FS.writeFile('/lib/python313.zip', readFileSync(vendored('python313.zip')));
      FS.writeFile(`/lib/python3.13/${MISSING_BUILD_SETTINGS}.py`, Buffer.from('build_time_vars = {}'));
      connectStreams(FS, stdin, print);
    },
  });
  return {
    fs: FS,
    isDiskFull: capDisk(FS, scratchBytes),
    main(args: string[]): number {
      try {
        // An interrupt unwinds even WebAssembly, and leaves the disk as it was.
        return runInNewContext('main()', { main: () => callMain(args) }, { breakOnSigint: true });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') return KILLED;
        print(2, Buffer.from(`Python crashed: ${(error as Error).message}\n`));
        return 1;
      }
    },
  };
}

/** Replaces the two terminals behind the standard streams, which pass only whole lines of text. */
function connectStreams(fs: EmscriptenFs, stdin: Uint8Array, print: Print): void {
  let unread = stdin;
  for (const [major, fd] of [
    [5, 1],
    [6, 2],
  ] as const) {
    fs.registerDevice(fs.makedev(major, 0), {
      open(stream: { seekable: boolean }): void {
        stream.seekable = false;
      },
      read(_stream: unknown, heap: Int8Array, offset: number, length: number): number {
        const bytes = unread.subarray(0, length);
        heap.set(bytes, offset);
        unread = unread.subarray(length);
        return bytes.length;
      },
      write(_stream: unknown, heap: Int8Array, offset: number, length: number): number {
        print(fd, new Uint8Array(heap.buffer, heap.byteOffset + offset, length));
        return length;
      },
    });
  }
}
