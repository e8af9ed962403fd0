import { type AdkEvent, callsOf, type JsonObject } from './event';
import type { Entry, Notes } from './notes';
import { applyEvent, withoutTempKeys } from './state';

type IdKind = 'e' | 'i' | 'fc';

/** Receives each new entry before the session does. If it throws, the entry never happened. */
type Sink = (entry: Entry, index: number) => void;

/** An append-only list of entries, and the state that they fold to. */
export class Session {
  readonly initialState: JsonObject;
  #state: JsonObject;
  readonly #entries: Entry[] = [];
  readonly #highestIds: Record<IdKind, number> = { e: 0, i: 0, fc: 0 };
  readonly #sink: Sink | undefined;

  constructor(initialState: JsonObject, entries: readonly Entry[] = [], sink?: Sink) {
    this.initialState = withoutTempKeys(initialState);
    this.#state = this.initialState;
    this.#sink = sink;
    for (const entry of entries) this.#take(entry);
  }

  get state(): JsonObject {
    return this.#state;
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  /** `e-N` for an event, `i-N` for a turn and `fc-N` for a call. */
  nextId(kind: IdKind): string {
    return `${kind}-${++this.#highestIds[kind]}`;
  }

  append(fields: Omit<AdkEvent, 'id' | 'timestamp'>, notes: Notes = {}): Entry {
    const entry = { event: { id: this.nextId('e'), timestamp: Date.now() / 1000, ...fields }, notes };
    this.#sink?.(entry, this.#entries.length);
    this.#take(entry);
    return entry;
  }

  #take(entry: Entry): void {
    const { event } = entry;
    this.#entries.push(entry);
    this.#state = applyEvent(this.#state, event);
    this.#noteId('e', event.id);
    this.#noteId('i', event.invocationId);
    for (const call of callsOf(event.content)) this.#noteId('fc', call.id);
  }

  #noteId(kind: IdKind, id: string): void {
    const number = Number(id.slice(kind.length + 1));
    if (id.startsWith(`${kind}-`) && Number.isSafeInteger(number) && number > this.#highestIds[kind]) {
      this.#highestIds[kind] = number;
    }
  }
}
