import { PROVIDERS, type Provider, SIMULATOR } from '@/lib/models/catalogue';

export type Maker = Provider | typeof SIMULATOR;

export const SIMULATOR_NOTE = 'The simulator follows fixed rules and is no language model.';

/** Splits an id that the server has accepted. A bare one is Gemini's. */
export function splitModelId(id: string): { maker: Maker; name: string } {
  if (id === SIMULATOR) return { maker: SIMULATOR, name: 'Simulator' };
  const provider = PROVIDERS.find((known) => id.startsWith(`${known}/`));
  return provider ? { maker: provider, name: id.slice(provider.length + 1) } : { maker: 'google', name: id };
}

export function joinModelId(provider: Provider, name: string): string {
  const bare = name.startsWith(`${provider}/`) || provider === 'google';
  return bare ? name : `${provider}/${name}`;
}
