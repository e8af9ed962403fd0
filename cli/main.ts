#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { Command, CommanderError, Option } from 'commander';
import { isUserError, messageOf, UserError } from '@/lib/user-error';
import { version } from '../package.json';
import { addBatchOptions } from './evals/eval-options';
import { addAgentOptions, parseModel, parseShard, wholeNumber } from './options';
import { COULD_NOT_RUN, guardOutput, printError } from './terminal';

// Each command is imported when it runs, so that none pays for another's libraries.
const program = new Command('skillyard')
  .description('A playground and agent simulator for Agent Skills.')
  .version(version)
  .enablePositionalOptions()
  .configureHelp({ subcommandTerm: (command) => `${command.name()} ${argumentsOf(command)}` })
  .addHelpText('after', '\nThe exit status is 0 if all is well, 1 for a finding, and 2 if it could not run.')
  .hook('preSubcommand', refuseUnknownCommand)
  .exitOverride();

const serve = program
  .command('serve', { isDefault: true })
  .description('Serve the workbench. This is the default command.')
  .argument('[folder]', 'the workspace (default: your own copy of the samples)')
  .option(
    '--port <number>',
    'the port; 0 takes any free one (default: 4680, or the next free one)',
    wholeNumber(0, 65_535),
  )
  .option('--host <address>', 'the address to listen on; any but loopback needs a token', '127.0.0.1')
  .option('--no-open', 'do not open a browser')
  .action(async (folder, options) => (await import('./serve')).serve(folder, options));

const run = program
  .command('run')
  .description('Play prompts in one session, and print each step.')
  .argument('<folder>', 'the workspace')
  .usage('<folder> --prompt <text...> [options]')
  .option('--prompt <text...>', 'one turn each, so put each in quotes')
  .option('--attach <file...>', 'attach files to the first prompt')
  .option('--files <folder>', 'save the files that the run makes')
  .option('--out <file>', 'write the trace; in <folder>/tests, it is a test')
  .action(async (folder, options, command) => {
    // Not a required option, whose absence Commander would report before a misspelt --promt.
    if (!options.prompt) command.error('error: --prompt is missing.');
    await (await import('./run')).run(folder, options);
  });

const test = program
  .command('test')
  .description('Replay golden traces, and show what differs.')
  .argument('[path...]', 'workspaces, folders above them, or traces (default: the current folder)')
  .option('--update', 'accept every difference; with --live, record again')
  .addOption(new Option('--watch', 'replay again after each change').conflicts(['update', 'live']))
  .option('--shard <i/n>', 'run only part i of n', parseShard)
  .option('--junit <file>', 'write a JUnit report')
  .option('--json', 'print the results as JSON')
  .option('--jobs <n>', 'tests at a time (default: two a core; 4 with --live)', wholeNumber(1, 256))
  .option('--live', 'ask a real model, and want the recorded calls in order')
  .option('--ignore-args', 'with --live, compare only the names of the calls')
  .option('--workspace <folder>', 'replay in this workspace, wherever the traces lie')
  .addOption(
    new Option('--make-workspace <folder>', 'make a workspace of what the traces show, and replay there').conflicts(
      'workspace',
    ),
  )
  .action(async (paths, options) => (await import('./tests/test')).test(paths, options));

const triggers = program
  .command('triggers')
  .description('Measure how often prompts load a skill.')
  .argument('<folder>', 'the workspace')
  .option('--skill <name>', 'the skill (default: each that has a trigger set)')
  .option('--set <file>', "the prompts (default: the skill's evals/eval_set.json)")
  .addOption(
    new Option('--improve', 'propose and test better descriptions; nothing is written').conflicts([
      'compare',
      'shard',
      'junit',
    ]),
  )
  .action(async (folder, options) => (await import('./evals/triggers')).triggers(folder, options));

const evaluate = program
  .command('eval')
  .description('Grade runs with and without a skill.')
  .argument('<folder>', "the skill's folder")
  .option('--out <folder>', 'write grading.json, timing.json and benchmark.json')
  .option('--set <file>', "an evals.json or an ADK evalset (default: the skill's evals/evals.json)")
  .option('--against <version>', 'the baseline: "previous", a tested version, or a folder with a copy of the skill')
  .option('--judge <id>', 'the model that judges (default: the first that runs, other than the simulator)', parseModel)
  .option('--force-load', 'load the skill before the model is asked')
  .option('--workspace <folder>', 'its neighbours and tools (default: the agent.yaml above it that offers it)')
  .option('--skill <name>', 'take the folder as a workspace, and this skill in it')
  .action(async (folder, options) => (await import('./evals/eval')).evaluate(folder, options));

program
  .command('validate')
  .description("Check skills against the specification and ADK's rules.")
  .argument('<path...>', 'folders, SKILL.md files, or .zip and .skill archives')
  .option('--json', 'print the report as JSON')
  .option('--fix', 'apply the safe fixes, then report what is left')
  .option('--quiet', 'leave out advice, and skills with nothing to report')
  .action(async (paths, options) => (await import('./validate/validate')).validate(paths, options));

program
  .command('export')
  .description('Pack a skill, or write a workspace as an ADK project.')
  .argument('<folder>', "the skill's folder; for adk, the workspace")
  .addOption(
    new Option(
      '--format <format>',
      "skill: a .skill package; zip: an archive for ADK's zip loader; adk: a project with agent.py, skills and tests",
    )
      .choices(['skill', 'zip', 'adk'])
      .default('skill'),
  )
  .option('--out <path>', 'the file, or a folder/ for it (default: the current folder)')
  .action(async (folder, options) =>
    options.format === 'adk'
      ? (await import('./export-adk')).exportAdk(folder, options)
      : (await import('./export')).exportSkill(folder, options),
  );

program
  .command('doctor')
  .description('Say which sandbox, interpreters and keys were found, and how to get the rest.')
  .action(async () => (await import('./doctor')).doctor());

for (const command of [triggers, evaluate]) addBatchOptions(command);
for (const command of [serve, run, test, triggers, evaluate]) addAgentOptions(command);
for (const command of program.commands) {
  // Arguments come first, since an option that takes a list would swallow them.
  if (command !== run) command.usage(`${argumentsOf(command)} [options]`.trim());
  command.showHelpAfterError(`Usage: skillyard ${command.name()} ${command.usage()}\nAdd --help to see the options.`);
}

function argumentsOf({ registeredArguments }: Command): string {
  return registeredArguments
    .map((each) => {
      const name = each.name() + (each.variadic ? '...' : '');
      return each.required ? `<${name}>` : `[${name}]`;
    })
    .join(' ');
}

/** Any word that is no command goes to `serve`, which would complain of the flags of a misspelt one. */
function refuseUnknownCommand({ args: [word], commands }: Command, chosen: Command): void {
  if (!word || word === chosen.name() || word.startsWith('-') || existsSync(word)) return;
  const names = commands.map((command) => command.name()).join(', ');
  throw new UserError('not_found', `There is no folder ${word}, and it is not a command. The commands are ${names}.`);
}

guardOutput();
try {
  await program.parseAsync();
} catch (error) {
  const isFromSystem = error instanceof Error && 'syscall' in error;
  if (isUserError(error) || isFromSystem) printError(messageOf(error));
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
}
