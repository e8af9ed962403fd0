import type { Outcome, Output } from '../../sandbox/sandbox';
import type { Skill } from '../../skills/skill';
import { CHAT_FOLDER, WORKING_FOLDER } from '../../trace/environment-calls';
import type { JsonObject } from '../../trace/event';
import { readListing, withHistory } from '../environment/chat-folder';
import type { Call } from '../tool';
import { keepChanges, saveArtifacts } from './output-files';
import { type Command, cut, dropRepeatedStreams, endingOf, runScript, withLastLine, workingCopyOf } from './run-script';

/** The `code` executor: each run has a folder of its own. With the file tools, it shares the chat's files with them. */
export async function runInFreshFolder(skill: Skill, command: Command, call: Call): Promise<JsonObject> {
  const { turn, notes } = call;
  if (turn.agent.environmentTools) {
    await call.earlier;
    notes.folderOf = CHAT_FOLDER;
  }
  const files = readListing(new Map([...withHistory(new Map(), turn, notes.folderOf), ...workingCopyOf(skill)]));
  const workdir = turn.agent.environmentTools ? WORKING_FOLDER : undefined;
  const outcome = await runScript({ ...command, files, workdir }, call, skill);
  const result = report(command, outcome, call);
  dropRepeatedStreams(call, result);
  keepChanges(outcome, call);
  if (!call.turn.agent.options.save_output_artifacts) return result;
  // Versions count up in the order of the calls, whichever script ends first.
  await call.earlier;
  return { ...result, ...saveArtifacts(outcome, call) };
}

function report(
  { language }: Command,
  outcome: Outcome,
  call: Call,
): { stdout: string; stderr: string; status: string } {
  const read = (output: Output): string => cut(output, call.turn.host.outputBytes).replace(/\r\n?/g, '\n');
  const [stdout, stderr] = [read(outcome.stdout), read(outcome.stderr)];

  if (outcome.exitCode !== 0 || outcome.endedBy) {
    const speaksForItself = language === 'python' && stderr !== '' && !outcome.endedBy;
    return {
      stdout,
      stderr: speaksForItself ? stderr : withLastLine(stderr, endingOf(outcome, call)),
      status: 'error',
    };
  }
  // ADK hides what a successful Python script warns about. The author still sees it, in the notes.
  if (language === 'python' || stderr === '') return { stdout, stderr: '', status: 'success' };
  return { stdout, stderr, status: stdout === '' ? 'error' : 'warning' };
}
