import { Access } from '@/lib/grants/access';
import type { Granted } from '@/lib/grants/grants';
import { findDataFolder } from '@/lib/server/data-folder';
import type { ScriptHost } from '@/lib/toolset/tool';
import { UserError } from '@/lib/user-error';
import type { AgentOptions } from './options';
import { paint } from './terminal';

/** What the flags grant, for as long as the command runs. */
export function grantsOf({ allowNetwork = false, env = [], allowMcp = [] }: AgentOptions): Granted {
  const secrets = env.map((name) => {
    // A value on the command line would be in the shell's history, and must not be echoed here.
    if (name.includes('=')) throw new UserError('invalid', '--env takes a name alone. Set the variable in your shell.');
    const value = process.env[name];
    if (value === undefined) throw new UserError('invalid', `--env ${name}: there is no such variable.`);
    return [name, value];
  });
  return { network: allowNetwork, secrets: Object.fromEntries(secrets), servers: allowMcp };
}

export function printInstalling(text: string): void {
  process.stderr.write(paint('dim', text, process.stderr));
}

export function accessOf(host: ScriptHost, root: string, options: AgentOptions): Access {
  return new Access(host, {
    dataFolder: findDataFolder(process.env),
    root,
    flags: grantsOf(options),
    onInstall: options.install ? printInstalling : undefined,
  });
}
