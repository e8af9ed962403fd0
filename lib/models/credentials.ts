import { UserError } from '../user-error';
import { type Credentials, PROVIDER_FACTS, type Provider } from './catalogue';

export type Environment = Record<string, string | undefined>;

export function credentialsFromEnvironment(provider: Provider, env: Environment): Credentials {
  const { keyVariables, addressVariable } = PROVIDER_FACTS[provider];
  const apiKey = keyVariables.map((name) => env[name]?.trim()).find(Boolean);
  const baseUrl = env[addressVariable]?.trim();
  return { ...(apiKey && { apiKey }), ...(baseUrl && { baseUrl }) };
}

/** The address in its standard form, without a closing slash; undefined if it is not one. */
export function readAddress(provider: Provider, text: string): string | undefined {
  const url = URL.parse(provider === 'ollama' ? withOllamaDefaults(text) : text);
  if (!url || !['http:', 'https:'].includes(url.protocol) || /[?#]/.test(url.href)) return undefined;
  return url.href.replace(/\/+$/, '');
}

/** Ollama's own variable may be a bare host, a bare port, or both. */
function withOllamaDefaults(text: string): string {
  if (text.includes('://')) return text;
  const host = text.replace(/^(?=:\d)|^0\.0\.0\.0/, '127.0.0.1');
  return `http://${/:\d+(\/|$)/.test(host) ? host : host.replace(/\/|$/, ':11434$&')}`;
}

/** The message leaves the text out, as it may hold a password. */
export function checkAddress(provider: Provider, text: string): string {
  const address = readAddress(provider, text);
  if (address) return address;
  const { label, addressVariable } = PROVIDER_FACTS[provider];
  throw new UserError(
    'invalid',
    `The ${label} address (${addressVariable}) must be a URL that starts with http:// or https://, with no ? or # part.`,
  );
}

export function checkKey(provider: Provider, key: string): string {
  if (/^[!-~]{1,4096}$/.test(key)) return key;
  const { label } = PROVIDER_FACTS[provider];
  throw new UserError('invalid', `The ${label} key has a space or another character that no key has. Copy it again.`);
}

export function withoutPassword(address: string): string {
  return address.replace(/(?<=^https?:\/\/)[^/]*@/, '');
}
