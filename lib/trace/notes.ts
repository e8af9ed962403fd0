import type { AdkEvent, JsonObject } from './event';
import type { Need } from './need';

/** An event, and beside it what ADK's format has no place for. Events made elsewhere have empty notes. */
export interface Entry {
  event: AdkEvent;
  notes: Notes;
}

export interface Notes {
  /** On a prompt. */
  turn?: TurnNotes;
  /** On whatever came of a model call: a reply, or an error. */
  request?: RequestNotes;
  /** On a reply that was read from a trace, which keeps only this of its request. */
  fingerprint?: string;
  /** On a call that the person forced, and no model made. */
  forced?: boolean;
  providerData?: JsonObject;
  /** On the end of a turn that was cut short: what the model had written by then. */
  unfinishedText?: string;
  /** On results, by call id. */
  calls?: Record<string, CallNotes>;
}

interface TurnNotes {
  /** The model that was asked for. The one that answered is each reply's `modelVersion`. */
  model: string;
  disabledSkills?: string[];
  toolPrefix?: string;
}

/** With the events before it, this is enough to rebuild a request. */
export interface RequestNotes {
  /** The hash of the stored `RequestHead`. */
  head: string;
  toolNames: string[];
  /** Skills whose `load_skill` results were replaced, because they were not active. */
  hiddenSkills?: string[];
  /** Placeholders in the agent's instruction that had no value, and stayed as they were. */
  missingState?: string[];
  /** Estimates for the head. `system` leaves out a catalogue that stands in the instruction. */
  headTokens: { system: number; catalogue: number; tools: number };
  durationMs: number;
}

export interface CallNotes {
  durationMs: number;
  /** What this call alone changed; the event has the sum of its calls. */
  stateDelta?: JsonObject;
  /** The tool was not on offer, so the result is the loop's own. */
  notOffered?: boolean;
  /** The person wrote the result, in a fork. */
  edited?: boolean;
  /** In a replay: what could not run, so that the recorded result was used. */
  standIn?: string;
  /** It used an MCP server, the network or a secret, which a replay does not have. */
  outside?: boolean;
  /** What it was found to lack. */
  needs?: Need[];
  toolsGained?: string[];
  toolsLost?: string[];
  /** The content hash of the skill that the call used. */
  skillVersion?: string;
  /** For the author; the model is not told. */
  warnings?: string[];
  script?: ScriptNotes;
  /** Files that a script made or changed. */
  files?: StoredFile[];
  /** Paths that a script removed, and empty folders that it made. */
  removedPaths?: string[];
  newFolders?: string[];
  /** The lasting folder that took these changes: a skill's with the `environment` executor, or `CHAT_FOLDER`. */
  folderOf?: string;
  /** A binary resource, which goes to the model in the next request only. */
  attachment?: StoredFile;
}

export interface ScriptNotes {
  command: string[];
  sandbox: string;
  /** Absent if it had none. */
  network?: 'used' | 'unused';
  exitCode: number;
  /** The cap that ended the script, if one did. */
  endedBy?: 'time' | 'memory' | 'disk' | 'output' | 'stop';
  /** Each stream as printed; left out where the model was sent the same text. */
  stdout?: string;
  stderr?: string;
}

export interface StoredFile {
  path: string;
  size: number;
  /** The SHA-256 under which the bytes are stored. */
  hash: string;
  /** Set if it was saved as an artifact. */
  version?: number;
}

/** Keeps bytes under their SHA-256, for as long as the session. */
export interface Blobs {
  put(bytes: Uint8Array): string;
  get(hash: string): Uint8Array | undefined;
}
