import { createOpenAI } from '@ai-sdk/openai';
import { type Dialect, isCommonImage } from './dialect';

export const openai: Dialect = {
  connect: ({ name, address, apiKey }, fetch) => createOpenAI({ baseURL: address, apiKey, fetch }).responses(name),
  accepts: (mimeType) => isCommonImage(mimeType) || mimeType === 'application/pdf',
  // The chat is kept here, not by OpenAI: reasoning comes back encrypted, and is sent again with the history.
  providerOptions: { openai: { store: false } },
};
