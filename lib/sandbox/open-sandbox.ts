import { messageOf, UserError } from '../user-error';
import { bubblewrapRunner } from './bubblewrap/bubblewrap-runner';
import { probe } from './probe';
import { type Runner, sandboxOn } from './runner';
import { DEFAULT_LIMITS, type Limits, type Sandbox, type SandboxChoice } from './sandbox';

export interface SandboxOptions {
  choice: SandboxChoice;
  limits?: Partial<Limits>;
  /** Folders that stay unseen even if they lie inside a system folder: the workspace and the data folder. */
  hide?: string[];
}

const ADVICE: Partial<Record<NodeJS.Platform, string>> = {
  linux:
    'It needs bubblewrap, bash and Python 3 (apt install bubblewrap python3), and the right to make namespaces, ' +
    'which containers and Ubuntu 24.04 may withhold: see docs/sandbox.md.',
  darwin: 'It needs Python 3 (xcode-select --install), and cannot start inside another sandbox.',
};

export async function openSandbox({ choice, limits: chosen = {}, hide = [] }: SandboxOptions): Promise<Sandbox> {
  const given = Object.entries(chosen).filter(([, value]) => value !== undefined);
  const limits: Limits = { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
  return sandboxOn(await chooseRunner(choice, limits, hide), limits);
}

async function chooseRunner(choice: SandboxChoice, limits: Limits, hide: string[]): Promise<Runner> {
  if (choice === 'local') return (await import('./native/local-runner')).localRunner(limits);
  let note: string | undefined;
  if (choice !== 'wasm') {
    try {
      return await probedOsRunner(limits, hide);
    } catch (error) {
      const advice = ADVICE[process.platform] ?? 'Under WSL 2, bubblewrap can be used.';
      note = `The operating system's sandbox cannot be used: ${messageOf(error).replace(/\.$/, '')}. ${advice}`;
      if (choice === 'os') throw new UserError('unavailable', `${note} Or choose --sandbox wasm.`);
    }
  }
  return { ...(await import('./wasm/wasm-runner')).wasmRunner(limits), ...(note && { note }) };
}

async function probedOsRunner(limits: Limits, hide: string[]): Promise<Runner> {
  const runner = await osRunner(limits, hide);
  try {
    await probe(runner);
    return runner;
  } catch (error) {
    await runner.close?.();
    throw error;
  }
}

async function osRunner(limits: Limits, hide: string[]): Promise<Runner> {
  if (process.platform === 'linux') return bubblewrapRunner(limits, hide);
  if (process.platform === 'darwin') return (await import('./native/seatbelt-runner')).seatbeltRunner(limits, hide);
  throw new Error('there is none for this system');
}
