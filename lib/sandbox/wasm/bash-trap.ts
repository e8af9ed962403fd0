import { type Bash, defineCommand, type ExecOptions, type ExecResult, parse, serialize } from 'just-bash';

/**
 * just-bash has no `trap`, and many scripts begin by setting one to clean up. No signal ever arrives here, so this
 * keeps the handler for EXIT, and runs it afterwards with the script's variables and functions.
 */
export async function execWithExitTrap(bash: Bash, source: string, options: ExecOptions): Promise<ExecResult> {
  let handler = '';
  bash.registerCommand(
    defineCommand('trap', async (args) => {
      const [action = '', ...events] = args[0] === '--' ? args.slice(1) : args;
      if (events.some((event) => /^(EXIT|0)$/i.test(event))) handler = action === '-' ? '' : action;
      return { stdout: '', stderr: '', exitCode: 0 };
    }),
  );
  const result = await bash.exec(source, options);
  if (!handler || options.signal?.aborted) return result;

  const script = parse(source);
  const statements = script.statements.filter(({ pipelines }) => pipelines[0]?.commands[0]?.type === 'FunctionDef');
  const lines = [serialize({ ...script, statements }), `(exit ${result.exitCode})`, handler, `exit ${result.exitCode}`];
  const after = await bash.exec(lines.join('\n'), { ...options, env: result.env, cwd: result.env.PWD, stdin: '' });
  return { stdout: result.stdout + after.stdout, stderr: result.stderr + after.stderr, exitCode: after.exitCode };
}
