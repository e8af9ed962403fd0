import { DEFAULT_LIMITS, type Sandbox } from '@/lib/sandbox/sandbox';
import type { ScriptHost } from '@/lib/toolset/tool';
import type { AgentOptions } from './options';

export const MIB = 1024 * 1024;

/** The sandbox that the flags ask for, opened on first use. `hide` names folders that no script may see. */
export function scriptHostOf(options: AgentOptions, hide: string[]): ScriptHost & { close(): Promise<void> } {
  const outputBytes = options.maxOutput * 1000;
  const limits = {
    memoryBytes: options.maxMemory * MIB,
    processes: options.maxProcesses,
    scratchBytes: options.maxScratch * MIB,
    outputBytes: Math.max(outputBytes, DEFAULT_LIMITS.outputBytes),
  };
  let opening: Promise<Sandbox> | undefined;
  return {
    outputBytes,
    sandbox() {
      opening ??= import('@/lib/sandbox/open-sandbox').then(({ openSandbox }) =>
        openSandbox({ choice: options.sandbox, limits, hide }),
      );
      return opening;
    },
    async close() {
      await opening?.then(
        (sandbox) => sandbox.close(),
        () => {},
      );
    },
  };
}
