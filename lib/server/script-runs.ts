import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import parse from 'shell-quote/parse';
import { maskedPrompt } from '../agent/masked';
import { memoryBlobs } from '../agent/memory-blobs';
import { findSkill } from '../toolset/agent';
import { answerCalls } from '../toolset/answer-calls';
import { execute } from '../toolset/environment/execute';
import { languageOf } from '../toolset/scripts/languages';
import { runSkillScript } from '../toolset/tools/run-skill-script';
import { skillFolderOf } from '../trace/environment-calls';
import type { Content, FunctionCall } from '../trace/event';
import type { Blobs, CallNotes, Entry, Notes } from '../trace/notes';
import { shellLine } from '../trace/shell-line';
import { stepsIn } from '../trace/steps';
import { UserError } from '../user-error';
import type { App } from './app';
import type { ScriptRunOrder, ScriptRunView } from './grants-api';

const TOOLS = new Map([runSkillScript, execute].map((tool) => [tool.declaration.name, tool]));

/** Scripts that the person runs without a model. They go through the tools that a model would call, and change no chat. */
export class ScriptRuns {
  readonly #files = new LRUCache<string, Blobs>({ max: 4 });

  constructor(private readonly app: App) {}

  async run(order: ScriptRunOrder, signal: AbortSignal): Promise<ScriptRunView> {
    const { agent } = this.app.workspace.current();
    const { host } = this.app.access;
    if (order.script && !findSkill(agent, order.script.skill)) {
      throw new UserError('not_found', `The agent has no skill ${order.script.skill}.`);
    }
    const chat = order.chat && this.app.chats.open(order.chat);
    const own = memoryBlobs();
    const blobs: Blobs = { put: own.put, get: (hash) => own.get(hash) ?? chat?.blobs.get(hash) };
    const { parts: attached } = maskedPrompt({ parts: order.attachments }, host.mask?.());
    const entries = [
      ...(chat?.session.entries.slice(0, order.chat?.before) ?? []),
      entryOf('user', { role: 'user', parts: attached }),
    ];
    const turn = {
      id: '',
      agent: { ...agent, options: { ...agent.options, javascript: true } },
      state: chat?.session.state ?? {},
      runningCalls: () => [],
      ...{ host, blobs, signal, entries },
    };
    const functionCall = callFor(order);
    const calls: Record<string, CallNotes> = {};
    const { parts } = await answerCalls([functionCall], TOOLS, turn, calls, () => {});
    const [step] = stepsIn([
      entryOf(agent.name, { role: 'model', parts: [{ functionCall }] }),
      entryOf(agent.name, { role: 'user', parts }, { calls }),
    ]);
    if (!step) throw new Error('A call gave no step.');
    const id = randomUUID();
    this.#files.set(id, own);
    return { id, step: host.mask?.()?.json(step) ?? step };
  }

  file(id: string, hash: string): Uint8Array {
    const bytes = this.#files.get(id)?.get(hash);
    if (bytes) return bytes;
    throw new UserError('not_found', 'That file is no longer kept. Run the script again.');
  }
}

function entryOf(author: string, content: Content, notes: Notes = {}): Entry {
  return { event: { id: '', invocationId: '', author, content }, notes };
}

/** `run_skill_script` reaches only scripts/, so a script that lies elsewhere is run as a command. */
function callFor({ script, line }: ScriptRunOrder): FunctionCall {
  const command = (text: string): FunctionCall => ({ id: 'own', name: 'Execute', args: { command: text } });
  if (!script) return command(line);
  const { skill, file } = script;
  const args = wordsOf(line);
  if (file.startsWith('scripts/'))
    return { id: 'own', name: 'run_skill_script', args: { skill_name: skill, file_path: file, args } };
  const language = languageOf(file);
  if (!language) throw new UserError('invalid', `${file} is not a script.`);
  return command(
    shellLine([language === 'javascript' ? 'node' : language, `${skillFolderOf(skill)}/${file}`, ...args]),
  );
}

/** Split as a shell would, with nothing expanded. */
function wordsOf(line: string): string[] {
  if (!/^(?:[^'"\\]|\\[\s\S]|'[^']*'|"(?:[^"\\]|\\[\s\S])*")*$/.test(line))
    throw new UserError('invalid', 'A quote in the arguments is not closed.');
  const refuse = (what: string): never => {
    throw new UserError('invalid', `No shell reads these arguments. Put ${what} in single quotes to pass it on.`);
  };
  return parse(line, () => refuse('$')).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    return refuse('op' in word ? word.op : '#');
  });
}
