import { Access } from '../grants/access';
import type { Model } from '../models/model';
import type { TurnSettings } from '../sessions/chat';
import { type ChatAddress, ChatStore } from '../sessions/chat-store';
import { Chats } from '../sessions/chats';
import { Settings } from '../sessions/settings';
import { type Agent, findSkill } from '../toolset/agent';
import { languagesOf } from '../toolset/scripts/languages';
import { skillVersion } from '../toolset/skill-version';
import type { JsonObject } from '../trace/event';
import { agentOf } from '../workspace/agent-of';
import type { Package, PackageFormat } from '../workspace/export/pack-skill';
import { WatchedWorkspace } from '../workspace/watched-workspace';
import type { ContextEstimate, WorkspacePreferences, WorkspaceView } from './api';
import { ChatDesk } from './chat-desk';
import type { Evals } from './evals';
import type { Files } from './files';
import type { GrantsDesk } from './grants';
import { type Listener, News } from './news';
import type { Playground } from './playground';
import type { ScriptRuns } from './script-runs';
import type { Steer } from './steer';
import type { Tests } from './tests';
import type { Traces } from './traces';
import { ViewUpdates } from './view-updates';
import { estimateEverything, viewOf } from './workspace-view';

/** One workspace as it is served: its files, the person's preferences for it, and its chats. */
export class App {
  readonly workspace: WatchedWorkspace;
  readonly chats: Chats;
  readonly chatDesk: ChatDesk;
  readonly news: News;
  readonly access: Access;
  readonly updates = new ViewUpdates();
  #files: Promise<Files> | undefined;
  readonly #settings: Settings<WorkspacePreferences>;
  #preferences: WorkspacePreferences;
  #tests: Promise<Tests> | undefined;
  #grants: Promise<GrantsDesk> | undefined;
  #scriptRuns: Promise<ScriptRuns> | undefined;
  #steer: Promise<Steer> | undefined;
  #evals: Promise<Evals> | undefined;

  constructor(
    readonly name: string,
    folder: string,
    private readonly playground: Playground,
  ) {
    this.news = new News(playground.changes);
    this.chatDesk = new ChatDesk(this, playground);
    this.workspace = new WatchedWorkspace(folder, () => {
      this.news.announce({ type: 'workspace' });
      // A folder that cannot be read is reported to the tab that asks next.
      this.#tests?.then((tests) => tests.refresh()).catch(() => {});
    });
    const { host, dataFolder, flags, onInstall } = playground.options;
    const fromFlags = folder === playground.options.folder && { flags, onInstall };
    this.access = new Access(host, { dataFolder, root: folder, ...fromFlags });
    this.#settings = new Settings(playground.database, folder);
    this.#preferences = this.#settings.read();
    this.chats = new Chats(
      new ChatStore(playground.database, folder),
      () => this.workspace.current().config.name,
      (key, news) => this.news.ofChat(key, news),
    );
  }

  tests(): Promise<Tests> {
    this.#tests ??= import('./tests').then(({ Tests }) => new Tests(this, this.playground));
    return this.#tests;
  }

  steer(): Promise<Steer> {
    this.#steer ??= import('./steer').then(({ Steer }) => new Steer(this, this.playground));
    return this.#steer;
  }

  evals(): Promise<Evals> {
    this.#evals ??= import('./evals').then(({ Evals }) => new Evals(this, this.playground));
    return this.#evals;
  }

  grants(): Promise<GrantsDesk> {
    this.#grants ??= import('./grants').then(({ GrantsDesk }) => new GrantsDesk(this));
    return this.#grants;
  }

  scriptRuns(): Promise<ScriptRuns> {
    this.#scriptRuns ??= import('./script-runs').then(({ ScriptRuns }) => new ScriptRuns(this));
    return this.#scriptRuns;
  }

  async traces(): Promise<Traces> {
    return new (await import('./traces')).Traces(this, this.playground);
  }

  /** Tells a tab what happens here, and in the chat that it shows, until the returned function is called. */
  watch(listener: Listener, address?: ChatAddress, from = 0): () => void {
    const chat = address && this.chats.store.find(address) && this.chats.open(address);
    if (address && !chat) listener({ type: 'deleted' });
    return this.news.watch(listener, chat, from);
  }

  view(): WorkspaceView {
    return viewOf(this.name, this.workspace.current(), this.#preferences);
  }

  setPreferences(changes: WorkspacePreferences): void {
    this.#settings.write(changes);
    this.#preferences = this.#settings.read();
    this.news.announce({ type: 'workspace' });
  }

  /** The agent as the files have it now. Throws while agent.yaml has a mistake. */
  agent(): Agent {
    return agentOf(this.workspace.current(), this.#preferences.disabledSkills);
  }

  files(): Promise<Files> {
    this.#files ??= import('./files').then(
      ({ Files }) => new Files(this.workspace, this.playground.options.dataFolder),
    );
    return this.#files;
  }

  async exportSkill(id: string, format: PackageFormat): Promise<Package> {
    const { packFromWorkspace } = await import('../workspace/export/pack-from-workspace');
    return packFromWorkspace(this.workspace.current(), id, format);
  }

  contextEstimate(): ContextEstimate {
    return { everything: estimateEverything(this.view(), this.workspace.current()) };
  }

  skillVersions(names: string[]): Record<string, string> {
    const { agent } = this.workspace.current();
    return Object.fromEntries(
      names.flatMap((name) => {
        const skill = findSkill(agent, name);
        return skill ? [[name, skillVersion(skill)]] : [];
      }),
    );
  }

  /** Starts interpreters ahead for the kinds of script that the workspace has. */
  async warmSandbox(): Promise<void> {
    (await this.playground.options.host.sandbox()).warm(languagesOf(this.workspace.current().agent));
  }

  /** What a new chat starts with. */
  initialState(): JsonObject {
    return this.#preferences.initialState ?? this.workspace.current().config.state;
  }

  turnSettings(model: Model, stream: boolean, disabledSkills = this.#preferences.disabledSkills): TurnSettings {
    const { maxModelCalls } = this.playground.options;
    return {
      agent: agentOf(this.workspace.current(), disabledSkills),
      model,
      host: this.access.host,
      maxModelCalls,
      stream,
      disabledSkills,
    };
  }

  async close(): Promise<void> {
    (await this.#tests)?.close();
    await (await this.#grants)?.dropInstall();
    await (await this.#evals)?.close();
    await Promise.all([this.chats.close(), this.workspace.close(), this.access.close()]);
  }
}
