import { Access } from '../grants/access';
import { openSandbox } from '../sandbox/open-sandbox';
import type { Limits, Sandbox, SandboxChoice } from '../sandbox/sandbox';
import { findDataFolder } from '../server/data-folder';
import type { ScriptHost } from '../toolset/tool';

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

export function hostFor({
  sandbox: choice = 'auto',
  limits,
  network = false,
  secrets = {},
  install,
}: HostOptions): ScriptHost {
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
