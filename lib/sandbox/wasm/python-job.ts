import { posix } from 'node:path';
import { collectChanges } from '../collect-changes';
import { RUN_MAIN } from '../python-main';
import { KILLED, type RunResult } from '../runner';
import { startCPython } from './cpython';
import type { Order, Print } from './protocol';
import { putFiles, pythonFolder } from './python-disk';

/** A command line is put on the WebAssembly stack, which long arguments would overflow. */
const ARGV_FILE = '/lib/argv';
const MAIN = `${RUN_MAIN}\nrun_main(open('${ARGV_FILE}', newline='').read().split('\\0'))`;

export async function runPython(order: Order, print: Print, stop: AbortSignal): Promise<RunResult> {
  const { workdir, files, env, limits } = order;
  const python = await startCPython({ env, print, stdin: Buffer.from(order.stdin), scratchBytes: limits.scratchBytes });
  putFiles(python.fs, workdir, files);
  python.fs.writeFile(ARGV_FILE, Buffer.from([order.script, ...order.args].join('\0')));
  python.fs.chdir(workdir);
  const exitCode = stop.aborted ? KILLED : python.main(['-c', MAIN]);
  const parent = pythonFolder(python.fs, posix.dirname(workdir));
  return {
    exitCode,
    ...(exitCode !== 0 && python.isDiskFull() && { endedBy: 'disk' }),
    ...(await collectChanges(parent, posix.basename(workdir), files)),
  };
}
