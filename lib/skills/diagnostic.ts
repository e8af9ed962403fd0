export type Severity = 'error' | 'warning' | 'info';

/** Lines and columns count from 1. */
export interface Diagnostic {
  code: string;
  severity: Severity;
  message: string;
  /** Relative to the skill's folder, or to the workspace for agent.yaml. */
  file: string;
  line: number;
  column: number;
}

/** What reading one skill found. */
export interface SkillReport {
  name: string | null;
  description: string | null;
  /** The playground can offer it to the model. */
  usable: boolean;
  /** The specification's validator accepts it. */
  spec: boolean;
  /** ADK loads it. */
  adk: boolean;
  files: string[];
  diagnostics: Diagnostic[];
}
