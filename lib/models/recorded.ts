import { type AdkEvent, callsOf, type Part, responsesOf, TURN_ENDINGS } from '../trace/event';
import { type Model, ModelError, type ModelReply } from './model';

/** Gives the replies among the events of one turn, in order, whatever it is asked. */
export function recordedModel(events: readonly AdkEvent[]): Model {
  const replies = repliesIn(events);
  return {
    id: 'recorded',
    async generate(): Promise<ModelReply> {
      const reply = replies.shift() ?? new ModelError(TURN_ENDINGS.recordingEnded, 'The recording ends here.');
      if (reply instanceof ModelError) throw reply;
      return reply;
    },
  };
}

/** A streamed run may hold one reply as several events, and an evalset calls with no results between them. */
function repliesIn(events: readonly AdkEvent[]): (ModelReply | ModelError)[] {
  const replies: (ModelReply | ModelError)[] = [];
  let said: Part[] = [];
  for (const { content, errorCode, errorMessage, finishReason = 'STOP' } of events) {
    const isReply = content?.role === 'model' && responsesOf(content).length === 0;
    if (isReply) said.push(...content.parts);
    if (isReply && callsOf(content).length > 0) {
      replies.push({ parts: said, finishReason });
      said = [];
    } else if (errorCode && said.length === 0) {
      replies.push(new ModelError(errorCode, errorMessage ?? `The model stopped without a reply (${errorCode}).`));
    }
  }
  return said.length > 0 ? [...replies, { parts: said, finishReason: 'STOP' }] : replies;
}
