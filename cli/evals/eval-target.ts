import { existsSync } from 'node:fs';
import path from 'node:path';
import { skillUnderTest } from '@/lib/evals/rig';
import { testedVersion } from '@/lib/evals/tested-skill';
import { UserError } from '@/lib/user-error';
import { readSkillFolder } from '@/lib/workspace/find-skills';
import type { WorkspaceSkill } from '@/lib/workspace/line-up';
import { CONFIG_FILE, contextOf } from '@/lib/workspace/read-config';
import { readWorkspace, type Workspace } from '@/lib/workspace/workspace';
import { workspaceRoot } from '@/lib/workspace/workspace-root';
import { note } from '../terminal';
import type { EvalSession } from './eval-session';

/** How far above a skill its agent.yaml is looked for. */
const LEVELS_UP = ['..', '../..', '../../..'];

/** The skill in a folder, and the workspace that gives it its neighbours, tools and state. */
export function findSkillToTest(
  folder: string,
  options: { workspace?: string; skill?: string },
): { workspace: Workspace; skill: string } {
  const home = workspaceRoot(folder);
  if (options.skill) return { workspace: readWorkspace(home), skill: options.skill };
  const entryIn = ({ root, skills }: Workspace): WorkspaceSkill | undefined =>
    skills.find(({ id }) => path.join(root, id) === home);
  const workspace = options.workspace
    ? readWorkspace(workspaceRoot(options.workspace))
    : (LEVELS_UP.map((up) => path.resolve(home, up))
        .filter((above) => existsSync(path.join(above, CONFIG_FILE)))
        .map((above) => readWorkspace(above))
        .find((each) => entryIn(each)?.standing === 'offered') ?? readWorkspace(home));

  const entry = entryIn(workspace);
  if (!entry) {
    const why = options.workspace
      ? `is no skill of ${options.workspace}`
      : 'has no SKILL.md. For a skill in a workspace, add --skill';
    throw new UserError('not_found', `${folder} ${why}.`);
  }
  const { name, diagnostics } = entry.report;
  if (!name || entry.standing === 'broken' || entry.standing === 'shadowed') {
    const cause = diagnostics.find(({ severity }) => severity === 'error') ?? diagnostics[0];
    throw new UserError('invalid', `${folder} cannot be run. ${cause?.message ?? ''}`);
  }
  if (workspace.root !== home && !options.workspace) note(`Using the workspace ${workspace.root}.`);
  return { workspace, skill: name };
}

/** The kept version that `--against` names. A folder's skill is kept first. */
export function baselineVersion(against: string, name: string, { lab, rig }: EvalSession): string {
  const current = testedVersion(skillUnderTest(rig, name));
  const earlier = lab.versions.list(name).filter(({ version }) => version !== current);
  const kept =
    against === 'previous'
      ? earlier[0]
      : earlier.find(({ version }) => against.length >= 7 && version.startsWith(against));
  if (kept) return kept.version;
  if (!existsSync(against)) {
    const known = earlier.map(({ version }) => version.slice(0, 7)).join(', ') || 'none';
    throw new UserError(
      'not_found',
      `--against ${against} is no folder and no earlier version of ${name}. Tested so far: ${known}.`,
    );
  }
  const { skill, report } = readSkillFolder(workspaceRoot(against), '.', contextOf(rig.workspace.config));
  if (skill?.frontmatter.name === name) return lab.versions.keep(skill);
  const cause = skill
    ? `Its name is ${skill.frontmatter.name}.`
    : report.diagnostics.find(({ severity }) => severity === 'error')?.message;
  throw new UserError('invalid', `${against} is no version of ${name}. ${cause ?? ''}`);
}
