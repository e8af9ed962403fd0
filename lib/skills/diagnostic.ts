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
  /** Where the range ends, exclusive. */
  endLine?: number;
  endColumn?: number;
  /** The tools that refuse the skill because of this. */
  refusedBy?: Judge[];
  /** Alternatives, the best first. */
  fixes?: QuickFix[];
}

/** `spec` is the specification's validator, skills-ref. */
export type Judge = 'spec' | 'adk';

export interface Range {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** A newline in `text` stands for the file's own line end. */
export interface TextEdit extends Range {
  text: string;
}

/** Paths are relative to the skill's folder. */
export type FileAction =
  | { kind: 'create-file'; path: string }
  | { kind: 'rename-file'; from: string; to: string }
  | { kind: 'rename-folder'; to: string }
  /** Reads the file as `encoding`, and writes it as UTF-8 with no byte-order mark. */
  | { kind: 'save-as-utf8'; path: string; encoding: string };

/** Has either `edits`, to the diagnostic's file, or an `action`. */
export interface QuickFix {
  title: string;
  /** It keeps what the author meant, so it can be applied without a look. */
  safe: boolean;
  edits?: TextEdit[];
  action?: FileAction;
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
