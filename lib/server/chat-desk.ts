import { randomUUID } from 'node:crypto';
import { readPrompt } from '../agent/prompt';
import { requireHead, requireRequest } from '../agent/stored-run';
import { maskedRecord } from '../grants/masked-record';
import type { Model } from '../models/model';
import type { ChatNews } from '../sessions/chat';
import type { ChatAddress, ChatRow } from '../sessions/chat-store';
import type { AdkEvent, JsonObject, Part } from '../trace/event';
import type { Entry } from '../trace/notes';
import type { ModelRequest, RequestHead } from '../trace/request';
import { withoutTempKeys } from '../trace/state';
import { UserError } from '../user-error';
import type { ChatSummary, ChatView } from './api';
import type { App } from './app';
import type { Playground } from './playground';
import type { Origin } from './steer-api';

interface NewChat {
  userId: string;
  id?: string;
  state?: JsonObject;
  events?: AdkEvent[];
}

interface NewMessage {
  parts: Part[];
  stateDelta?: JsonObject;
  stream: boolean;
  /** In place of the one in use. */
  model?: Model;
  onNews?(news: ChatNews): void;
}

/** What the routes do with a workspace's chats. */
export class ChatDesk {
  constructor(
    private readonly app: App,
    private readonly playground: Playground,
  ) {}

  create({ userId, id = randomUUID(), state, events = [] }: NewChat): ChatAddress {
    const initialState = { ...this.app.initialState(), ...state };
    const entries = events.map((event) => ({ event, notes: {} }));
    return this.#add({ userId, id }, withoutTempKeys(initialState), entries);
  }

  /** A chat that starts with entries from elsewhere. */
  store(userId: string, initialState: JsonObject, entries: readonly Entry[], origin?: Origin): ChatAddress {
    return this.#add({ userId, id: randomUUID() }, initialState, entries, origin);
  }

  /** An opened trace is listed here, but belongs to no workspace until the person picks one. */
  hasWorkspace(address: ChatAddress): boolean {
    const { origin } = summaryOf(this.app.chats.row(address));
    return origin?.kind !== 'trace' || origin.hasWorkspace;
  }

  requireWorkspace(address: ChatAddress): void {
    if (!this.hasWorkspace(address))
      throw new UserError('conflict', 'This trace has no workspace yet. Pick one first.');
  }

  list(text: string, before: number): ChatSummary[] {
    return this.app.chats.store.search(text, before).map(summaryOf);
  }

  view(address: ChatAddress): ChatView {
    const { session, activity } = this.app.chats.open(address);
    const { initialState, entries } = session;
    return { ...summaryOf(this.app.chats.row(address)), initialState, entries: [...entries], activity };
  }

  /** For a file, which may be passed on: a secret that was granted after it was said is masked too. */
  maskedView(address: ChatAddress): ChatView {
    const [view, mask] = [this.view(address), this.app.access.mask()];
    const { initialState, entries } = maskedRecord(view, mask);
    return { ...view, title: mask?.text(view.title) ?? view.title, initialState, entries: [...entries] };
  }

  pastRequest(address: ChatAddress, index: number): ModelRequest {
    const { session, blobs } = this.app.chats.open(address);
    return requireRequest({ entries: session.entries, blobs }, index);
  }

  requestHead(address: ChatAddress, hash: string): RequestHead {
    const { session, blobs } = this.app.chats.open(address);
    return requireHead({ entries: session.entries, blobs }, hash);
  }

  rename(address: ChatAddress, title: string): ChatSummary {
    this.app.chats.store.rename(this.app.chats.row(address).key, this.app.access.mask()?.text(title) ?? title);
    this.app.news.announce({ type: 'chats' });
    return summaryOf(this.app.chats.row(address));
  }

  async delete(address: ChatAddress): Promise<void> {
    const row = this.app.chats.store.find(address);
    if (!row) return;
    await this.app.chats.delete(row.key);
    this.app.news.ofChat(row.key, { type: 'deleted' });
  }

  /** Resolves once the message is accepted; `finished` then resolves to the turn's events. */
  async send(
    address: ChatAddress,
    { parts, stateDelta, stream, model, onNews }: NewMessage,
  ): Promise<{ finished: Promise<AdkEvent[]> }> {
    this.requireWorkspace(address);
    const settings = this.app.turnSettings(model ?? (await this.playground.model()), stream);
    return {
      finished: this.app.chats
        .openForTurn(address)
        .send({ ...readPrompt(parts, settings.agent), stateDelta }, settings, onNews),
    };
  }

  #add(address: ChatAddress, initialState: JsonObject, entries: readonly Entry[], origin?: Origin): ChatAddress {
    const masked = maskedRecord({ initialState, entries }, this.app.access.mask());
    this.app.chats.store.create(address, masked.initialState, masked.entries, origin);
    this.app.news.announce({ type: 'chats' });
    return address;
  }
}

function summaryOf({ id, userId, title, updatedAt, eventCount, origin }: ChatRow): ChatSummary {
  return { id, userId, title, updatedAt, eventCount, origin: origin ? JSON.parse(origin) : undefined };
}
