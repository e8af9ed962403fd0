import { join } from 'node:path';
import { type ReplayOptions, replay } from '../../evals/goldens/replay';
import { mayFail } from '../../evals/goldens/result';
import { stageOf } from '../../evals/goldens/stage';
import { readTestFile, TESTS_FOLDER, testsOf } from '../../evals/goldens/test-file';
import { isPrivateFile } from '../../private-file';
import { checkDefinition } from '../../skills/define-skill';
import type { Diagnostic } from '../../skills/diagnostic';
import { findSkillFile } from '../../skills/paths';
import { formatTrace } from '../../trace/golden';
import { agentOf } from '../agent-of';
import { filesFor } from '../config-tools';
import { readWorkspaceFile } from '../folder-tree';
import type { WorkspaceSkill } from '../line-up';
import { contextOf } from '../read-config';
import { readSkillFile, type Workspace } from '../workspace';
import { agentSource, toolScriptPath } from './adk-agent';
import { asAdkReplays, whyAdkFails } from './adk-golden';
import { belongs } from './pack-skill';

interface AdkProject {
  files: Map<string, string | Uint8Array>;
  /** What did not carry over as it is, a sentence each. */
  losses: string[];
}

/** A project that `adk web`, `adk run` and `adk test` take. The goldens are replayed, to tell which ADK can pass. */
export async function adkProjectOf(workspace: Workspace, options: ReplayOptions): Promise<AdkProject> {
  agentOf(workspace);
  const project: AdkProject = { files: new Map([['__init__.py', 'from . import agent\n']]), losses: [] };
  const carried = workspace.skills.filter((skill) => addSkill(project, workspace, skill));
  const namesOf = (inRegistry: boolean): string[] =>
    carried.flatMap(({ source, skill }) =>
      skill && (source === 'registry') === inRegistry ? skill.frontmatter.name : [],
    );
  project.files.set('agent.py', agentSource(workspace.config, namesOf(false), namesOf(true)));

  const { root, config } = workspace;
  for (const { name, script } of config.additional_tools) {
    if (!script) continue;
    if (!readWorkspaceFile(root, script))
      project.losses.push(`The tool ${name} will fail: there is no file ${script}.`);
    else for (const [path, bytes] of filesFor(root, script)) project.files.set(toolScriptPath(path), bytes);
  }
  if (config.toolset.javascript) project.losses.push('toolset.javascript is left out: ADK runs only Python and bash.');
  if (config.environment_tools) {
    project.losses.push(
      "environment_tools is left out: ADK's EnvironmentToolset would give the model a shell with all your rights.",
    );
  }
  for (const { name } of config.mcp_servers)
    project.losses.push(`The MCP server ${name} is left out. Add it as an McpToolset.`);
  if (config.suggested_prompts?.length) project.losses.push('suggested_prompts is left out: ADK has no such setting.');
  if ([...project.files.keys()].some((path) => /^tools\/|\/scripts\//.test(path))) {
    project.losses.push('The sandbox stays behind: ADK runs these scripts with all your rights.');
  }

  const lost = workspace.skills.filter((skill) => skill.standing === 'offered' && !carried.includes(skill));
  await addTests(
    project,
    workspace,
    lost.map(({ report }) => report.name ?? ''),
    options,
  );
  return project;
}

function adkRefusal(diagnostics: readonly Diagnostic[]): string | undefined {
  // The export gives each skill the folder and the file name that ADK wants.
  const mended = ['name-folder-mismatch', 'skill-file-name'];
  return diagnostics.find(({ refusedBy, code }) => refusedBy?.includes('adk') && !mended.includes(code))?.message;
}

/** Returns whether ADK can be given the skill. */
function addSkill(
  { files, losses }: AdkProject,
  workspace: Workspace,
  { id, skill, standing, source, report }: WorkspaceSkill,
): boolean {
  if (!skill || standing !== 'offered') {
    const why = {
      broken: 'it has an error',
      shadowed: 'another skill has its name',
      unlisted: 'agent.yaml does not list it',
    };
    losses.push(`${id} is left out: ${standing === 'offered' ? why.broken : why[standing]}.`);
    return false;
  }
  const { name } = skill.frontmatter;
  const main = findSkillFile(report.files) ?? 'SKILL.md';
  let text = readSkillFile(workspace, id, main);
  const refusal = adkRefusal(report.diagnostics);
  if (refusal) {
    const fields = Object.entries(skill.frontmatter).filter(([, value]) => value !== null);
    const rewritten = checkDefinition(
      { ...Object.fromEntries(fields), instructions: skill.instructions },
      contextOf(workspace.config),
    );
    const mended = adkRefusal(rewritten.report.diagnostics) ? undefined : rewritten.files.get('SKILL.md');
    losses.push(
      `${mended ? `The SKILL.md of ${name} is written anew` : `${name} is left out`}, since ADK would refuse it. ${refusal}`,
    );
    if (!mended) return false;
    text = mended;
  }
  const folder = `${source === 'registry' ? 'registry' : 'skills'}/${name}`;
  files.set(`${folder}/SKILL.md`, text);
  // A skill at the top of the workspace has the workspace's own files around it.
  const isExtra = (path: string): boolean => id !== '.' && path !== main && belongs(path, 'zip');
  for (const path of [...skill.resourcePaths, ...report.files.filter(isExtra)]) {
    files.set(`${folder}/${path}`, readSkillFile(workspace, id, path));
    if (isPrivateFile(path))
      losses.push(`${folder}/${path} may hold keys. It is a resource, so it was copied: do not pass it on.`);
  }
  return true;
}

async function addTests(
  { files, losses }: AdkProject,
  workspace: Workspace,
  lostSkills: string[],
  options: ReplayOptions,
): Promise<void> {
  const stage = stageOf(workspace);
  for (const file of testsOf(workspace.root)) {
    const {
      recordings: [recording],
      problem,
    } = readTestFile(join(workspace.root, TESTS_FOLDER, file), file);
    if (!recording || recording.format === 'evalset') {
      losses.push(`${problem ?? `${file} is an evalset, which adk test does not run.`} It is left out.`);
      continue;
    }
    // ADK starts every test from the agent's own state, with every skill on.
    const entries = recording.entries.map(({ event, notes }) => ({
      event,
      notes: { ...notes, turn: notes.turn && { ...notes.turn, disabledSkills: undefined } },
    }));
    const replayed = await replay({ ...recording, entries, initialState: undefined }, stage, options);
    const reason = whyAdkFails(recording, replayed, lostSkills);
    const stem = file.slice(0, -'.json'.length);
    const name = reason && !mayFail(file) ? `${stem}_xfail.json` : `${stem}.json`;
    if (reason) losses.push(`${file} is written as ${name}: ${reason}.`);
    const written = replayed.result.status === 'passed' ? asAdkReplays(recording, replayed) : recording.entries;
    files.set(`${TESTS_FOLDER}/${name}`, formatTrace(written, recording.initialState));
  }
}
