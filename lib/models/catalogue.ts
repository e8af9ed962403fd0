export const PROVIDERS = ['google', 'anthropic', 'openai', 'ollama', 'compatible'] as const;

export type Provider = (typeof PROVIDERS)[number];

export const SIMULATOR = 'simulator';
export const DEFAULT_GEMINI = 'gemini-flash-latest';

/** What the person gave for a provider, in the workbench or through the environment. */
export interface Credentials {
  apiKey?: string;
  baseUrl?: string;
}

/** What a page may know about a provider: never the key. */
export interface ProviderStatus {
  provider: Provider;
  label: string;
  needsKey: boolean;
  keySource: 'environment' | 'saved' | null;
  /** The variable that can hold its key. */
  keyVariable: string | null;
  /** Whether the person may set its address. */
  takesBaseUrl: boolean;
  baseUrl: string | null;
  /** A model id to start from, without the provider's prefix. */
  exampleModel: string;
}
