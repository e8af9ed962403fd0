import { messageOf, UserError } from '../user-error';
import { bubblewrapRunner } from './bubblewrap/bubblewrap-runner';
import { probe } from './probe';
import { sandboxOn } from './runner';
import { DEFAULT_LIMITS, type Limits, type Sandbox, type SandboxChoice } from './sandbox';

export interface SandboxOptions {
  choice: SandboxChoice;
  limits?: Partial<Limits>;
  /** Folders that stay unseen even if they lie inside a system folder: the workspace and the data folder. */
  hide?: string[];
}

export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  try {
    const runner = await bubblewrapRunner(limits, options.hide ?? []);
    await probe(runner);
    return sandboxOn(runner, limits);
  } catch (error) {
    throw new UserError('unavailable', `The sandbox cannot be used: ${messageOf(error)}.`);
  }
}
