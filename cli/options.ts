import { type Command, InvalidArgumentError, Option } from 'commander';
import { SIMULATOR } from '@/lib/models/catalogue';
import { DEFAULT_LIMITS, SANDBOX_CHOICES, type SandboxChoice } from '@/lib/sandbox/sandbox';
import { MIB } from './script-host';
import type { Shard } from './shard';
import { printWarning } from './terminal';

/** What the person decides about any command that runs an agent. */
export interface AgentOptions {
  model?: string;
  sandbox: SandboxChoice;
  maxModelCalls: number;
  maxOutput: number;
  maxScratch: number;
  maxMemory: number;
  maxProcesses: number;
  install?: boolean;
  allowNetwork?: boolean;
  env?: string[];
  allowMcp?: string[];
}

export const DEFAULT_AGENT_OPTIONS: AgentOptions = {
  sandbox: 'auto',
  maxModelCalls: 50,
  maxOutput: 100,
  maxScratch: DEFAULT_LIMITS.scratchBytes / MIB,
  maxMemory: DEFAULT_LIMITS.memoryBytes / MIB,
  maxProcesses: DEFAULT_LIMITS.processes,
};

export function wholeNumber(least: number, most = 1_000_000): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function parseShard(text: string): Shard {
  const [index = 0, total = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (index >= 1 && index <= total) return { index, total };
  throw new InvalidArgumentError('Give i/n, with i from 1 to n, such as 2/4.');
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Any id without a provider is sent to Gemini, so that a typo would be reported as a missing Gemini key. */
export function parseModel(id: string): string {
  if (id !== SIMULATOR && !id.includes('/') && !id.startsWith('gem'))
    printWarning(`"${id}" has no provider, so it is taken for a Gemini id. Others are simulator, or provider/id.`);
  return id;
}

export function addAgentOptions(command: Command): Command {
  const { maxModelCalls, maxOutput, maxScratch, maxMemory, maxProcesses } = DEFAULT_AGENT_OPTIONS;
  return command
    .optionsGroup('The model:')
    .option(
      '--model <id>',
      'simulator, a Gemini id, or provider/id (default: Gemini if a key is set, else the simulator)',
      parseModel,
    )
    .option('--max-model-calls <n>', 'model calls in one turn', wholeNumber(1), maxModelCalls)
    .optionsGroup('The sandbox:')
    .addOption(
      new Option('--sandbox <kind>', 'where scripts run; local is no sandbox').choices(SANDBOX_CHOICES).default('auto'),
    )
    .option(
      '--max-output <KB>',
      "how much of each of a script's streams the model is sent",
      wholeNumber(1, 100_000),
      maxOutput,
    )
    .option('--max-scratch <MiB>', 'disk space for a script', wholeNumber(1), maxScratch)
    .option('--max-memory <MiB>', 'memory for a script', wholeNumber(64), maxMemory)
    .option('--max-processes <n>', 'processes and threads for a script', wholeNumber(8), maxProcesses)
    .optionsGroup('What scripts and tools may have:')
    .option('--install', 'install the packages that scripts need, without asking')
    .option('--allow-network', 'let scripts use the network')
    .option('--env <name>', 'give scripts this variable, and mask its value; repeat for more', collect)
    .option('--allow-mcp <command>', 'approve the MCP server with exactly this command or address', collect);
}
