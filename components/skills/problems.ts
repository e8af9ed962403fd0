import type { SkillView, WorkspaceView } from '@/lib/server/api';
import type { Diagnostic } from '@/lib/skills/diagnostic';

export interface Problem extends Diagnostic {
  /** Absent for a problem of the workspace itself. */
  skill?: SkillView;
}

/** Errors, then warnings. Mere advice is left to the editor. */
export function serious<Each extends Diagnostic>(diagnostics: Each[]): Each[] {
  return ['error', 'warning'].flatMap((level) => diagnostics.filter(({ severity }) => severity === level));
}

export function problemsOf({ problems, skills }: WorkspaceView): Problem[] {
  return serious([...problems, ...skills.flatMap((skill) => skill.diagnostics.map((each) => ({ ...each, skill })))]);
}
