import type { Command } from 'commander';
import { DEFAULT_PARALLEL, DEFAULT_RUNS, MAX_PARALLEL, MAX_RUNS } from '@/lib/evals/batch';
import { type AgentOptions, collect, parseModel, parseShard, wholeNumber } from '../options';
import type { Shard } from '../shard';

/** What `triggers` and `eval` have in common. */
export interface BatchOptions extends AgentOptions {
  runs: number;
  jobs: number;
  compare?: string[];
  shard?: Shard;
  junit?: string;
  json?: boolean;
  dryRun?: boolean;
  fresh?: boolean;
  retryErrors?: boolean;
}

export function addBatchOptions(command: Command): Command {
  return command
    .option('--runs <n>', 'runs of each prompt', wholeNumber(1, MAX_RUNS), DEFAULT_RUNS)
    .option('--jobs <n>', 'runs at a time', wholeNumber(1, MAX_PARALLEL), DEFAULT_PARALLEL)
    .option('--compare <id...>', 'run these models too, and print one table', (id, earlier?: string[]) =>
      collect(parseModel(id), earlier),
    )
    .option('--shard <i/n>', 'run only part i of n', parseShard)
    .option('--junit <file>', 'write a JUnit report')
    .option('--json', 'print the results as JSON')
    .option('--dry-run', 'print the number of runs and model calls, and stop')
    .option('--fresh', 'start over, even if the same command was interrupted')
    .option(
      '--retry-errors',
      'keep the last results of the same command, and repeat only the runs that ended in an error',
    );
}
