import { type CommandContext, type CustomCommand, defineCommand, type ExecResult, latin1FromBytes } from 'just-bash';
import { collectChanges } from '../collect-changes';
import type { Job } from '../sandbox';
import type { Order } from './protocol';
import { putFiles, pythonFolder } from './python-disk';
import { virtualFolder } from './virtual-folder';

/** `python` and `python3` for bash. The two have separate disks, so the folders they share are copied in and out. */
export function pythonCommands({ workdir, limits }: Order): CustomCommand[] {
  async function run(args: string[], context: CommandContext): Promise<ExecResult> {
    const { startCPython } = await import('./cpython');
    const printed: Record<1 | 2, Buffer[]> = { 1: [], 2: [] };
    const python = await startCPython({
      env: { ...context.exportedEnv },
      stdin: Buffer.from(latin1FromBytes(context.stdin), 'latin1'),
      print: (fd, bytes) => printed[fd].push(Buffer.from(bytes)),
      scratchBytes: limits.scratchBytes,
    });
    const shared = new Map<string, Job['files']>();
    for (const folder of [workdir, '/tmp']) {
      const { changes } = await collectChanges(virtualFolder('/', context.fs), folder, new Map());
      shared.set(folder, changes as Job['files']);
      putFiles(python.fs, folder, changes as Job['files']);
    }
    python.fs.mkdirTree(context.cwd);
    python.fs.chdir(context.cwd);

    const exitCode = python.main(args);
    // The interrupt was Python's to catch, and is meant for bash as well.
    if (exitCode < 0) process.emit('SIGINT');

    for (const [folder, files] of shared) {
      for (const [name, bytes] of (await collectChanges(pythonFolder(python.fs, '/'), folder, files)).changes) {
        const path = `${folder}/${name}`;
        if (!bytes) await context.fs.rm(path, { recursive: true, force: true });
        else if (name.endsWith('/')) await context.fs.mkdir(path, { recursive: true });
        else await context.fs.writeFile(path, bytes);
      }
    }
    return { stdout: Buffer.concat(printed[1]).toString(), stderr: Buffer.concat(printed[2]).toString(), exitCode };
  }

  return ['python', 'python3'].map((name) => defineCommand(name, run, { trusted: true }));
}
