import { execFile } from 'node:child_process';
import { timed } from './table';

/** The time of a whole command, which must print what is expected. */
export function timeCommand([program, ...args]: string[], env: NodeJS.ProcessEnv, expected: string): Promise<number> {
  return timed(async () => {
    const printed = await new Promise<string>((resolve) => {
      execFile(program, args, { env, maxBuffer: 2 ** 30 }, (_error, stdout, stderr) =>
        resolve(stdout + stderr),
      ).stdin?.end();
    });
    if (!printed.includes(expected))
      throw new Error(`${args.join(' ')} did not print "${expected}":\n${printed.slice(-2000)}`);
  });
}
