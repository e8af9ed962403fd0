/** As `load_skill` returns it. Every value can be written as JSON. */
export interface Frontmatter {
  name: string;
  description: string;
  license: string | null;
  compatibility: string | null;
  allowed_tools: string | null;
  metadata: Record<string, unknown>;
  [key: string]: unknown;
}

/** A skill as the agent uses it. */
export interface Skill {
  frontmatter: Frontmatter;
  /** The body of SKILL.md, trimmed, before state is filled in. */
  instructions: string;
  /** The paths that ADK serves, each under references/, assets/ or scripts/, in code-point order per folder. */
  resourcePaths: readonly string[];
  /** Text for valid UTF-8, else the bytes; undefined for a path that is not in `resourcePaths`. */
  readResource(path: string): string | Uint8Array | undefined;
  /** All its files, also those that ADK does not serve. */
  folder?: { files: readonly string[]; read(path: string): Uint8Array | undefined };
}

export const RESOURCE_FOLDERS = ['references', 'assets', 'scripts'] as const;

/** What the workspace around a skill knows. A check that needs a part which is left out is skipped. */
export interface SkillContext {
  snakeCaseNames?: boolean;
  /** The additional tools that are defined. */
  toolNames?: readonly string[];
  stateKeys?: readonly string[];
}
