import { LRUCache } from 'lru-cache';
import { lastTurnOf } from '../agent/record';
import { INTERRUPTION } from '../agent/run-turn';
import { TURN_ENDINGS } from '../trace/event';
import { UserError } from '../user-error';
import { Chat, type ChatNews } from './chat';
import type { ChatAddress, ChatRow, ChatStore } from './chat-store';

const IDLE_CHATS_IN_MEMORY = 32;

/** Opens stored chats, and sees to it that each has one `Chat` however many requests use it. */
export class Chats {
  readonly #busy = new Map<number, Chat>();
  readonly #recent = new LRUCache<number, Chat>({ max: IDLE_CHATS_IN_MEMORY });

  constructor(
    readonly store: ChatStore,
    private readonly agentName: () => string,
    private readonly onNews: (key: number, news: ChatNews) => void,
  ) {}

  row(address: ChatAddress): ChatRow {
    const row = this.store.find(address);
    if (row) return row;
    throw new UserError('not_found', `There is no session ${address.id} for the user ${address.userId}.`);
  }

  /** Use the result at once: after an `await`, open it again. */
  open(address: ChatAddress): Chat {
    return this.#open(this.row(address));
  }

  #open(row: ChatRow): Chat {
    const busy = this.#busy.get(row.key);
    if (busy) return busy;

    let chat = this.#recent.get(row.key);
    // Another Skillyard on the same data folder may have added to it.
    if (chat?.session.entries.length !== row.eventCount) chat = this.#load(row.key);
    if (row.turnOwner !== null && !isAnotherProcess(row.turnOwner)) this.#markInterrupted(chat);
    return chat;
  }

  openForTurn(address: ChatAddress): Chat {
    const row = this.row(address);
    if (isAnotherProcess(row.turnOwner)) {
      throw new UserError(
        'conflict',
        'Another Skillyard on this data folder is in the middle of a turn in this chat. Wait for it, or stop the chat.',
      );
    }
    return this.#open(row);
  }

  async stop(address: ChatAddress): Promise<void> {
    const chat = this.open(address);
    if (isAnotherProcess(this.row(address).turnOwner)) this.#markInterrupted(chat);
    await chat.stop();
  }

  async delete(key: number): Promise<void> {
    for (let chat = this.#busy.get(key); chat; chat = this.#busy.get(key)) await chat.stop();
    this.store.delete(key);
    this.#recent.delete(key);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#busy.values()].map((chat) => chat.stop(TURN_ENDINGS.interrupted)));
  }

  #load(key: number): Chat {
    const chat: Chat = new Chat(this.store, key, (news) => {
      if (news.type === 'activity' && news.activity.running) this.#busy.set(key, chat);
      else if (news.type === 'activity') this.#busy.delete(key);
      this.onNews(key, news);
    });
    this.#recent.set(key, chat);
    return chat;
  }

  #markInterrupted(chat: Chat): void {
    const { failure } = chat.activity;
    const [code, shutdown] = INTERRUPTION;
    const message = failure ? `The rest of this turn could not be stored. ${failure}` : shutdown;
    lastTurnOf(chat.session, this.agentName()).fail(code, message);
  }
}

export function isAnotherProcess(pid: number | null): boolean {
  if (pid === null || pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
