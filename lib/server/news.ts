import { EventEmitter } from 'node:events';
import type { Chat, ChatNews } from '../sessions/chat';
import type { LiveMessage } from './api';
import type { Playground } from './playground';

export type Listener = (message: LiveMessage) => void;

/** What the tabs on one workspace are told as it happens. */
export class News {
  /** `all` is for every tab; a chat's key, for those on that chat. */
  readonly #channels = new EventEmitter<Record<string, [LiveMessage]>>().setMaxListeners(0);

  constructor(private readonly changes: Playground['changes']) {}

  announce(message: LiveMessage): void {
    this.#channels.emit('all', message);
  }

  ofChat(key: number, news: ChatNews | { type: 'deleted' }): void {
    this.#channels.emit(String(key), news);
    const movesInList =
      news.type === 'deleted' ||
      (news.type === 'entry' && news.entry.event.author === 'user') ||
      (news.type === 'activity' && !news.activity.running);
    if (movesInList) this.announce({ type: 'chats' });
  }

  /** Sends what a tab has missed of its chat since `from`, then all news, until the returned function is called. */
  watch(listener: Listener, chat: Chat | undefined, from: number): () => void {
    if (chat) {
      for (const [index, entry] of chat.session.entries.entries())
        if (index >= from) listener({ type: 'entry', index, entry });
      listener({ type: 'activity', activity: chat.activity });
      for (const progress of chat.progress) listener({ type: 'progress', progress });
    }
    const onStatus = (): void => listener({ type: 'status' });
    const channels = chat ? ['all', String(chat.key)] : ['all'];
    for (const channel of channels) this.#channels.on(channel, listener);
    this.changes.on('status', onStatus);
    return () => {
      for (const channel of channels) this.#channels.off(channel, listener);
      this.changes.off('status', onStatus);
    };
  }
}
