import { randomUUID } from 'node:crypto';
import { UserError } from '../user-error';
import { commitImport } from '../workspace/import/commit';
import { destinationOf } from '../workspace/import/destination';
import type { Landing } from '../workspace/import/landing';
import { planImport } from '../workspace/import/plan';
import { type StagedImport, type StageSource, stageImport } from '../workspace/import/stage';
import type { Task } from '../workspace/import/task';
import { createWorkspace } from './create-workspace';
import type { ImportCommit, ImportedSkill, ImportPlan, ImportResult } from './import-api';
import { noteLanding } from './import-journal';
import type { Playground } from './playground';

const LIFETIME_MS = 30 * 60 * 1000;
const MOST_STAGED = 8;

/** Imports that wait for the person to pick skills and a workspace. */
export class Imports {
  readonly #staged = new Map<string, { staged: StagedImport; timer: NodeJS.Timeout }>();
  /** Commits take turns, so that each sees the clashes that the one before made. */
  #lastCommit: Promise<unknown> = Promise.resolve();

  constructor(private readonly playground: Playground) {}

  async stage(source: StageSource, workspace: string | undefined, task: Task): Promise<ImportPlan> {
    const staged = await stageImport(source, task);
    const id = randomUUID();
    this.#staged.set(id, { staged, timer: setTimeout(() => this.drop(id), LIFETIME_MS).unref() });
    for (const old of [...this.#staged.keys()].slice(0, -MOST_STAGED)) this.drop(old);
    return this.plan(id, workspace);
  }

  plan(id: string, workspace: string | undefined): ImportPlan {
    const staged = this.#find(id);
    const destination =
      workspace === undefined ? undefined : destinationOf(this.playground.app(workspace).workspace.current());
    return { id, skills: planImport(staged, destination), problems: staged.problems };
  }

  commit(id: string, request: ImportCommit, task: Task): Promise<ImportResult> {
    const result = this.#lastCommit.then(async () => {
      const staged = this.#find(id);
      const skills = await (request.create
        ? this.#intoNew(staged, request, task)
        : this.#intoOpen(staged, request, task));
      this.drop(id);
      return { workspace: request.workspace, skills };
    });
    this.#lastCommit = result.catch(() => {});
    return result;
  }

  drop(id: string): void {
    const entry = this.#staged.get(id);
    this.#staged.delete(id);
    clearTimeout(entry?.timer);
    // A commit may still be reading its files.
    void this.#lastCommit.then(() => entry?.staged.discard());
  }

  async close(): Promise<void> {
    for (const id of this.#staged.keys()) this.drop(id);
    await this.#lastCommit;
  }

  #find(id: string): StagedImport {
    const entry = this.#staged.get(id);
    if (!entry) throw new UserError('not_found', 'This import has expired, or is finished. Bring the skills again.');
    entry.timer.refresh();
    return entry.staged;
  }

  async #intoOpen(
    staged: StagedImport,
    { workspace: name, skills }: ImportCommit,
    task: Task,
  ): Promise<ImportedSkill[]> {
    const app = this.playground.app(name);
    const { workspace } = app;
    const files = await app.files();
    const replaced: string[] = [];
    const keep = (folder: string): string => {
      replaced.push(folder);
      return files.keepReplaced(folder);
    };
    const journal = (landing: Landing | null): void => noteLanding(this.playground.database, workspace.root, landing);
    app.access.grants.suspend();
    await app.access.close();
    return (await app.tests()).withoutReplay(async () => {
      const imported = await commitImport(staged, skills, destinationOf(workspace.current()), {
        ...task,
        keep,
        journal,
      });
      for (const folder of [...replaced, ...imported.flatMap((each) => each.folder ?? [])]) workspace.touch(folder);
      files.history.prune();
      return imported;
    });
  }

  #intoNew(staged: StagedImport, { workspace: name, skills }: ImportCommit, task: Task): Promise<ImportedSkill[]> {
    return createWorkspace(this.playground, name, (root) =>
      commitImport(staged, skills, { root, parent: '.', skills: [] }, task),
    );
  }
}
