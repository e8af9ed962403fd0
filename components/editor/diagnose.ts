import type { SkillView, WorkspaceView } from '@/lib/server/api';
import { checkDefinition } from '@/lib/skills/define-skill';
import type { Diagnostic } from '@/lib/skills/diagnostic';
import { baseName, findSkillFile, pathBelow } from '@/lib/skills/paths';
import { readSkill } from '@/lib/skills/read-skill';
import type { Skill } from '@/lib/skills/skill';
import { inlinePlaces } from '@/lib/workspace/edit/inline-places';
import { ownerOf } from '@/lib/workspace/edit/owner';
import { encodeText, type TextFormat } from '@/lib/workspace/edit/text-format';
import { contextOf, readConfig } from '@/lib/workspace/read-config';
import { configPathOf } from './open-path';

const PLAIN_UTF8: TextFormat = { encoding: 'utf-8', hasByteOrderMark: false, valid: true };

/** What is known about the text in the editor. */
export interface Analysis {
  kind: 'skill' | 'config' | 'other';
  owner?: SkillView;
  /** The worst first. */
  diagnostics: Diagnostic[];
  /** The skill as the agent would get it, for a SKILL.md that can be read. */
  skill?: Skill;
}

const RANK = { error: 0, warning: 1, info: 2 };

/** Runs the agent's own parser on text that need not be saved yet. What takes other files to see comes from the server. */
export function analyse(
  workspace: WorkspaceView,
  path: string,
  text: string | undefined,
  format = PLAIN_UTF8,
): Analysis {
  const owner = ownerOf(workspace.skills, path);
  const stored = owner?.diagnostics.filter(({ file }) => pathBelow(owner.id, file) === path) ?? [];
  const main = owner && findSkillFile(owner.files);
  let analysis: Analysis = { kind: 'other', owner, diagnostics: stored };
  if (text !== undefined && path === configPathOf(workspace)) {
    analysis = { kind: 'config', diagnostics: checkConfig(workspace, path, text) };
  } else if (text !== undefined && format.valid && main && pathBelow(owner.id, main) === path) {
    const folderName = baseName(owner.id === '.' ? workspace.folder.replaceAll('\\', '/') : owner.id);
    const bytes = encodeText(text, format);
    const read = (file: string): Uint8Array | undefined => (file === main ? bytes : undefined);
    const { report, skill } = readSkill({ folderName, files: owner.files, read }, workspace.context);
    const own = report.diagnostics.filter(({ file }) => file === main);
    analysis = {
      kind: 'skill',
      owner,
      skill,
      diagnostics: [...stored.filter(({ code }) => code === 'name-taken'), ...own],
    };
  }
  analysis.diagnostics.sort((a, b) => RANK[a.severity] - RANK[b.severity] || a.line - b.line);
  return analysis;
}

function checkConfig(workspace: WorkspaceView, path: string, text: string): Diagnostic[] {
  const { config, problems } = readConfig(text, path);
  if (problems.length > 0) return problems;
  const inline = (config.skills ?? []).flatMap((entry, index) => {
    if (typeof entry === 'string') return [];
    const placeOf = inlinePlaces(text, index);
    return checkDefinition(entry, contextOf(config)).report.diagnostics.map(
      // Its fixes are edits to a SKILL.md, which an inline skill does not have.
      (each): Diagnostic => ({ ...each, ...placeOf(each.file, each), file: path, fixes: undefined }),
    );
  });
  const onFiles = workspace.problems.filter(
    ({ file, code }) => file === path && !/^config-(?:yaml|value|unknown-key|broken-skill)$/.test(code),
  );
  return [...onFiles, ...inline];
}
