import { editEvalsFile } from '../evals/graded/evals-file';
import { readWorkspaceSuite } from '../evals/graded/read-suite';
import { changedElsewhere } from '../evals/json-document';
import { entryNamed, skillUnderTest } from '../evals/rig';
import { sum } from '../evals/statistics';
import { sharedEvalsets, suiteFilesOf } from '../evals/suite-files';
import { testedVersion } from '../evals/tested-skill';
import { withDescription } from '../evals/triggers/set-description';
import { editTriggerSet, readTriggerSet } from '../evals/triggers/trigger-set';
import type { VersionStore } from '../evals/version-store';
import { isUserError } from '../user-error';
import { readWorkspaceFile } from '../workspace/folder-tree';
import type { Workspace } from '../workspace/workspace';
import type { App } from './app';
import type { EvalsOverview, SuiteEdit, SuiteView } from './evals-api';

/** The trigger sets and eval files of one workspace, as the workbench reads and edits them. */
export class Suites {
  constructor(
    private readonly app: App,
    private readonly versions: VersionStore,
  ) {}

  overview(): EvalsOverview {
    const workspace = this.app.workspace.current();
    const suites = this.app.view().skills.flatMap(({ name, standing }) => {
      if (!name || standing === 'shadowed' || standing === 'broken') return [];
      const { triggerSet, graded } = readFiles(workspace, name, []);
      return {
        skill: name,
        prompts: triggerSet.queries.length,
        cases: sum(graded.map(({ cases }) => cases.length)),
        isOffered: standing === 'offered',
        hasProblem: [triggerSet, ...graded].some(({ problem }) => problem),
      };
    });
    return { suites, listsFirst: listsFirst(workspace) };
  }

  view(name: string): SuiteView {
    const workspace = this.app.workspace.current();
    const { skill, report } = entryNamed(workspace, name);
    const version = skill && testedVersion(skill);
    const { problem } = orProblem({}, () => skillUnderTest({ workspace, agent: this.app.agent() }, name) && {});
    return {
      skill: name,
      description: report.description ?? '',
      version,
      problem,
      listsFirst: listsFirst(workspace),
      ...readFiles(workspace, name, sharedEvalsets(workspace)),
      earlierVersions: this.versions.list(name).filter((kept) => kept.version !== version),
    };
  }

  async edit(name: string, edit: SuiteEdit): Promise<SuiteView> {
    const files = await this.app.files();
    const { file, text } = changedFile(this.app.workspace.current(), name, edit);
    files.save(file, { text, base: files.view(file)?.version ?? null });
    return this.view(name);
  }
}

function changedFile(workspace: Workspace, name: string, edit: SuiteEdit): { file: string; text: string } {
  const entry = entryNamed(workspace, name);
  if ('description' in edit) {
    if (entry.report.description !== edit.was) throw changedElsewhere('The description');
    return withDescription(workspace, entry, edit.description);
  }
  const { triggerSet, evalsJson } = suiteFilesOf(workspace, entry);
  const file = 'prompts' in edit ? triggerSet : evalsJson;
  const bytes = readWorkspaceFile(workspace.root, file);
  return {
    file,
    text: 'prompts' in edit ? editTriggerSet(file, bytes, edit.prompts) : editEvalsFile(file, bytes, name, edit.cases),
  };
}

function readFiles(workspace: Workspace, name: string, shared: string[]): Pick<SuiteView, 'triggerSet' | 'graded'> {
  const { triggerSet, evalsJson, evalsets } = suiteFilesOf(workspace, entryNamed(workspace, name));
  const bytes = readWorkspaceFile(workspace.root, triggerSet);
  const graded = [...new Set([evalsJson, ...evalsets, ...shared])].map((file) => {
    const empty: SuiteView['graded'][number] = {
      file,
      dialect: file === evalsJson ? 'skill-creator' : 'adk',
      cases: [],
      warnings: [],
    };
    return readWorkspaceFile(workspace.root, file)
      ? orProblem(empty, () => readWorkspaceSuite(workspace, file))
      : empty;
  });
  const queries = orProblem<Pick<SuiteView['triggerSet'], 'queries'>>({ queries: [] }, () => ({
    queries: bytes ? readTriggerSet(triggerSet, bytes) : [],
  }));
  return { triggerSet: { file: triggerSet, ...queries }, graded };
}

function orProblem<Value extends object>(empty: Value, read: () => Value): Value & { problem?: string } {
  try {
    return read();
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { ...empty, problem: error.message };
  }
}

function listsFirst({ agent }: Workspace): boolean {
  return agent.options.discovery_mode === 'lazy';
}
