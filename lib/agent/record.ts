import type { ModelReply } from '../models/model';
import { type AdkEvent, callsOf, type Part, TURN_ENDINGS } from '../trace/event';
import type { Entry, Notes } from '../trace/notes';
import type { Session } from '../trace/session';

type Fields = Omit<AdkEvent, 'id' | 'timestamp' | 'invocationId' | 'author' | 'nodeInfo'>;

/** Writes the agent's side of one turn into a session, in ADK's shapes. */
export class TurnRecord {
  constructor(
    private readonly session: Session,
    private readonly author: string,
    private readonly invocationId: string,
  ) {}

  append(fields: Fields, notes?: Notes): Entry {
    const { author, invocationId } = this;
    return this.session.append({ invocationId, author, nodeInfo: { path: `${author}@1` }, ...fields }, notes);
  }

  reply({ parts, finishReason, finishMessage, usage, servedModel }: ModelReply, notes: Notes): Entry {
    const common = { finishReason, usageMetadata: usage, modelVersion: servedModel };
    if (parts.some(saysSomething)) {
      const content = { role: 'model' as const, parts: parts.map((part) => this.#numbered(part)) };
      return this.append({ content, ...common, ...(callsOf(content).length > 0 && { longRunningToolIds: [] }) }, notes);
    }
    if (finishReason !== 'STOP')
      return this.append({ ...common, errorCode: finishReason, errorMessage: finishMessage }, notes);
    const errorMessage = 'The model ended its turn without saying anything.';
    return this.append(
      { content: { role: 'model', parts: [] }, ...common, errorCode: TURN_ENDINGS.emptyReply, errorMessage },
      notes,
    );
  }

  /** Ends the turn with an error. Calls that still wait get a result first, or later requests would be refused. */
  fail(errorCode: string, errorMessage: string, notes?: Notes): void {
    this.answerOpenCalls();
    this.append({ errorCode, errorMessage }, notes);
  }

  answerOpenCalls(): void {
    const response = { error: 'The turn ended before this call had a result. It may or may not have taken effect.' };
    const parts = callsOf(this.session.entries.at(-1)?.event.content).map(({ id, name }) => ({
      functionResponse: { id, name, response },
    }));
    if (parts.length > 0) this.append({ content: { role: 'user', parts } });
  }

  #numbered(part: Part): Part {
    return part.functionCall
      ? { ...part, functionCall: { ...part.functionCall, id: this.session.nextId('fc') } }
      : part;
  }
}

/** The record of the session's last turn, to close one that was left open. */
export function lastTurnOf(session: Session, agentName: string): TurnRecord {
  const last = session.entries.at(-1)?.event;
  return new TurnRecord(session, last && last.author !== 'user' ? last.author : agentName, last?.invocationId ?? '');
}

function saysSomething({ text, thought, functionCall, inlineData }: Part): boolean {
  return Boolean(functionCall ?? inlineData ?? (!thought && text?.trim()));
}
