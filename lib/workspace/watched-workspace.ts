import path from 'node:path';
import type { FSWatcher } from 'chokidar';
import { isClutter } from '../skills/paths';
import type { SkillContext } from '../skills/skill';
import { type FoundSkills, findSkills } from './find-skills';
import { updateSkills } from './update-skills';
import { readWorkspace, type Workspace } from './workspace';

/** One save is often several events. */
const SETTLE_MS = 25;

/** A workspace that follows its folder. After a change, only the skills that it touched are read again. */
export class WatchedWorkspace {
  #workspace: Workspace | undefined;
  #found: { context: string; result: FoundSkills } | undefined;
  readonly #changed = new Set<string>();
  #watcher: Promise<FSWatcher> | undefined;
  /** Until the watcher is ready, or after it fails, nothing that was read can be trusted to be current. */
  #watching = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly root: string,
    private readonly onChange: () => void,
  ) {}

  current(): Workspace {
    this.#watcher ??= this.#watch();
    if (!this.#watching) this.#forget();
    this.#workspace ??= readWorkspace(this.root, (context) => this.#findSkills(context));
    return this.#workspace;
  }

  /** Call it after writing a file, which is then seen at once and not only when the watcher reports it. */
  touch(relativePath: string): void {
    this.#changed.add(relativePath);
    this.#workspace = undefined;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.onChange();
    }, SETTLE_MS);
  }

  async close(): Promise<void> {
    await (await this.#watcher)?.close();
    clearTimeout(this.#timer);
  }

  async #watch(): Promise<FSWatcher> {
    const { watch } = await import('chokidar');
    const relative = (file: string): string => path.relative(this.root, file).split(path.sep).join('/') || '.';
    let failed = false;
    return (
      watch(this.root, {
        ignoreInitial: true,
        followSymlinks: false,
        ignorePermissionErrors: true,
        atomic: false,
        ignored: (file) => file !== this.root && isClutter(path.basename(file)),
      })
        .on('all', (event, file) => {
          if (event === 'unlinkDir' && file === this.root) this.#watching = false;
          this.touch(relative(file));
        })
        // The library drops a change that comes soon after another to the same file, but still reports it raw.
        .on('raw', (_event, name, details) => {
          const { watchedPath } = details as { watchedPath?: string };
          if (watchedPath && name && path.basename(watchedPath) === name) this.touch(relative(watchedPath));
        })
        .on('error', () => {
          failed = true;
          this.#watching = false;
        })
        .on('ready', () => {
          this.#watching = !failed;
          this.#forget();
        })
    );
  }

  #forget(): void {
    this.#workspace = undefined;
    this.#found = undefined;
  }

  #findSkills(context: SkillContext): FoundSkills {
    const changed = [...this.#changed];
    this.#changed.clear();
    const earlier = this.#found?.context === JSON.stringify(context) ? this.#found.result : undefined;
    const result = earlier ? updateSkills(this.root, earlier, changed, context) : findSkills(this.root, context);
    this.#found = { context: JSON.stringify(context), result };
    return result;
  }
}
