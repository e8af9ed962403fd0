import { type Instructions, jsonSchema, type ModelMessage, type SystemModelMessage, type ToolSet } from 'ai';
import { maskedPrompt } from '../agent/masked';
import { memoryBlobs } from '../agent/memory-blobs';
import { answerCalls } from '../toolset/answer-calls';
import { activeSkills } from '../toolset/lifecycle';
import { toolsOnOffer } from '../toolset/offer';
import { systemInstruction } from '../toolset/system-instruction';
import type { Tool, Turn } from '../toolset/tool';
import type { FunctionCall, JsonObject } from '../trace/event';
import { callNotesOf, latestFiles } from '../trace/files';
import type { CallNotes, Entry } from '../trace/notes';
import { activeSkillsKey, withoutTempKeys } from '../trace/state';
import { skillToolOf } from '../trace/tool-names';
import { type AgentOptions, agentFor } from './agent';
import { type HostOptions, hostFor } from './host';
import { attachmentsIn, fileOutput, jsonOutput, resultsIn, withoutInactive } from './messages';

export interface SkillToolsetOptions extends AgentOptions, HostOptions {
  /** Your agent's other tools, which are always offered. */
  tools?: ToolSet;
  /** For `{key}` in skills that have `adk_inject_state`. */
  state?: Record<string, unknown>;
}

interface StepOptions {
  stepNumber: number;
  messages: ModelMessage[];
  initialInstructions?: Instructions;
}

/** One conversation. Spread it into `streamText`, `generateText` or a `ToolLoopAgent`. */
export interface SkillToolset {
  tools: ToolSet;
  /** Adds the rules for skills to your instructions, and offers only the tools that are unlocked. */
  prepareStep(
    step: StepOptions,
  ): Promise<{ instructions: Instructions; activeTools: string[]; messages?: ModelMessage[] }>;
  /** The last version of each file that was made, by path. */
  files(): Map<string, Uint8Array>;
}

export function skillToolset(options: SkillToolsetOptions): SkillToolset {
  const agent = agentFor(options);
  const entries: Entry[] = [];
  const turn: Turn = {
    id: '',
    agent,
    host: hostFor(options),
    blobs: memoryBlobs(),
    signal: new AbortController().signal,
    state: { ...options.state },
    entries,
    runningCalls: () => [],
  };
  const notes = new Map<string, CallNotes>();
  const attached = new Set<string>();
  let lastCall: Promise<unknown> = Promise.resolve();

  /** Calls take turns, since they share the state and the files. */
  function answer(call: FunctionCall, signal: AbortSignal = new AbortController().signal): Promise<JsonObject> {
    const result = lastCall.then(async () => {
      const calls: Record<string, CallNotes> = {};
      turn.signal = signal;
      const { parts } = await answerCalls([call], toolsOnOffer(turn), turn, calls, () => {});
      entries.push({ event: { id: '', invocationId: turn.id, author: agent.name }, notes: { calls } });
      for (const own of Object.values(calls)) notes.set(call.id, own);
      return parts[0]?.functionResponse?.response ?? {};
    });
    lastCall = result.catch(() => {});
    return result;
  }

  /** A server makes a toolset for each request. What was loaded in earlier ones shows in the messages. */
  async function catchUp(messages: ModelMessage[]): Promise<void> {
    turn.id = 'earlier';
    for (const { id, name, response } of resultsIn(messages)) {
      const changesSkills = skillToolOf(name, agent.options.tool_name_prefix)?.endsWith('load_skill');
      if (changesSkills && !response.error) await answer({ id, name, args: { skill_name: response.skill_name } });
    }
  }

  async function startTurn(messages: ModelMessage[]): Promise<void> {
    if (!turn.id) await catchUp(messages);
    turn.id = crypto.randomUUID();
    turn.state = withoutTempKeys(turn.state);
    const added = attachmentsIn(messages).filter(
      ({ inlineData }) => attached.size < attached.add(JSON.stringify(inlineData)).size,
    );
    const { parts } = maskedPrompt({ parts: added }, turn.host.mask?.());
    entries.push({
      event: { id: '', invocationId: turn.id, author: 'user', content: { role: 'user', parts } },
      notes: {},
    });
  }

  function sdkTool(name: string, tool: Tool): ToolSet[string] {
    const { declaration } = tool;
    const own = options.additionalTools?.[declaration.name];
    if (typeof own === 'object' && tool === agent.additionalTools.get(declaration.name)) return own;
    return {
      description: declaration.description,
      inputSchema: jsonSchema<JsonObject>(declaration.parameters),
      execute: (args: JsonObject, { toolCallId, abortSignal }) =>
        answer({ id: toolCallId, name, args: args ?? {} }, abortSignal),
      toModelOutput({ toolCallId, output }: { toolCallId: string; output: unknown }) {
        const file = notes.get(toolCallId)?.attachment;
        const bytes = file && turn.blobs.get(file.hash);
        return file && bytes ? fileOutput(file.path, bytes) : jsonOutput(output);
      },
    };
  }

  return {
    tools: {
      ...options.tools,
      ...Object.fromEntries([...everyTool(turn)].map(([name, tool]) => [name, sdkTool(name, tool)])),
    },
    async prepareStep({ stepNumber, messages, initialInstructions = [] }) {
      if (stepNumber === 0) await startTurn(messages);
      const offered = toolsOnOffer(turn);
      const instructions = [initialInstructions, systemInstruction(turn, offered).text]
        .flat()
        .map((item): SystemModelMessage => (typeof item === 'string' ? { role: 'system', content: item } : item));
      const activeTools = [...new Set([...Object.keys(options.tools ?? {}), ...offered.keys()])];
      return {
        instructions,
        activeTools,
        ...(agent.options.lifecycle && { messages: withoutInactive(messages, activeSkills(turn)) }),
      };
    },
    files: () =>
      new Map(
        latestFiles(callNotesOf(entries)).map(({ path, hash }) => [path, turn.blobs.get(hash) ?? new Uint8Array()]),
      ),
  };
}

/** What would be on offer if every skill were active. */
function everyTool(turn: Turn): Map<string, Tool> {
  const { name, skills, registry } = turn.agent;
  return toolsOnOffer({ ...turn, state: { [activeSkillsKey(name)]: [...skills.keys(), ...(registry?.keys() ?? [])] } });
}
