import type { Job, Outcome, Output } from '../../sandbox/sandbox';
import type { Skill } from '../../skills/skill';
import type { Need } from '../../trace/need';
import { messageOf } from '../../user-error';
import { scriptsOf } from '../agent';
import { type Listing, readSkillPath } from '../environment/chat-folder';
import { type Call, warn } from '../tool';

export type Command = Pick<Job, 'language' | 'script' | 'args'>;

/** What ADK's environments report for a script that ran out of time. */
export const SIGTERM_EXIT = -15;

/** A writable copy of the three resource folders. */
export function workingCopyOf(skill: Skill): Listing {
  return new Map(skill.resourcePaths.map((path) => [path, () => readSkillPath(skill, path)]));
}

/** Words that are worth loading the code that reads a failure. */
const MAY_LACK = /No module named|Cannot find|not found|resol|ENOTFOUND|EAI_AGAIN/;
/** The kernel refuses a process past the cap, and the script says so in its language's words. */
const NO_MORE_PROCESSES =
  /BlockingIOError: \[Errno 11\]|can't start new thread|fork: (?:retry: )?Resource temp|spawn\w* .{0,200}EAGAIN/;
const MOST_INSTALL_ROUNDS = 5;

/** Runs a script within the agent's time limit, and notes for the author how it went. */
export async function runScript(
  order: Command & Pick<Job, 'files' | 'workdir' | 'stdin'>,
  call: Call,
  skill?: Skill,
): Promise<Outcome> {
  const { host, agent, signal } = call.turn;
  const sandbox = await host.sandbox();
  const job = { ...order, timeoutMs: agent.options.script_timeout * 1000, signal, onOutput: call.onOutput };
  const install = async (needs: Need[]): Promise<boolean | undefined> =>
    host.install?.(needs, signal).catch((error: unknown) => void warn(call, messageOf(error)));
  if (skill && host.install) await install((await import('../../dependencies/declared')).declaredPackages(skill));

  let outcome: Outcome;
  let needs: Need[];
  let rounds = 0;
  // A run that did not use the network has left nothing behind, so it can be made again.
  do {
    outcome = await sandbox.run(job);
    const { exitCode, endedBy, stdout, stderr } = outcome;
    const isSuspect = !endedBy && (exitCode !== 0 || MAY_LACK.test(stderr.text) || stdout.text.includes('Traceback'));
    needs = isSuspect
      ? await (await import('../../dependencies/failure-needs')).needsShownBy(outcome, job, sandbox)
      : [];
  } while (needs.length > 0 && outcome.network !== 'used' && ++rounds <= MOST_INSTALL_ROUNDS && (await install(needs)));

  if (NO_MORE_PROCESSES.test(outcome.stderr.text))
    warn(
      call,
      "The script was refused a process or a thread, as happens at the sandbox's limit. --max-processes sets it.",
    );
  if (needs.length > 0) call.notes.needs = needs.map((need) => ({ ...need, skill: skill?.frontmatter.name }));
  if (outcome.network === 'used' || mayReadSecret(job, host.secretNames?.() ?? [], skill)) call.notes.outside = true;
  call.notes.script = {
    command: [job.language === 'javascript' ? 'node' : job.language, job.script, ...job.args],
    sandbox: sandbox.label,
    network: outcome.network,
    exitCode: outcome.exitCode,
    endedBy: outcome.endedBy,
    stdout: cut(outcome.stdout, Number.POSITIVE_INFINITY),
    stderr: cut(outcome.stderr, Number.POSITIVE_INFINITY),
  };
  return outcome;
}

function mayReadSecret({ files, script }: Job, names: readonly string[], skill: Skill | undefined): boolean {
  if (names.length === 0) return false;
  const sources = [
    new TextDecoder().decode(files.get(script)),
    ...(skill ? scriptsOf(skill).map(skill.readResource) : []),
  ];
  return sources.some((source) => typeof source === 'string' && names.some((name) => source.includes(name)));
}

/** The start of a stream, with a mark where it was cut. */
export function cut({ text, droppedBytes }: Output, maxBytes: number): string {
  const size = Buffer.byteLength(text);
  if (size <= maxBytes && droppedBytes === 0) return text;
  // In stream mode the decoder holds back a character that the cut would split.
  const kept = new TextDecoder('utf-8', { ignoreBOM: true }).decode(Buffer.from(text).subarray(0, maxBytes), {
    stream: true,
  });
  return `${kept}\n[cut here: ${size + droppedBytes - Buffer.byteLength(kept)} more bytes were printed]`;
}

/** The notes need not repeat a stream that the result holds unchanged. */
export function dropRepeatedStreams({ notes: { script } }: Call, sent: { stdout: string; stderr: string }): void {
  if (script?.stdout === sent.stdout) script.stdout = undefined;
  if (script?.stderr === sent.stderr) script.stderr = undefined;
}

/** One line on why a script failed. */
export function endingOf({ endedBy, exitCode }: Outcome, call: Call): string {
  switch (endedBy) {
    case 'time':
      return `The script timed out: its limit is ${call.turn.agent.options.script_timeout} seconds.`;
    case 'stop':
      return 'The user stopped the script.';
    case undefined:
      return `The script exited with code ${exitCode}`;
    default:
      return `The script was ended for passing its ${endedBy} limit.`;
  }
}

export function withLastLine(text: string, line: string): string {
  return text ? `${text.trimEnd()}\n${line}` : line;
}
