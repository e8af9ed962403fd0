import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { readPrompt } from '../agent/prompt';
import { requireHead, requireRequest } from '../agent/stored-run';
import { Access } from '../grants/access';
import type { Model } from '../models/model';
import type { ChatNews, TurnSettings } from '../sessions/chat';
import { type ChatAddress, type ChatRow, ChatStore } from '../sessions/chat-store';
import { Chats } from '../sessions/chats';
import { Settings } from '../sessions/settings';
import { type Agent, findSkill } from '../toolset/agent';
import { languagesOf } from '../toolset/scripts/languages';
import { skillVersion } from '../toolset/skill-version';
import type { AdkEvent, JsonObject, Part } from '../trace/event';
import type { Entry } from '../trace/notes';
import type { ModelRequest, RequestHead } from '../trace/request';
import { withoutTempKeys } from '../trace/state';
import { UserError } from '../user-error';
import { agentOf } from '../workspace/agent-of';
import type { Package, PackageFormat } from '../workspace/export/pack-skill';
import { WatchedWorkspace } from '../workspace/watched-workspace';
import type { ChatSummary, ChatView, ContextEstimate, LiveMessage, WorkspacePreferences, WorkspaceView } from './api';
import type { Evals } from './evals';
import type { Files } from './files';
import type { GrantsDesk } from './grants';
import type { Playground } from './playground';
import type { ScriptRuns } from './script-runs';
import type { Steer } from './steer';
import type { Origin } from './steer-api';
import type { Tests } from './tests';
import type { Traces } from './traces';
import { ViewUpdates } from './view-updates';
import { estimateEverything, viewOf } from './workspace-view';

export interface NewChat {
  userId: string;
  id?: string;
  state?: JsonObject;
  events?: AdkEvent[];
}

export interface NewMessage {
  parts: Part[];
  stateDelta?: JsonObject;
  stream: boolean;
  /** In place of the one in use. */
  model?: Model;
  onNews?(news: ChatNews): void;
}

/** One workspace as it is served: its files, the person's preferences for it, and its chats. */
export class App {
  readonly workspace: WatchedWorkspace;
  readonly chats: Chats;
  readonly access: Access;
  readonly updates = new ViewUpdates();
  #files: Promise<Files> | undefined;
  /** `all` is for every tab on this workspace; a chat's key, for those on that chat. */
  readonly #news = new EventEmitter<Record<string, [LiveMessage]>>().setMaxListeners(0);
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
    this.workspace = new WatchedWorkspace(folder, () => {
      this.announce({ type: 'workspace' });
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
      (key, news) => {
        this.#news.emit(String(key), news);
        const movesInList =
          news.type === 'entry'
            ? news.entry.event.author === 'user'
            : news.type === 'activity' && !news.activity.running;
        if (movesInList) this.announce({ type: 'chats' });
      },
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

  /** Tells every tab on this workspace. */
  announce(message: LiveMessage): void {
    this.#news.emit('all', message);
  }

  /** Sends what a tab has missed since `from`, then all news, until the returned function is called. */
  watch(listener: (message: LiveMessage) => void, address?: ChatAddress, from = 0): () => void {
    const chat = address && this.chats.store.find(address) && this.chats.open(address);
    if (chat) {
      for (const [index, entry] of chat.session.entries.entries())
        if (index >= from) listener({ type: 'entry', index, entry });
      listener({ type: 'activity', activity: chat.activity });
      for (const progress of chat.progress) listener({ type: 'progress', progress });
    } else if (address) listener({ type: 'deleted' });

    const onStatus = (): void => listener({ type: 'status' });
    const channels = chat ? ['all', String(chat.key)] : ['all'];
    for (const channel of channels) this.#news.on(channel, listener);
    this.playground.changes.on('status', onStatus);
    return () => {
      for (const channel of channels) this.#news.off(channel, listener);
      this.playground.changes.off('status', onStatus);
    };
  }

  view(): WorkspaceView {
    return viewOf(this.name, this.workspace.current(), this.#preferences);
  }

  setPreferences(changes: WorkspacePreferences): void {
    this.#settings.write(changes);
    this.#preferences = this.#settings.read();
    this.announce({ type: 'workspace' });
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

  createChat({ userId, id = randomUUID(), state, events = [] }: NewChat): ChatAddress {
    const initialState = { ...(this.#preferences.initialState ?? this.workspace.current().config.state), ...state };
    const entries = events.map((event) => ({ event, notes: {} }));
    this.chats.store.create({ userId, id }, withoutTempKeys(initialState), entries);
    this.announce({ type: 'chats' });
    return { userId, id };
  }

  /** A chat that starts with entries from elsewhere. */
  storeChat(userId: string, initialState: JsonObject, entries: readonly Entry[], origin?: Origin): ChatAddress {
    const address = { userId, id: randomUUID() };
    this.chats.store.create(address, initialState, entries, origin);
    this.announce({ type: 'chats' });
    return address;
  }

  /** An opened trace is listed here, but belongs to no workspace until the person picks one. */
  hasWorkspace(address: ChatAddress): boolean {
    const { origin } = summaryOf(this.chats.row(address));
    return origin?.kind !== 'trace' || origin.hasWorkspace;
  }

  requireWorkspace(address: ChatAddress): void {
    if (!this.hasWorkspace(address))
      throw new UserError('conflict', 'This trace has no workspace yet. Pick one first.');
  }

  listChats(text: string, before: number): ChatSummary[] {
    return this.chats.store.search(text, before).map(summaryOf);
  }

  chatView(address: ChatAddress): ChatView {
    const { initialState, entries } = this.chats.open(address).session;
    return { ...summaryOf(this.chats.row(address)), initialState, entries: [...entries] };
  }

  pastRequest(address: ChatAddress, index: number): ModelRequest {
    const { session, blobs } = this.chats.open(address);
    return requireRequest({ entries: session.entries, blobs }, index);
  }

  requestHead(address: ChatAddress, hash: string): RequestHead {
    const { session, blobs } = this.chats.open(address);
    return requireHead({ entries: session.entries, blobs }, hash);
  }

  renameChat(address: ChatAddress, title: string): ChatSummary {
    this.chats.store.rename(this.chats.row(address).key, title);
    this.announce({ type: 'chats' });
    return summaryOf(this.chats.row(address));
  }

  async deleteChat(address: ChatAddress): Promise<void> {
    const row = this.chats.store.find(address);
    if (!row) return;
    await this.chats.delete(row.key);
    this.#news.emit(String(row.key), { type: 'deleted' });
    this.announce({ type: 'chats' });
  }

  /** Resolves once the message is accepted; `finished` then resolves to the turn's events. */
  async send(
    address: ChatAddress,
    { parts, stateDelta, stream, model, onNews }: NewMessage,
  ): Promise<{ finished: Promise<AdkEvent[]> }> {
    this.requireWorkspace(address);
    const settings = this.turnSettings(model ?? (await this.playground.model()), stream);
    return {
      finished: this.chats
        .openForTurn(address)
        .send({ ...readPrompt(parts, settings.agent), stateDelta }, settings, onNews),
    };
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

function summaryOf({ id, userId, title, updatedAt, eventCount, origin }: ChatRow): ChatSummary {
  return { id, userId, title, updatedAt, eventCount, origin: origin ? JSON.parse(origin) : undefined };
}
