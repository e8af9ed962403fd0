import { findSkillFile, pathBelow } from '../../skills/paths';
import { readFrontmatter } from '../../skills/read-frontmatter';
import { countCodePoints, decodeText } from '../../skills/text';
import { writeText } from '../../skills/yaml/write';
import { UserError } from '../../user-error';
import { editYaml } from '../../workspace/edit/edit-yaml';
import { inlineIndexOf } from '../../workspace/edit/owner';
import { setValue } from '../../workspace/edit/set-value';
import type { WorkspaceSkill } from '../../workspace/line-up';
import type { Workspace } from '../../workspace/workspace';
import { requireFile } from '../suite-files';
import { MAX_DESCRIPTION } from './rewrite-report';

/** The key's line, and the lines that continue its value. Unlike a parser, this finds a value that needs quoting. */
const DESCRIPTION_FIELD = /^["']?description["']?[ \t]*:.*(?:\n+[ \t]+.*)*/m;

/** The file that holds a skill's description, with that one value replaced. Nothing is written. */
export function withDescription(
  workspace: Workspace,
  { id, report }: WorkspaceSkill,
  description: string,
): { file: string; text: string } {
  if (!description.trim() || countCodePoints(description) > MAX_DESCRIPTION)
    throw new UserError('invalid', 'A description must have from 1 to 1,024 characters.');
  const index = inlineIndexOf(id);
  const isInline = index !== undefined;
  const file = isInline ? (workspace.configFile ?? '') : pathBelow(id, findSkillFile(report.files) ?? '');
  const old = decodeText(requireFile(workspace, file)).text;
  const text = isInline
    ? editYaml(old, (document) => setValue(document, ['skills', index, 'description'], description))
    : inSkillFile(old, description);
  if (text !== undefined) return { file, text };
  throw new UserError(
    'invalid',
    `The description in ${file} is written in a way that cannot be replaced safely. Edit the file.`,
  );
}

function inSkillFile(text: string, description: string): string | undefined {
  const changed = text.replace(DESCRIPTION_FIELD, () => `description: ${writeText(description)}`);
  const [before, after] = [text, changed].map((each) => readFrontmatter(each, undefined, {}).frontmatter);
  return JSON.stringify({ ...before, description }) === JSON.stringify(after) ? changed : undefined;
}
