import { EventEmitter } from 'node:events';
import path from 'node:path';
import { version } from '../../package.json';
import type { AccessOptions } from '../grants/access';
import type { Credentials, Provider } from '../models/catalogue';
import { KeyStore } from '../models/key-store';
import type { Model } from '../models/model';
import { defaultModelId, openModel } from '../models/open-model';
import { Database } from '../sessions/database';
import { Settings } from '../sessions/settings';
import type { ScriptHost } from '../toolset/tool';
import { UserError } from '../user-error';
import type { Status } from './api';
import { App } from './app';
import { createWorkspace } from './create-workspace';
import { listOwnWorkspaces } from './data-folder';
import { finishInterruptedImport } from './import-journal';
import type { Imports } from './imports';

/** `flags` and `onInstall` hold for the workspace that the server was started on. */
interface PlaygroundOptions extends Pick<AccessOptions, 'flags' | 'onInstall'> {
  /** The workspace that the server was started on. */
  folder: string;
  dataFolder: string;
  env: NodeJS.ProcessEnv;
  /** From the command line, where it wins over the one last picked in the workbench. */
  model?: string;
  /** The bare sandbox. Each workspace's `access` adds what the person has granted it. */
  host: ScriptHost;
  /** False with `--sandbox local`. */
  isSandboxed: boolean;
  maxModelCalls: number;
}

/** All that a running server holds. Routes reach everything through it. */
export class Playground {
  readonly database: Database;
  /** Emits `status` when the model, a key or the list of workspaces changes. */
  readonly changes = new EventEmitter<{ status: [] }>().setMaxListeners(0);
  readonly #keys: KeyStore;
  readonly #settings: Settings<{ model: string | null }>;
  readonly #apps = new Map<string, App>();
  #imports: Promise<Imports> | undefined;
  #pickedModel: string | undefined;
  #model: Promise<Model> | undefined;

  constructor(readonly options: PlaygroundOptions) {
    this.database = new Database(options.dataFolder);
    this.#keys = new KeyStore(options.dataFolder, options.env);
    this.#settings = new Settings(this.database, '');
    this.#pickedModel = options.model ?? this.#settings.read().model ?? undefined;
  }

  /** An app is a workspace, named after its folder. Of two with one name, the first is served. */
  workspaces(): Status['workspaces'] {
    const { folder, dataFolder } = this.options;
    const all = [folder, ...listOwnWorkspaces(dataFolder)].map((each) => ({ name: path.basename(each), folder: each }));
    return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
  }

  app(name: string): App {
    let app = this.#apps.get(name);
    if (!app) {
      const workspaces = this.workspaces();
      const found = workspaces.find((workspace) => workspace.name === name);
      if (!found) {
        throw new UserError(
          'not_found',
          `There is no workspace named "${name}". There is: ${workspaces.map((each) => each.name).join(', ')}.`,
        );
      }
      finishInterruptedImport(this.database, found.folder);
      app = new App(name, found.folder, this);
      this.#apps.set(name, app);
    }
    return app;
  }

  createWorkspace(name: string): Promise<void> {
    return createWorkspace(this, name, () => {});
  }

  imports(): Promise<Imports> {
    this.#imports ??= import('./imports').then(({ Imports }) => new Imports(this));
    return this.#imports;
  }

  async status(): Promise<Status> {
    const { kind, label, note } = await this.options.host.sandbox();
    const [workspaces, providers] = [this.workspaces(), this.#keys.statuses()];
    return { version, workspaces, sandbox: { kind, label, note }, model: this.modelId, providers };
  }

  get modelId(): string {
    return this.#pickedModel ?? defaultModelId(this.credentials);
  }

  model(): Promise<Model> {
    this.#model ??= openModel(this.modelId, this.credentials);
    return this.#model;
  }

  /** Any model, without making it the one in use. */
  modelNamed(id: string): Promise<Model> {
    return openModel(id, this.credentials);
  }

  async pickModel(id: string): Promise<void> {
    await openModel(id, this.credentials);
    this.#settings.write({ model: id });
    this.#pickedModel = id;
    this.#modelChanged();
  }

  saveProvider(provider: Provider, credentials: Credentials): void {
    this.#keys.save(provider, credentials);
    this.#modelChanged();
  }

  /** If the model in use needed that key, the default takes its place. */
  async forgetProvider(provider: Provider): Promise<void> {
    this.#keys.forget(provider);
    await openModel(this.modelId, this.credentials).catch(() => {
      this.#settings.write({ model: null });
      this.#pickedModel = undefined;
    });
    this.#modelChanged();
  }

  /** Running turns are marked as interrupted before the database closes. */
  async close(): Promise<void> {
    await (await this.#imports)?.close();
    await Promise.all([...this.#apps.values()].map((app) => app.close()));
    this.database.close();
  }

  readonly credentials = (provider: Provider): Credentials => this.#keys.credentials(provider);

  #modelChanged(): void {
    this.#model = undefined;
    this.changes.emit('status');
  }
}
