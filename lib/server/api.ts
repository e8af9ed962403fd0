// The JSON that the routes under /api send. The workbench imports these types.

import type { ProviderStatus } from '../models/catalogue';
import type { Activity, ChatNews } from '../sessions/chat';
import type { Diagnostic, SkillReport } from '../skills/diagnostic';
import type { SkillContext } from '../skills/skill';
import type { JsonObject } from '../trace/event';
import type { Entry } from '../trace/notes';
import type { Origin } from './steer-api';

export type { Activity };

/** The body of every failed request, as in ADK. */
export interface Failure {
  detail: string;
}

export interface Status {
  version: string;
  /** The first is the one that the server was started on. */
  workspaces: { name: string; folder: string }[];
  sandbox: { kind: 'os' | 'wasm' | 'local'; label: string; note?: string };
  model: string;
  providers: ProviderStatus[];
}

export interface SkillView extends SkillReport {
  /** Its folder, relative to the workspace; `agent.yaml#<n>` for an inline skill. Unique in the workspace. */
  id: string;
  source: 'folder' | 'inline' | 'registry';
  /** `unlisted`: left out of `skills` in agent.yaml. `shadowed`: an earlier skill has its name. */
  standing: 'offered' | 'off' | 'unlisted' | 'shadowed' | 'broken';
}

export interface WorkspaceView {
  name: string;
  folder: string;
  agentName: string;
  toolPrefix?: string;
  /** agent.yaml as it is spelled on disk, if there is one. */
  configFile?: string;
  context: SkillContext;
  /** Mistakes in agent.yaml and in the folder itself. While one is an error, no turn can start. */
  problems: Diagnostic[];
  skills: SkillView[];
  fileCount: number;
  suggestedPrompts: string[];
  /** The `state` of agent.yaml. */
  configuredState: JsonObject;
  /** What new chats start from: the person's own version, else `configuredState`. */
  initialState: JsonObject;
}

/** The answer to `?since=<revision>`. A number stands for the skill at that index in the earlier view. */
export interface WorkspaceUpdate extends Omit<WorkspaceView, 'skills'> {
  revision: string;
  skills: (SkillView | number)[];
}

export interface WorkspacePreferences {
  disabledSkills?: string[];
  /** Null goes back to the state in agent.yaml. */
  initialState?: JsonObject | null;
}

export interface ContextEstimate {
  /** Tokens, if every offered skill's body and text files were in the prompt. */
  everything: number;
}

export interface ChatSummary {
  id: string;
  userId: string;
  /** The person's own title, else the start of the first prompt; empty before that. */
  title: string;
  /** Seconds since the epoch. */
  updatedAt: number;
  eventCount: number;
  origin?: Origin;
}

export interface ChatView extends ChatSummary {
  initialState: JsonObject;
  entries: Entry[];
  activity: Activity;
}

/** One message of the `live` event stream. */
export type LiveMessage =
  /** Files or preferences changed. */
  | { type: 'workspace' }
  /** The model or a key changed. */
  | { type: 'status' }
  /** A chat was made, renamed, deleted or finished a turn. */
  | { type: 'chats' }
  /** A test came, went, or was replayed. */
  | { type: 'tests' }
  /** A trigger test or an eval started, got a result or ended. */
  | { type: 'evals' }
  /** The rest are about the watched chat. */
  | ChatNews
  | { type: 'deleted' };
