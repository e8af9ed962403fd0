import { isMap, isScalar } from 'yaml';
import { homeOf } from '../../evals/suite-files';
import { folderNameFor, isValidName, LONGEST_NAME } from '../../skills/names';
import { findSkillFile, parentOf, pathBelow } from '../../skills/paths';
import { applyEdits } from '../../skills/positions';
import { readSkill } from '../../skills/read-skill';
import { cite } from '../../skills/text';
import { writeText } from '../../skills/yaml/write';
import { UserError } from '../../user-error';
import { destinationOf } from '../import/destination';
import type { WorkspaceSkill } from '../line-up';
import type { Workspace } from '../workspace';
import { move } from './move';
import { inlineIndexOf } from './owner';
import { exists, placeOf } from './places';
import { addToList, rewriteConfig, rewriteText, updateList } from './rewrite';
import { setValue } from './set-value';
import { filesFromTemplate, type TemplateId } from './templates';
import type { Transaction } from './transaction';

export function requireSkill({ skills }: Workspace, id: string): WorkspaceSkill {
  const skill = skills.find((each) => each.id === id);
  if (skill) return skill;
  throw new UserError('not_found', `The workspace has no skill ${cite(id)}.`);
}

/** Returns the path of its SKILL.md. */
export function createSkill(
  transaction: Transaction,
  workspace: Workspace,
  { name, description, template }: { name: string; description: string; template: TemplateId },
): string {
  requireFreeName(workspace, name);
  if (!description.trim()) throw new UserError('invalid', 'Say what the skill does, and when to use it.');
  const folder = pathBelow(destinationOf(workspace).parent, folderNameFor(name));
  if (exists(placeOf(workspace.root, folder))) throw new UserError('conflict', `The folder ${folder} already exists.`);
  for (const [file, text] of Object.entries(filesFromTemplate(template, name, description)))
    transaction.create(`${folder}/${file}`, text, file.startsWith('scripts/') ? 0o777 : 0o666);
  addToList(transaction, workspace, folder);
  return `${folder}/SKILL.md`;
}

/** The name, the folder, and what agent.yaml says about either. */
export function renameSkill(transaction: Transaction, workspace: Workspace, skill: WorkspaceSkill, name: string): void {
  const { id, report } = skill;
  requireFreeName(workspace, name, skill);
  const index = inlineIndexOf(id);
  if (index !== undefined) {
    rewriteConfig(transaction, workspace, (document) => setValue(document, ['skills', index, 'name'], name));
    const [evals, renamed] = [homeOf(skill), homeOf({ ...skill, report: { ...report, name } })];
    if (evals !== renamed && exists(placeOf(workspace.root, evals))) transaction.move(evals, renamed);
  } else {
    rewriteText(transaction, pathBelow(id, findSkillFile(report.files) ?? 'SKILL.md'), (text) => withName(text, name));
    const folder = pathBelow(parentOf(id), folderNameFor(name));
    if (id !== '.' && folder !== id) move(transaction, workspace, id, folder);
  }
  if (!Object.hasOwn(workspace.config.toolset.lifecycle?.skill_overrides ?? {}, report.name ?? '')) return;
  rewriteConfig(transaction, workspace, (document) => {
    const overrides = document.getIn(['toolset', 'lifecycle', 'skill_overrides'], true);
    for (const { key } of isMap(overrides) ? overrides.items : [])
      if (isScalar(key) && key.value === report.name) key.value = name;
  });
}

export function deleteSkill(transaction: Transaction, workspace: Workspace, { id }: WorkspaceSkill): void {
  const index = inlineIndexOf(id);
  if (id === '.') throw new UserError('forbidden', 'This skill is the workspace itself, so it cannot be deleted here.');
  if (index === undefined) {
    transaction.remove(id);
    updateList(transaction, workspace, id);
  } else rewriteConfig(transaction, workspace, (document) => setValue(document, ['skills', index], undefined));
}

function withName(text: string, name: string): string {
  const read = (): Uint8Array => new TextEncoder().encode(text);
  const { nameRange } = readSkill({ folderName: undefined, files: ['SKILL.md'], read });
  if (nameRange) return applyEdits(text, [{ ...nameRange, text: writeText(name) }]);
  throw new UserError('invalid', 'The skill has no name that can be read. Mend its frontmatter first.');
}

function requireFreeName({ skills, config }: Workspace, name: string, own?: WorkspaceSkill): void {
  const isSnakeCase = config.toolset.snake_case_names && !name.includes('-') && isValidName(name.replaceAll('_', '-'));
  if (!isValidName(name) && !isSnakeCase) {
    const rule = `Use up to ${LONGEST_NAME} lower-case letters, digits and single inner hyphens.`;
    throw new UserError('invalid', `${cite(name)} cannot name a skill. ${rule}`);
  }
  if (skills.some((skill) => skill !== own && skill.report.name === name))
    throw new UserError('conflict', `There is already a skill named ${name}.`);
}
