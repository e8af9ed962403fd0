import type { Mask } from '../grants/mask';
import type { McpServer } from '../mcp/server';
import type { Sandbox } from '../sandbox/sandbox';
import type { FunctionCall, JsonObject } from '../trace/event';
import { callNotesOf } from '../trace/files';
import type { Need } from '../trace/need';
import type { Blobs, CallNotes, Entry } from '../trace/notes';
import type { ToolDeclaration } from '../trace/request';
import type { Agent } from './agent';

/** What the person lets scripts have. A workspace has no say in it. */
export interface ScriptHost {
  /** A function, so that a turn without scripts never waits for the sandbox's probe. */
  sandbox(): Promise<Sandbox>;
  /** How much of each output stream the model is sent. */
  outputBytes: number;
  /** Gives nothing while the workspace has no secrets. */
  mask?(): Mask | undefined;
  /** Those that scripts are given. */
  secretNames?(): string[];
  /** Present if packages may be installed without asking. Resolves to whether any was. */
  install?(needs: readonly Need[], signal: AbortSignal): Promise<boolean>;
  /** Absent where no MCP server may be used. */
  serverTools?(servers: readonly McpServer[], signal: AbortSignal): Promise<ServerTools>;
}

export interface ServerTools {
  tools: Tool[];
  /** Why a server gave none. */
  problems: string[];
}

/** The turn under way, as the toolset sees it. */
export interface Turn {
  id: string;
  agent: Agent;
  host: ScriptHost;
  blobs: Blobs;
  signal: AbortSignal;
  /** Follows each call at once, ahead of the event that will record the change. */
  state: JsonObject;
  /** The session so far. */
  entries: readonly Entry[];
  /** The notes of the calls of the reply that is being answered. */
  runningCalls(): CallNotes[];
  /** Asked before each call, with the tool if it is on offer. A result takes the place of running it. */
  standIn?(asked: FunctionCall, tool: Tool | undefined, call: Call): JsonObject | undefined;
}

export interface Call {
  turn: Turn;
  /** The tool fills these in. */
  notes: CallNotes;
  /** Settles when the calls before this one in the same reply are done. */
  earlier: Promise<unknown>;
  onOutput(stream: 'stdout' | 'stderr', text: string): void;
}

export interface Tool {
  /** Without the prefix. */
  declaration: ToolDeclaration;
  /** It acts outside the sandbox, so a replay never runs it. */
  outside?: boolean;
  /** Any change of state comes before the first `await`, so that parallel calls act in their order. */
  run(args: JsonObject, call: Call): JsonObject | Promise<JsonObject>;
}

type ToolErrorCode =
  | 'INVALID_ARGUMENTS'
  | 'SKILL_NOT_ACTIVE'
  | 'SKILL_NOT_FOUND'
  | 'REGISTRY_ERROR'
  | 'INVALID_RESOURCE_PATH'
  | `${'RESOURCE' | 'SCRIPT'}_NOT_FOUND${'' | '_FATAL'}`
  | 'UNSUPPORTED_SCRIPT_TYPE'
  | 'EXECUTION_ERROR';

/** Becomes the call's result, and the turn goes on. */
export class ToolError extends Error {
  constructor(
    readonly code: ToolErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** The notes of every call of the session so far, the ones under way included. */
export function pastCalls(turn: Turn): CallNotes[] {
  return [...callNotesOf(turn.entries), ...turn.runningCalls()];
}

export function setState({ turn, notes }: Call, key: string, value: unknown): void {
  turn.state = { ...turn.state, [key]: value };
  if (!key.startsWith('temp:')) notes.stateDelta = { ...notes.stateDelta, [key]: value };
}

export function warn({ notes }: Call, warning: string): void {
  notes.warnings = [...(notes.warnings ?? []), warning];
}
