import * as z from 'zod';
import type { App } from '@/lib/server/app';
import type { ChatAddress } from '@/lib/sessions/chat-store';
import { attachmentOf, attachmentProblem, sizeOf } from '@/lib/trace/attachments';
import type { AdkEvent, JsonObject } from '@/lib/trace/event';
import { adkFields, jsonObject, partSchema } from '@/lib/trace/event-schema';

export const idSchema = z
  .string()
  .regex(/^(?!\.\.?$)[^/\p{Cc}\p{Cs}]{1,200}$/u, 'Expected 1 to 200 characters, without a slash');

const promptPart = partSchema.refine(
  (part) => !part.functionCall && !part.functionResponse && (part.text !== undefined || part.inlineData),
  'Expected text or inlineData',
);

/** The parts of a prompt, whose files must be within the limits. */
export const attachedParts = z.array(promptPart).superRefine((parts, context) => {
  const files = parts.flatMap((part) => attachmentOf(part) ?? []);
  const message = attachmentProblem(files.map((file) => ({ name: file.name, size: sizeOf(file) })));
  if (message) context.addIssue({ code: 'custom', message });
});

/** The body of /run and /run_sse. */
export const runSchema = z.preprocess(
  adkFields,
  z.object({
    appName: z.string(),
    userId: z.string(),
    sessionId: z.string(),
    newMessage: z.object({
      parts: attachedParts.refine(
        (parts) => parts.some((part) => part.text?.trim() || part.inlineData),
        'The message is empty',
      ),
    }),
    streaming: z.boolean().default(false),
    stateDelta: jsonObject.optional(),
  }),
);

/** An event as ADK's routes send it: clients read its deltas without checking that they are there. */
export function wireEvent(event: AdkEvent): AdkEvent {
  return { ...event, actions: { stateDelta: {}, artifactDelta: {}, ...event.actions } };
}

interface WireSession {
  id: string;
  appName: string;
  userId: string;
  state: JsonObject;
  events: AdkEvent[];
  lastUpdateTime: number;
}

export function wireSession(app: App, address: ChatAddress): WireSession {
  const { state, entries } = app.chats.open(address).session;
  const events = entries.map(({ event }) => wireEvent(event));
  return {
    id: address.id,
    appName: app.name,
    userId: address.userId,
    state,
    events,
    lastUpdateTime: app.chats.row(address).updatedAt,
  };
}
