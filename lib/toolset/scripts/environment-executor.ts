import { posix } from 'node:path';
import type { Skill } from '../../skills/skill';
import type { JsonObject } from '../../trace/event';
import type { ToolsetOptions } from '../agent';
import { readListing, withHistory } from '../environment/chat-folder';
import type { Call } from '../tool';
import { keepChanges } from './output-files';
import {
  type Command,
  cut,
  dropRepeatedStreams,
  endingOf,
  runScript,
  SIGTERM_EXIT,
  withLastLine,
  workingCopyOf,
} from './run-script';

/** Where skills live, as a script sees it. */
export function skillsFolderOf(options: ToolsetOptions): string {
  return options.skills_folder ?? '/tmp/skills';
}

/**
 * The `environment` executor: each skill has one folder for the whole chat.
 * The folder is rebuilt from the session's notes, so it outlasts a restart, and an edited script takes effect.
 */
export async function runInLastingFolder(skill: Skill, command: Command, call: Call): Promise<JsonObject> {
  const { name } = skill.frontmatter;
  const { turn } = call;
  await call.earlier;

  const files = readListing(withHistory(workingCopyOf(skill), turn, name));
  const workdir = posix.join(skillsFolderOf(turn.agent.options), encodeURIComponent(name).replaceAll('.', '%2E'));
  const outcome = await runScript({ ...command, files, workdir }, call, skill);
  keepChanges(outcome, call);
  call.notes.folderOf = name;

  const timedOut = outcome.endedBy === 'time';
  const stderr = cut(outcome.stderr, turn.host.outputBytes);
  const result = {
    stdout: cut(outcome.stdout, turn.host.outputBytes),
    stderr: outcome.endedBy && !timedOut ? withLastLine(stderr, endingOf(outcome, call)) : stderr,
    exit_code: timedOut ? SIGTERM_EXIT : outcome.exitCode,
    timed_out: timedOut,
  };
  dropRepeatedStreams(call, result);
  return result;
}
