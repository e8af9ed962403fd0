import * as z from 'zod';
import { Access } from '../grants/access';
import { openSandbox } from '../sandbox/open-sandbox';
import { type Limits, SANDBOX_CHOICES, type Sandbox, type SandboxChoice } from '../sandbox/sandbox';
import { findDataFolder } from '../server/data-folder';
import type { ScriptHost } from '../toolset/tool';
import { UserError } from '../user-error';

/** What scripts may have. By default it is a sandbox and nothing else. */
export interface HostOptions {
  sandbox?: SandboxChoice;
  limits?: Partial<Limits>;
  network?: boolean;
  /** Variables for scripts. Their values are masked in results and files. */
  secrets?: Record<string, string>;
  /** Installs the packages that scripts need, into the data folder. */
  install?: boolean;
}

const OUTPUT_BYTES = 100_000;

/** Conversations share a sandbox. It keeps nothing between scripts, and does not keep the process alive. */
const sandboxes = new Map<string, Promise<Sandbox>>();

const limit = z.number().positive().optional();

/** Such values often come from the environment, where "false" is true and a name may be unset. */
const optionsSchema = z.object({
  sandbox: z.enum(SANDBOX_CHOICES).default('auto'),
  limits: z.strictObject({ memoryBytes: limit, processes: limit, scratchBytes: limit, outputBytes: limit }).optional(),
  network: z.boolean().default(false),
  secrets: z.record(z.string(), z.string()).default({}),
  install: z.boolean().default(false),
});

export function hostFor(given: HostOptions): ScriptHost {
  const { data, error } = optionsSchema.safeParse(given);
  if (error) throw new UserError('invalid', z.prettifyError(error));
  const { sandbox: choice, limits, network, secrets, install } = data;
  const dataFolder = findDataFolder(process.env);
  function sandbox(): Promise<Sandbox> {
    const key = JSON.stringify([choice, limits, dataFolder, process.cwd()]);
    const opening = sandboxes.get(key) ?? openSandbox({ choice, limits, hide: [dataFolder, process.cwd()] });
    sandboxes.set(key, opening);
    opening.catch(() => sandboxes.delete(key));
    return opening;
  }
  // No workspace has this root, so nothing that was granted in the workbench applies.
  const root = `library:${process.cwd()}`;
  const options = {
    dataFolder,
    root,
    flags: { network, secrets, servers: [] },
    onInstall: install ? () => {} : undefined,
  };
  return new Access({ outputBytes: OUTPUT_BYTES, sandbox }, options).host;
}
