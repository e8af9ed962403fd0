import * as z from 'zod';
import type { Fork } from '@/lib/server/steer-api';
import { jsonObject } from '@/lib/trace/event-schema';
import { idSchema } from './adk';

export const promptText = z.string().trim().min(1, 'The prompt is empty');

/** The user whose chat a request makes. */
export const owner = idSchema.default('user');

export const forkFields = {
  step: z.string(),
  prompt: promptText.optional(),
  response: jsonObject.optional(),
  model: z.string().optional(),
} satisfies Record<keyof Fork, z.ZodType>;
