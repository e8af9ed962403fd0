import type { SkillReport } from '../../skills/diagnostic';

export type ImportSource =
  /** The text of a SKILL.md. */
  | { text: string }
  /** A GitHub address, `owner/repository`, or a `gs://` prefix. `ref` and `folder` override a GitHub address's own. */
  | { address: string; ref?: string; folder?: string };

export interface ImportProgress {
  step: 'listing' | 'downloading' | 'unpacking' | 'checking' | 'writing';
  done: number;
  /** Absent while it is not known. */
  total?: number;
  unit: 'files' | 'bytes' | 'skills';
}

/** The verdicts are those that it will have once imported, in a folder of its own name. */
export interface PlannedSkill extends SkillReport {
  /** Unique in the plan. */
  id: string;
  /** Where it lies in what was brought. */
  path: string;
  /** The name of the folder that it will get. */
  folder: string;
  bytes: number;
  /** The `id` of a skill whose folder holds this one. If that is imported, this one comes with it. */
  within?: string;
  clash?: Clash;
}

export interface Clash {
  /** `skill`: one in the workspace has its name. `folder`: its folder is taken. `import`: an earlier one here has its name. */
  with: 'skill' | 'folder' | 'import';
  /** Where the other one lies. */
  path: string;
  /** The choices that can be made. An inline skill, for one, cannot be replaced. */
  choices: ClashChoice[];
  /** The name that it gets with `keep-both`, which is also written into its SKILL.md. */
  otherName: string;
  /** The workspace's skill has the same files, byte for byte. */
  identical: boolean;
}

export type ClashChoice = 'replace' | 'keep-both' | 'skip';

export interface ImportedSkill {
  id: string;
  outcome: 'added' | 'replaced' | 'renamed' | 'skipped';
  name: string | null;
  /** Its folder in the workspace, which is its `SkillView.id`. Absent if it was skipped. */
  folder?: string;
  /** Where a copy of the skill that it replaced is kept. */
  keptAt?: string;
}

/** A skill that clashes needs `onClash`; without a clash it has no effect. */
export interface SkillChoice {
  id: string;
  onClash?: ClashChoice;
}
