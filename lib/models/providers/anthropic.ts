import { createAnthropic } from '@ai-sdk/anthropic';
import { type Dialect, isCommonImage, withApiVersion } from './dialect';

export const anthropic: Dialect = {
  connect: ({ name, address, apiKey }, fetch) =>
    createAnthropic({ baseURL: withApiVersion(address, 'v1'), apiKey, fetch }).languageModel(name),
  accepts: (mimeType) => isCommonImage(mimeType) || mimeType === 'application/pdf',
};
