import type { Prompt } from '../agent/prompt';
import { runTurn, type TurnOptions } from '../agent/run-turn';
import { type AdkEvent, textOf } from '../trace/event';
import type { Blobs, Entry } from '../trace/notes';
import type { Progress } from '../trace/progress';
import { Session } from '../trace/session';
import { messageOf, UserError } from '../user-error';
import type { ChatStore } from './chat-store';

const MAX_QUEUED = 32;

export interface Activity {
  running: boolean;
  /** The prompts that wait for the running turn to end. */
  queued: string[];
  /** Why the last turn could not be stored, if it could not. */
  failure?: string;
}

/** What every tab on a chat is told. An entry ends all progress before it. */
export type ChatNews =
  | { type: 'entry'; index: number; entry: Entry }
  | { type: 'progress'; progress: Progress }
  | { type: 'activity'; activity: Activity };

export type TurnSettings = Pick<
  TurnOptions,
  'agent' | 'model' | 'host' | 'maxModelCalls' | 'disabledSkills' | 'stream'
>;

interface Order {
  /** None to go on with the last turn. */
  prompt: Prompt | undefined;
  settings: TurnSettings;
  onNews?(news: ChatNews): void;
  resolve(events: AdkEvent[]): void;
  reject(error: unknown): void;
}

/** One chat while it is open: its turns run one after another, and belong to no request. */
export class Chat {
  readonly session: Session;
  readonly blobs: Blobs;
  /** The news of the step under way, for a tab that joins in the middle of it. */
  progress: Progress[] = [];
  readonly #queue: Order[] = [];
  #current: { order: Order; abort: AbortController } | undefined;
  #idle: Promise<void> = Promise.resolve();
  #failure: string | undefined;

  constructor(
    store: ChatStore,
    readonly key: number,
    private readonly broadcast: (news: ChatNews) => void,
  ) {
    this.blobs = store.blobs(key);
    this.session = new Session(store.initialState(key), store.entries(key), (entry, index) => {
      store.append(key, entry, index);
      this.progress = [];
      this.#tell({ type: 'entry', index, entry });
    });
  }

  get activity(): Activity {
    const queued = this.#queue.map(({ prompt }) => textOf({ role: 'user', parts: prompt?.parts ?? [] }));
    return { running: this.#current !== undefined, queued, failure: this.#failure };
  }

  /** Queues a turn, and resolves to the agent's events when it has ended. Throws at once if the queue is full. */
  send(prompt: Prompt | undefined, settings: TurnSettings, onNews?: (news: ChatNews) => void): Promise<AdkEvent[]> {
    if (this.#queue.length >= MAX_QUEUED) {
      throw new UserError('too_many', `${MAX_QUEUED} messages already wait in this chat. Let them finish, or stop it.`);
    }
    return new Promise((resolve, reject) => {
      this.#queue.push({ prompt, settings, onNews, resolve, reject });
      if (this.#current) this.#announce();
      else this.#idle = this.#work();
    });
  }

  /** Ends the running turn, drops the waiting ones, and resolves when the ending is stored. */
  stop(reason?: string): Promise<void> {
    for (const order of this.#queue.splice(0))
      order.reject(new UserError('conflict', 'The chat was stopped before this message had its turn.'));
    this.#current?.abort.abort(reason);
    return this.#idle;
  }

  async #work(): Promise<void> {
    for (let order = this.#queue.shift(); order; order = this.#queue.shift()) {
      this.#current = { order, abort: new AbortController() };
      this.#failure = undefined;
      this.#announce();
      await this.#play(order, this.#current.abort.signal);
    }
    this.#current = undefined;
    this.progress = [];
    this.#announce();
  }

  async #play(order: Order, signal: AbortSignal): Promise<void> {
    const { session, blobs } = this;
    const onProgress = (progress: Progress): void => {
      this.progress.push(progress);
      this.#tell({ type: 'progress', progress });
    };
    try {
      await runTurn(order.prompt, { ...order.settings, session, blobs, signal, onProgress });
      const promptIndex = session.entries.findLastIndex(({ event }) => event.author === 'user');
      order.resolve(session.entries.slice(promptIndex + 1).map(({ event }) => event));
    } catch (error) {
      this.#failure = messageOf(error);
      order.reject(error);
    }
  }

  #tell(news: ChatNews): void {
    this.broadcast(news);
    this.#current?.order.onNews?.(news);
  }

  #announce(): void {
    this.broadcast({ type: 'activity', activity: this.activity });
  }
}
