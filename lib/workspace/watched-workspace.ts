import { statSync } from 'node:fs';
import path from 'node:path';
import type { SkillContext } from '../skills/skill';
import { type FoundSkills, findSkills } from './find-skills';
import { updateSkills } from './update-skills';
import { watchFolders } from './watch-folders';
import { readWorkspace, type Workspace } from './workspace';

/** One save is often several events. */
const SETTLE_MS = 25;

/** A workspace that follows its folder. After a change, only the skills that it touched are read again. */
export class WatchedWorkspace {
  #workspace: Workspace | undefined;
  #found: { context: string; result: FoundSkills } | undefined;
  readonly #changed = new Set<string>();
  #watch: { folderId: string; stop: Promise<() => void>; failed?: boolean } | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly root: string,
    private readonly onChange: () => void,
  ) {}

  current(): Workspace {
    this.#keepWatching();
    this.#workspace ??= readWorkspace(this.root, (context) => this.#findSkills(context));
    return this.#workspace;
  }

  /** Call it after changing a file or a folder, which is then seen at once and not only when the watcher reports it. */
  touch(relativePath: string): void {
    this.#forget(relativePath);
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.onChange();
    }, SETTLE_MS);
  }

  async close(): Promise<void> {
    (await this.#watch?.stop)?.();
    clearTimeout(this.#timer);
  }

  /** A watch stays with the folder that it began on, so one that was removed or replaced needs a new watch. */
  #keepWatching(): void {
    const stats = statSync(this.root, { throwIfNoEntry: false });
    const folderId = `${stats?.ino} ${stats?.birthtimeMs}`;
    // Where the system has run out of watches, everything is read anew each time.
    if (this.#watch?.failed || this.#watch?.folderId !== folderId) this.#forget('.');
    if (this.#watch?.folderId === folderId) return;

    void this.#watch?.stop.then((stop) => stop());
    const onChange = (file: string): void =>
      this.touch(path.relative(this.root, file).split(path.sep).join('/') || '.');
    const onError = (): void => {
      if (this.#watch) this.#watch.failed = true;
    };
    this.#watch = { folderId, stop: watchFolders([this.root], onChange, onError) };
  }

  #forget(relativePath: string): void {
    this.#changed.add(relativePath);
    this.#workspace = undefined;
  }

  #findSkills(context: SkillContext): FoundSkills {
    const earlier = this.#found?.context === JSON.stringify(context) ? this.#found.result : undefined;
    const result = earlier
      ? updateSkills(this.root, earlier, [...this.#changed], context)
      : findSkills(this.root, context);
    this.#changed.clear();
    this.#found = { context: JSON.stringify(context), result };
    return result;
  }
}
