import { Bash, InMemoryFs } from 'just-bash';
import { messageOf } from '../../user-error';
import { collectChanges } from '../collect-changes';
import { KILLED, type RunResult } from '../runner';
import { printAsItGoes } from './bash-output';
import { execWithExitTrap } from './bash-trap';
import type { Order, Print } from './protocol';
import { pythonCommands } from './python-command';
import { virtualFolder } from './virtual-folder';

/** Time is the cap on work, as in the other sandboxes. But `yes | head` ends only because a loop does. */
const WORK_LIMITS = {
  maxCommandCount: Infinity,
  maxLoopIterations: 1_000_000,
  maxAwkIterations: Infinity,
  maxSedIterations: Infinity,
  maxWorkUnits: Infinity,
};

export async function runBash(order: Order, print: Print, stop: AbortSignal): Promise<RunResult> {
  const { workdir, files, script, args, limits, timeoutMs } = order;
  const fs = new InMemoryFs({}, { maxTotalBytes: limits.scratchBytes });
  fs.mkdirSync('/tmp');
  for (const [name, bytes] of files) {
    if (name.endsWith('/')) fs.mkdirSync(`${workdir}/${name}`, { recursive: true });
    else fs.writeFileSync(`${workdir}/${name}`, bytes, undefined, { mode: 0o755 });
  }
  const bash = new Bash({
    fs,
    cwd: workdir,
    env: order.env,
    customCommands: pythonCommands(order),
    // A busy loop never sees the abort, but does see this deadline.
    executionLimits: { ...WORK_LIMITS, maxExecutionTimeMs: timeoutMs },
  });
  // Scripts find their own folder through BASH_SOURCE, which just-bash has no option for.
  Object.assign((bash as unknown as { state: object }).state, { sourceStack: [script], currentSource: script });
  const started = Date.now();
  const isEnded = (): boolean => stop.aborted || Date.now() - started >= timeoutMs;
  let isDiskFull = false;
  const printUntilEnded: Print = (fd, bytes) => {
    isDiskFull ||= fd === 2 && Buffer.from(bytes).includes('ENOSPC');
    // What comes after the end is the interpreter's complaint about it.
    if (!isEnded()) print(fd, bytes);
  };
  printAsItGoes(bash, printUntilEnded);

  const numbered = Object.fromEntries([script, ...args].entries());
  const parameters = { ...numbered, '#': String(args.length), '@': args.join(' '), '*': args.join(' ') };
  const source = await fs.readFile(`${workdir}/${script}`);
  const options = { env: parameters, stdin: order.stdin, signal: stop, rawScript: true };
  const { stdout, stderr, exitCode } = await execWithExitTrap(bash, source, options).catch((error) => ({
    stdout: '',
    stderr: `bash: ${messageOf(error)}\n`,
    exitCode: 1,
  }));
  printUntilEnded(1, Buffer.from(stdout));
  printUntilEnded(2, Buffer.from(stderr));
  return {
    exitCode: isEnded() ? KILLED : exitCode,
    endedBy: isEnded() ? 'time' : exitCode !== 0 && isDiskFull ? 'disk' : undefined,
    ...(await collectChanges(virtualFolder('/', fs), workdir, files)),
  };
}
