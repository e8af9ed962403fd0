import { UserError } from '../user-error';
import { type Credentials, DEFAULT_GEMINI, PROVIDER_FACTS, PROVIDERS, type Provider, SIMULATOR } from './catalogue';
import { checkAddress, checkKey } from './credentials';
import type { Model } from './model';
import type { Dialect, Endpoint } from './providers/dialect';

export type CredentialSource = (provider: Provider) => Credentials;

const DIALECTS: Record<Provider, () => Promise<Dialect>> = {
  google: async () => (await import('./providers/google')).google,
  anthropic: async () => (await import('./providers/anthropic')).anthropic,
  openai: async () => (await import('./providers/openai')).openai,
  ollama: async () => (await import('./providers/compatible')).ollama,
  compatible: async () => (await import('./providers/compatible')).compatible,
};

export function parseModelId(id: string): { provider: Provider | typeof SIMULATOR; name: string } {
  if (id === SIMULATOR) return { provider: SIMULATOR, name: SIMULATOR };
  const provider = PROVIDERS.find((known) => id.startsWith(`${known}/`));
  const name = provider ? id.slice(provider.length + 1) : id;
  if (provider && provider !== 'google') {
    if (/^[!-~]{1,200}$/.test(name)) return { provider, name };
  } else if (/^(models\/|tunedModels\/)?\w[\w.-]{0,199}$/.test(name) && !PROVIDERS.some((known) => known === name)) {
    // Gemini's names become part of a URL, hence the narrower rule.
    return { provider: 'google', name };
  }
  throw new UserError(
    'invalid',
    `${JSON.stringify(id.slice(0, 80))} is not a model id. Use ${SIMULATOR}, a Gemini id such as ${DEFAULT_GEMINI}, ` +
      `or provider/id with one of ${PROVIDERS.join(', ')}.`,
  );
}

export function defaultModelId(credentials: CredentialSource): string {
  return credentials('google').apiKey ? DEFAULT_GEMINI : SIMULATOR;
}

export async function openModel(id: string, credentials: CredentialSource): Promise<Model> {
  const { provider, name } = parseModelId(id);
  if (provider === SIMULATOR) return (await import('./simulator/simulator')).simulator;
  const endpoint = endpointOf(provider, name, credentials(provider));
  const [{ providerModel }, dialect] = await Promise.all([import('./providers/provider-model'), DIALECTS[provider]()]);
  return providerModel(id, endpoint, dialect);
}

function endpointOf(provider: Provider, name: string, { apiKey, baseUrl }: Credentials): Endpoint {
  const { label, needsKey, keyVariables, addressVariable, defaultAddress } = PROVIDER_FACTS[provider];
  if (needsKey && !apiKey) {
    throw new UserError(
      'invalid',
      `${label} needs an API key. Set ${keyVariables[0]}, or paste a key in the workbench. The simulator needs none.`,
    );
  }
  const address = baseUrl ?? defaultAddress;
  if (!address) {
    throw new UserError(
      'invalid',
      `This model needs an address. Set ${addressVariable}, or enter one in the workbench.`,
    );
  }
  return { provider, name, address: checkAddress(provider, address), apiKey: apiKey && checkKey(provider, apiKey) };
}
