import { CHAT_FOLDER, creditsOf, WORKING_FOLDER } from '../../trace/environment-calls';
import { findSkill } from '../agent';
import { activeSkills } from '../lifecycle';
import { requireText } from '../lookup';
import { keepChanges } from '../scripts/output-files';
import { dropRepeatedStreams, endingOf, runScript, SIGTERM_EXIT } from '../scripts/run-script';
import { chatFolderOf, readListing } from './chat-folder';
import { environmentTool, shortened } from './result';

const SCRIPT = '.command';

export const execute = environmentTool(
  {
    name: 'Execute',
    description:
      'Runs a bash command in the working folder, and gives what it printed. To look at a file, use ReadFile instead.',
    parameters: {
      type: 'object',
      properties: {
        command: { type: 'string', description: 'The command. Join steps that depend on each other with &&.' },
      },
      required: ['command'],
    },
  },
  async (args, call) => {
    const command = requireText(args, 'command');
    const { turn, notes } = call;
    // On the same line, so that bash's line numbers are the command's own.
    const files = readListing(chatFolderOf(turn, command)).set(SCRIPT, Buffer.from(`rm ${SCRIPT}; ${command}\n`));
    const name = creditsOf({ name: 'Execute', args })[0]?.skill ?? activeSkills(turn).at(-1);
    const job = { language: 'bash' as const, script: SCRIPT, args: [], files, workdir: WORKING_FOLDER };
    const outcome = await runScript(job, call, name === undefined ? undefined : findSkill(turn.agent, name));
    outcome.changes.delete(SCRIPT);
    keepChanges(outcome, call);
    notes.folderOf = CHAT_FOLDER;
    if (notes.script) notes.script.command = ['bash', '-c', command];

    const [stdout, stderr] = [shortened(outcome.stdout.text), shortened(outcome.stderr.text)];
    const exitCode = outcome.endedBy === 'time' ? SIGTERM_EXIT : outcome.exitCode;
    dropRepeatedStreams(call, { stdout, stderr });
    return {
      ...(stdout && { stdout }),
      ...(stderr && { stderr }),
      ...(exitCode !== 0 && { status: 'error', exit_code: exitCode }),
      ...(outcome.endedBy && { status: 'error', error: endingOf(outcome, call) }),
    };
  },
);
