// The JSON of the routes about what a workspace is granted, and about scripts that are run by themselves.
import type { Ecosystem } from '../dependencies/specs';
import type { Part } from '../trace/event';
import type { Need } from '../trace/need';
import type { Step } from '../trace/step';

export interface AccessView {
  network: boolean;
  /** Names only: no value ever leaves the server. */
  secrets: string[];
  /** Those in agent.yaml. `approval` is the exact command or address. */
  servers: { name: string; approval: string; approved: boolean }[];
  suspended: boolean;
  packages: Record<Ecosystem, string[]>;
  install: InstallView | null;
}

/** The install under way, or the last one if it failed. */
export interface InstallView {
  names: string[];
  /** The end of what the installer has printed. */
  output: string;
  failure?: string;
}

export type AccessChange =
  | { kind: 'network'; on: boolean }
  /** Without a value, it is forgotten. */
  | { kind: 'secret'; name: string; value?: string }
  | { kind: 'server'; approval: string; on: boolean }
  | { kind: 'remove-packages'; ecosystem: Ecosystem }
  | { kind: 'confirm' };

export interface NeedsQuery {
  /** Without them, every skill that is offered. */
  skills?: string[];
  /** What runs have shown. */
  shown: Need[];
}

export interface ScriptRunOrder {
  /** A skill's name and its file, with `line` as the arguments. Without them, `line` is a whole command. */
  script?: { skill: string; file: string };
  line: string;
  attachments: Part[];
  /** The chat whose files it gets, as they were before the entry at `before`. */
  chat?: { userId: string; id: string; before?: number };
}

export interface ScriptRunView {
  /** Its files lie below `script-runs/<id>`. */
  id: string;
  step: Step;
}
