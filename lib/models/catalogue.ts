export const PROVIDERS = ['google', 'anthropic', 'openai', 'ollama', 'compatible'] as const;

export type Provider = (typeof PROVIDERS)[number];

/** The person, playing the model by hand. */
export const MANUAL = 'manual';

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

interface ProviderFacts {
  label: string;
  needsKey: boolean;
  /** In order of precedence. */
  keyVariables: string[];
  addressVariable: string;
  defaultAddress?: string;
  /** Whether the workbench asks for its address. */
  takesBaseUrl: boolean;
  exampleModel: string;
}

export const PROVIDER_FACTS: Record<Provider, ProviderFacts> = {
  google: {
    label: 'Gemini',
    needsKey: true,
    keyVariables: ['GOOGLE_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    addressVariable: 'GOOGLE_GEMINI_BASE_URL',
    defaultAddress: 'https://generativelanguage.googleapis.com',
    takesBaseUrl: false,
    exampleModel: DEFAULT_GEMINI,
  },
  anthropic: {
    label: 'Anthropic',
    needsKey: true,
    keyVariables: ['ANTHROPIC_API_KEY'],
    addressVariable: 'ANTHROPIC_BASE_URL',
    defaultAddress: 'https://api.anthropic.com',
    takesBaseUrl: false,
    exampleModel: 'claude-sonnet-5-6',
  },
  openai: {
    label: 'OpenAI',
    needsKey: true,
    keyVariables: ['OPENAI_API_KEY'],
    addressVariable: 'OPENAI_BASE_URL',
    defaultAddress: 'https://api.openai.com/v1',
    takesBaseUrl: false,
    exampleModel: 'gpt-5.4-mini',
  },
  ollama: {
    label: 'Ollama',
    needsKey: false,
    keyVariables: [],
    addressVariable: 'OLLAMA_HOST',
    defaultAddress: 'http://127.0.0.1:11434',
    takesBaseUrl: true,
    exampleModel: 'qwen3',
  },
  compatible: {
    label: 'OpenAI-compatible',
    needsKey: false,
    keyVariables: ['OPENAI_COMPATIBLE_API_KEY'],
    addressVariable: 'OPENAI_COMPATIBLE_BASE_URL',
    takesBaseUrl: true,
    exampleModel: 'model-name',
  },
};
