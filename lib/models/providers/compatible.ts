import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { type Dialect, isCommonImage, withApiVersion } from './dialect';

export const compatible: Dialect = {
  connect: ({ name, address, apiKey }, fetch) =>
    createOpenAICompatible({
      name: 'compatible',
      // Servers differ in their paths, so only a bare origin gets the usual one.
      baseURL: new URL(address).pathname === '/' ? `${address}/v1` : address,
      apiKey,
      fetch,
      includeUsage: true,
    }).chatModel(name),
  accepts: isCommonImage,
};

export const ollama: Dialect = {
  ...compatible,
  connect: (endpoint, ...rest) =>
    compatible.connect({ ...endpoint, address: withApiVersion(endpoint.address, 'v1') }, ...rest),
};
